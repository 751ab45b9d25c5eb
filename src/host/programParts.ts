import { posix } from "node:path";
import stronglyConnectedComponents from "@rtsao/scc";
import { groupBy } from "../core/groupBy";
import { compareText } from "../core/text";
import { TEST_THRIFT } from "../flow/limits";
import { MAX_OBJECTS } from "../flow/state/value";
import { FRONT_ENDS } from "../languages";
import { foldersAbove } from "../languages/folders";
import { CONFIGURES_ROUTES } from "../rules/routing/applications";
import type { EncodedProgram, LoweredModule } from "./analysisJobs";

type File = Omit<EncodedProgram["files"][number], "encoded"> & Pick<LoweredModule, "bases">;

/** In bytes of the intermediate form, of which a line takes about 70. */
const SIZES = { whole: 14_000_000, run: 4_000_000, routeConfiguration: 1_000_000 };
/** Cutting is given up where the runs share so much that the work would grow by more than this factor. */
const MAX_OVERLAP = 2;

export interface ProgramPart {
  /** The same from one version of the code to the next. */
  name: string;
  files: File[];
}

/**
 * Splits a program into parts that can be analysed side by side, costliest first: each language apart, packages that do
 * not import each other apart, tests apart from the code that they test, and large code in runs of neighbouring files,
 * which keeps memory bounded. A part also holds the files that its own import, and those that implement what they
 * import. `paths` are all of the project's.
 */
export function splitProgram(unsorted: readonly File[], paths: ReadonlySet<string>): ProgramPart[] {
  const files = unsorted.toSorted((a, b) => compareText(a.path, b.path));
  const needs = dependenciesOf(files);
  const packages = joinedPackages(files, paths);
  const groups = groupBy(files, ({ path, isTest }) => `${packages.get(path)}${isTest ? " tests" : ""}`);
  const parts = [...groups].flatMap(([name, group]) => {
    const members = new Set(group);
    const complete = (own: File[], position: number): ProgramPart => {
      const needed = new Set(own);
      for (const file of needed) for (const other of needs.get(file) ?? []) needed.add(other);
      const all = [...needed].sort((a, b) => compareText(a.path, b.path));
      return {
        name: `${name} ${position}`,
        files: all.map((file) => (members.has(file) ? file : { ...file, isTarget: false })),
      };
    };
    const whole = complete(group, 0);
    const cut = runsOf(group);
    const shared = cut.length > 1 ? routeConfigurationIn(group, (own) => complete(own, 0).files) : [];
    const runs = cut.map((run, position) => complete([...run, ...shared], position));
    const isWorthCutting = sizeOf(runs.flatMap((run) => run.files)) <= MAX_OVERLAP * sizeOf(whole.files);
    return runs.length > 1 && isWorthCutting ? runs : [whole];
  });
  return parts.filter((part) => part.files.some(({ isTarget }) => isTarget)).sort((a, b) => costOf(b) - costOf(a));
}

/** None for small code, nor where files use each other without imports, since no link says what a run would need. */
function runsOf(group: File[]): File[][] {
  const total = sizeOf(group);
  if (total < SIZES.whole || group.some(({ language }) => FRONT_ENDS[language].companions)) return [];
  const runSize = total / Math.ceil(total / SIZES.run);
  let before = 0;
  const runOf = ({ size }: File): number => {
    const run = Math.floor(before / runSize);
    before += size;
    return run;
  };
  return [...groupBy(group, runOf).values()];
}

/** What every run needs for its routes, as far as that is small with all that it imports. */
function routeConfigurationIn(group: readonly File[], withImports: (files: File[]) => File[]): File[] {
  const candidates = group.filter(({ path }) => CONFIGURES_ROUTES.test(path));
  const costs = new Map(candidates.map((file) => [file, sizeOf(withImports([file]))]));
  let total = 0;
  return candidates
    .sort((a, b) => (costs.get(a) ?? 0) - (costs.get(b) ?? 0))
    .filter((file) => (total += costs.get(file) ?? 0) <= SIZES.routeConfiguration);
}

function dependenciesOf(files: readonly File[]): Map<File, File[]> {
  const byPath = new Map(files.map((file) => [file.path, file]));
  const needs = new Map(files.map((file) => [file, file.links.flatMap(([, path]) => byPath.get(path) ?? [])]));
  const heirs = files.flatMap((file) =>
    file.links.flatMap(([specifier, path]) => (!file.isTest && file.bases.includes(specifier) ? { file, path } : [])),
  );
  for (const [path, found] of groupBy(heirs, (heir) => heir.path)) {
    const base = byPath.get(path);
    if (base) needs.get(base)?.push(...found.slice(0, MAX_OBJECTS).map(({ file }) => file));
  }
  return needs;
}

/** By path, a name for the file's package that it shares with all those that imports join it to. */
function joinedPackages(files: readonly File[], paths: ReadonlySet<string>): Map<string, string> {
  const own = new Map(files.map((file) => [file.path, packageOf(file, paths)]));
  const neighbours = new Map(Array.from(own.values(), (name) => [name, new Set<string>()]));
  for (const { path, links, isTest } of files) {
    for (const [, linked] of isTest ? [] : links) {
      const [from, to] = [own.get(path), own.get(linked)];
      if (from === undefined || to === undefined) continue;
      neighbours.get(from)?.add(to);
      neighbours.get(to)?.add(from);
    }
  }
  const joined = new Map<string, string>();
  for (const members of stronglyConnectedComponents(neighbours)) {
    const [first = ""] = [...members].sort();
    for (const member of members) joined.set(member, first);
  }
  return new Map(Array.from(own, ([path, name]) => [path, joined.get(name) ?? name]));
}

function packageOf({ path, language }: File, paths: ReadonlySet<string>): string {
  const { packageMark } = FRONT_ENDS[language];
  const folder = packageMark && foldersAbove(path).find((above) => paths.has(posix.join(above, packageMark)));
  return `${language} ${folder ?? "."}`;
}

/** Tests are followed only a little way, and the files that they import are only loaded. */
function costOf({ files }: ProgramPart): number {
  return sizeOf(files.filter(({ isTarget, isTest }) => isTarget && !isTest)) + sizeOf(files) / TEST_THRIFT;
}

export function sizeOf(files: readonly Pick<File, "size">[]): number {
  return files.reduce((sum, { size }) => sum + size, 0);
}
