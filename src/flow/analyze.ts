import { posix } from "node:path";
import type { Span } from "../core/document";
import { Rulebook } from "./api";
import type { Cut } from "./cuts";
import type { Detection } from "../rules/detection";
import { LIMITS, type Limits, OutOfTimeError } from "./limits";
import { analyzeFiles } from "./roots";
import { type Abandonment, Run, type EntryPointSpan, type SourceFile } from "./run";
import type { UnreadFile } from "./unreadFiles";
import type { Module } from "../languages/ir";
import type { Language } from "../languages";
import { FRAMEWORKS } from "../rules/frameworks";
import type { Declarations } from "../rules/schema";

export interface ProgramFile {
  path: string;
  language: Language;
  module: Module;
  /** The path of the project's file behind each import specifier that has one. */
  links: [specifier: string, path: string][];
  isTarget: boolean;
  isTest: boolean;
}

export interface Program {
  files: ProgramFile[];
  /** What the project's own file declares for each language. */
  declarations: Partial<Record<Language, Declarations>>;
  /** The values in the project's `.properties` files. */
  settings: Map<string, string>;
  /** Reports a flaw once for each way in which input gets there, and not just once. */
  eachSource: boolean;
  /** The project's code that could not be analysed. */
  unread?: (UnreadFile & { language: Language })[];
  /** By path, what a change under review wrote. */
  edits?: ReadonlyMap<string, Span[]>;
  limits?: Limits;
  /** Shared with the caller, which sets it to 1 when its time is up. */
  stop?: Int32Array;
}

export interface ProgramResult {
  detections: Detection[];
  entryPoints: EntryPointSpan[];
  cuts: Cut[];
  abandoned: Abandonment[];
  /** It was stopped, and there may be more to find in any file. */
  isOutOfTime: boolean;
}

/** Unless it is stopped, the same program always gives the same result: every limit counts steps. */
export function analyzeProgram(program: Program): ProgramResult {
  const { settings, eachSource, limits = LIMITS, stop } = program;
  const run = new Run({
    settings,
    eachSource,
    limits,
    isOutOfTime: () => stop !== undefined && Atomics.load(stop, 0) !== 0,
  });
  let isOutOfTime = false;
  try {
    analyzeFiles(run, sourcesOf(program));
  } catch (error) {
    if (!(error instanceof OutOfTimeError)) throw error;
    isOutOfTime = true;
  }
  const { detections, entryPoints, cuts, abandoned } = run;
  return {
    detections: detections.list(),
    entryPoints,
    cuts: cuts.list(),
    abandoned: [...abandoned.values()],
    isOutOfTime,
  };
}

function sourcesOf({ files, declarations, edits, unread = [] }: Program): SourceFile[] {
  const unreadPaths = new Set(unread.map(({ path }) => path));
  const rulebooks = new Map<Language, Rulebook>();
  const sources = new Map<string, SourceFile>();
  const packages = new Map<string, SourceFile[]>();
  for (const { path, language, module, isTarget, isTest } of files) {
    const rules = rulebooks.get(language) ?? rulebookFor(language, declarations[language] ?? {});
    rulebooks.set(language, rules);
    const key = module.package ? `${language} ${posix.dirname(path)}/ ${module.package.name}` : path;
    const parts = packages.get(key) ?? [];
    const unreadNeighbours = unread.filter((file) => file.language === language);
    const source: SourceFile = {
      path,
      module,
      rules,
      links: new Map(),
      unreadImports: new Map(),
      unreadNeighbours,
      parts,
      isTarget,
      edits: edits?.get(path) ?? [],
      isTest,
    };
    parts.push(source);
    packages.set(key, parts);
    sources.set(path, source);
  }
  for (const { path, links } of files) {
    for (const [specifier, linkedPath] of links) {
      const linked = sources.get(linkedPath);
      if (linked) sources.get(path)?.links.set(specifier, linked);
      else if (unreadPaths.has(linkedPath)) sources.get(path)?.unreadImports.set(specifier, linkedPath);
    }
  }
  return [...sources.values()];
}

const latestRulebooks = new Map<Language, { declared: string; rules: Rulebook; uses: number }>();
/** A rulebook remembers every name that it has met, and so is made anew now and then. */
const MAX_USES = 100;

function rulebookFor(language: Language, declarations: Declarations): Rulebook {
  const declared = JSON.stringify(declarations);
  const latest = latestRulebooks.get(language);
  if (latest?.declared === declared && ++latest.uses <= MAX_USES) return latest.rules;
  const rules = new Rulebook(FRAMEWORKS[language], declarations);
  latestRulebooks.set(language, { declared, rules, uses: 1 });
  return rules;
}
