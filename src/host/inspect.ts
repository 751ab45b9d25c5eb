import { codeOf } from "../languages";
import { reviewDialectOf } from "../languages/descriptions";
import type { CheckResults } from "../checks/check";
import type { Document } from "../core/document";
import { type AssayError, throwIfAborted } from "../core/errors";
import type { Skipped } from "../core/skipped";
import type { FileSymbols } from "../program/symbols";
import type { MaskedView } from "../workspace/maskedView";
import { digestOf } from "../workspace/memo";
import { errorAmong } from "./failures";
import { AnalysisIndex } from "./index/analysisIndex";
import { hasFacts, indexed, keepFacts } from "./index/fileFacts";
import { loadSymbols } from "./inspectSymbols";
import { type Failure, withPool, type WorkerPool } from "./workers/pool";

/** Secrets are masked in the drafts, but not in the document or its symbols. */
export interface Inspection extends CheckResults {
  document: Document;
  symbols?: FileSymbols;
}

const CHECKED = "checked";

export interface Inspections {
  inspections: Inspection[];
  skipped: Skipped[];
  /** The time ran out, or Assay is at fault. */
  failure?: AssayError;
}

function canInspect(document: Document): boolean {
  return reviewDialectOf(document) !== undefined;
}

export interface InspectOptions {
  /** What else is made of the one parse: the facts that data flow needs, or by default those and the symbols. */
  keeps?: "nothing" | "facts" | "symbols";
  /** Without one, only what has a secret's form is masked, and so nothing may be shown. */
  view?: MaskedView;
  index?: AnalysisIndex;
  /** Without one, it starts and ends its own workers. */
  pool?: WorkerPool;
  deadline?: AbortSignal;
}

/** Whether `after` has no more syntax errors than `before`. Nothing for a language that is not parsed. */
export async function parsesAsWell(before: Document, after: string, signal: AbortSignal): Promise<boolean | undefined> {
  const grammar = reviewDialectOf(before)?.grammar;
  if (!grammar) return undefined;
  const inputs = [before, before.withText(after)].map((document) => ({ grammar, text: codeOf(document) }));
  const outcomes = await withPool(signal, (pool) => pool.map("countSyntaxErrors", inputs));
  const [errorsBefore = NaN, errorsAfter = NaN] = outcomes.map((outcome) =>
    "output" in outcome ? outcome.output : NaN,
  );
  return errorsAfter <= errorsBefore;
}

/** Checks the documents, until the deadline. Those in a language that is not parsed are left out. */
export async function inspect(
  documents: readonly Document[],
  signal: AbortSignal,
  { keeps = "symbols", view, index = new AnalysisIndex(), pool: lent, deadline = signal }: InspectOptions = {},
): Promise<Inspections> {
  throwIfAborted(signal);
  const parsed = documents.filter(canInspect);
  const known = await view?.knownIn(parsed);
  const files = parsed.map(indexed).map((file, position) => {
    const key = digestOf([file.digest, file.document.options, known?.[position] ?? []]);
    return { ...file, key, known: known?.[position], results: index.get<CheckResults>(CHECKED, key) };
  });
  const unchecked = files.filter(({ results }) => !results);
  const inputs = unchecked.map((file) => {
    const { path, text, options } = file.document;
    return { path, text, options, known: file.known, alsoReads: keeps !== "nothing" && !hasFacts(file, index) };
  });
  const inspectWith = async (pool: WorkerPool): Promise<Inspections> => {
    const outcomes = await pool.map("inspect", inputs, { deadline });
    const failures = new Map<string, Failure>();
    for (const [position, file] of unchecked.entries()) {
      const outcome = outcomes[position];
      if (outcome && "output" in outcome) {
        const { read, ...results } = outcome.output;
        index.put(CHECKED, file.key, (file.results = results));
        if (read) keepFacts(file, read, index);
      } else if (outcome) failures.set(file.document.path, outcome);
    }
    const checked = files.flatMap(({ document, results }) => (results ? { document, ...results } : []));
    const wanted = keeps === "symbols" ? checked.map(({ document }) => document) : [];
    const symbols = await loadSymbols(wanted, { pool, index }, { deadline });
    const inspections = checked.map((file): Inspection => {
      const found = symbols.get(file.document);
      if (!found || !("failure" in found)) return { ...file, symbols: found };
      failures.set(file.document.path, found);
      return file;
    });
    const skipped = Array.from(failures, ([path, { failure }]): Skipped => ({ path, reason: failure }));
    return { inspections, skipped, failure: errorAmong(failures, skipped, deadline) };
  };
  return lent ? inspectWith(lent) : withPool(signal, inspectWith);
}
