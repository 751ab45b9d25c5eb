import type { Program, ProgramResult } from "../flow/analyze";
import type { Limits } from "../flow/limits";
import { LANGUAGES } from "../languages";
import { isTestFile } from "../program/testFiles";
import { alwaysImports } from "../program/mentions";
import type { Failure, WorkerPool } from "./workers/pool";
import { partsOf, sizeOf } from "./programParts";
import { declarationsFor, type ProjectFile } from "./projectFile";
import type { ReadProgram } from "./readProgram";

export interface FlowOptions {
  project?: ProjectFile;
  /** Reports a flaw once for each way in which input gets there, and not just once. */
  eachSource?: boolean;
  edits?: Program["edits"];
  limits?: Limits;
}

export interface Flows extends Pick<ProgramResult, "detections" | "entryPoints" | "cuts"> {
  /** By path, for the files in which flows were not followed to their end. */
  failures: Map<string, Failure>;
}

/** A smaller program is done sooner than a second worker has started. */
const MIN_SIZE_TO_SHARE_OUT = 400_000;
const FLOW_TIMEOUT_MS = 600_000;
const DEFINED_NAME =
  /\b(?:def|func|function|class)\s+(?:\([^()\n]*\)\s*|self\.|&)?(\w+[?!]?)|\b(\w+)\s*\([^(){};]*\)[\w\s,.]{0,80}(?:\{|=>)/g;

/** Once `deadline` aborts, it gives what has been found. */
export async function followFlows(
  pool: WorkerPool,
  program: ReadProgram,
  { project, eachSource = false, edits, limits }: FlowOptions,
  deadline: AbortSignal,
): Promise<Flows> {
  const modules = program.files.flatMap(({ document: { path }, dialect, output, links, isTarget }) => {
    if (!dialect || !output?.lowered) return [];
    const { encoded, size, bases } = output.lowered;
    return { path, language: dialect.language, encoded, size, bases, links, isTarget, isTest: isTestFile(path) };
  });
  const declarations = Object.fromEntries(LANGUAGES.map((language) => [language, declarationsFor(project, language)]));
  const stop = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  const shared = {
    declarations,
    settings: program.settings,
    eachSource,
    unread: unreadIn(program),
    edits,
    limits,
    stop,
  };
  const parts = partsOf(modules).map((files) => ({ files, ...shared }));
  const batchSize = sizeOf(modules) > MIN_SIZE_TO_SHARE_OUT ? 1 : undefined;
  const tellWorkers = () => Atomics.store(stop, 0, 1);
  deadline.addEventListener("abort", tellWorkers);
  const outcomes = await pool
    .map("analyze", parts, { timeoutMs: FLOW_TIMEOUT_MS, batchSize, deadline })
    .finally(() => deadline.removeEventListener("abort", tellWorkers));

  const results = outcomes.flatMap((outcome) => ("output" in outcome ? outcome.output : []));
  const failures = new Map<string, Failure>();
  for (const { path, error } of results.flatMap(({ abandoned }) => abandoned)) {
    failures.set(path, { failure: error ? "internalError" : "tooComplex", detail: error });
  }
  outcomes.forEach((outcome, position) => {
    const failure: Failure | false =
      "failure" in outcome ? outcome : outcome.output.isOutOfTime && { failure: "outOfTime" };
    for (const { path, isTarget } of parts[position]?.files ?? []) if (failure && isTarget) failures.set(path, failure);
  });
  return {
    detections: results.flatMap(({ detections }) => detections),
    entryPoints: results.flatMap(({ entryPoints }) => entryPoints),
    cuts: results.flatMap(({ cuts }) => cuts),
    failures,
  };
}

function unreadIn({ files, unread }: ReadProgram): Program["unread"] {
  const unparsed = files.flatMap(({ document: { path, text }, dialect, output, failure }) => {
    if (!dialect || output?.lowered || failure?.failure === "outOfTime") return [];
    const defined = alwaysImports(dialect.language) ? [] : text.matchAll(DEFINED_NAME);
    return {
      path,
      language: dialect.language,
      names: new Set(Array.from(defined, ([, one, other]) => one ?? other ?? "")),
    };
  });
  const unopened = unread.map(({ path, language, isUnreadable }) => {
    return { path, language, names: isUnreadable && !alwaysImports(language) ? ("any" as const) : new Set<string>() };
  });
  return [...unparsed, ...unopened].filter(({ path }) => !isTestFile(path));
}
