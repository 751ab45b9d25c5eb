import { MAX_OBJECTS } from "../flow/value";
import { FRONT_ENDS } from "../languages";
import type { EncodedProgram } from "./analysisJobs";

type File = Omit<EncodedProgram["files"][number], "encoded">;

/** In bytes of the intermediate form: some tens of thousands of lines. */
const PART_SIZE = 1_600_000;
/** Cutting is given up where the parts share so much that the work would grow by more than this factor. */
const MAX_OVERLAP = 2;

/**
 * Splits a program into parts that can be analysed side by side, largest first: each language apart, its tests apart
 * from the code that they test, and large code in runs of neighbouring files, which keeps memory bounded. A part also
 * holds the files that its own import, and those that implement what they import.
 */
export function partsOf(files: readonly File[]): File[][] {
  const needs = dependenciesOf(files);
  const groups = new Map<string, File[]>();
  for (const file of files) addTo(groups, `${file.language} ${file.isTest}`, file);
  const parts = [...groups.values()].flatMap((group) => {
    const members = new Set(group);
    const complete = (own: File[]): File[] => {
      const needed = new Set(own);
      for (const file of needed) for (const other of needs.get(file) ?? []) needed.add(other);
      return files
        .filter((file) => needed.has(file))
        .map((file) => (members.has(file) ? file : { ...file, isTarget: false }));
    };
    const whole = complete(group);
    const runs = runsOf(group);
    const cut = runs.length > 1 ? runs.map(complete) : [whole];
    return sizeOf(cut.flat()) <= MAX_OVERLAP * sizeOf(whole) ? cut : [whole];
  });
  return parts.filter((part) => part.some(({ isTarget }) => isTarget)).sort((a, b) => sizeOf(b) - sizeOf(a));
}

export function sizeOf(files: readonly File[]): number {
  return files.reduce((sum, { size }) => sum + size, 0);
}

/** Where files use each other without imports, no link says what a part would need. */
function runsOf(group: File[]): File[][] {
  const total = sizeOf(group);
  if (total < 2 * PART_SIZE || group.some(({ language }) => FRONT_ENDS[language].companions)) return [group];
  const runSize = total / Math.ceil(total / PART_SIZE);
  const runs = new Map<number, File[]>();
  let before = 0;
  for (const file of group) {
    addTo(runs, Math.floor(before / runSize), file);
    before += file.size;
  }
  return [...runs.values()];
}

function dependenciesOf(files: readonly File[]): Map<File, File[]> {
  const byPath = new Map(files.map((file) => [file.path, file]));
  const needs = new Map(files.map((file) => [file, file.links.flatMap(([, path]) => byPath.get(path) ?? [])]));
  const implementers = new Map<File, File[]>();
  for (const file of files.filter(({ isTest }) => !isTest)) {
    for (const [specifier, path] of file.links) {
      const base = byPath.get(path);
      if (base && file.bases.includes(specifier)) addTo(implementers, base, file);
    }
  }
  for (const [base, found] of implementers) needs.get(base)?.push(...found.slice(0, MAX_OBJECTS));
  return needs;
}

function addTo<Key>(groups: Map<Key, File[]>, key: Key, file: File): void {
  const group = groups.get(key);
  if (group) group.push(file);
  else groups.set(key, [file]);
}
