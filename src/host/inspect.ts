import { codeOf } from "../languages";
import { reviewDialectOf } from "../languages/descriptions";
import type { Document } from "../core/document";
import { type AssayError, throwIfAborted } from "../core/errors";
import type { Skipped } from "../core/skipped";
import type { MaskedView } from "../workspace/maskedView";
import { errorAmong } from "./failures";
import type { InspectInput, InspectOutput } from "./inspectJob";
import { type Failure, withPool } from "./workers/pool";

/** Secrets are masked in the drafts and in the outline's signatures, but not in the document. */
export interface Inspection extends InspectOutput {
  document: Document;
}

export interface Inspections {
  inspections: Inspection[];
  skipped: Skipped[];
  /** The time ran out, or Assay is at fault. */
  failure?: AssayError;
}

function canInspect(document: Document): boolean {
  return reviewDialectOf(document) !== undefined;
}

export interface InspectOptions extends Pick<InspectInput, "only"> {
  /** Without one, only what has a secret's form is masked, and so nothing may be shown. */
  view?: MaskedView;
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

/** Outlines and checks the documents, until the deadline. Those in a language that is not parsed are left out. */
export async function inspect(
  documents: readonly Document[],
  signal: AbortSignal,
  { only, view, deadline = signal }: InspectOptions = {},
): Promise<Inspections> {
  throwIfAborted(signal);
  const parsed = documents.filter(canInspect);
  const known = await view?.knownIn(parsed);
  const inputs = parsed.map(({ path, text, options }, index) => {
    return { path, text, options, only, known: known?.[index] };
  });
  const outcomes = await withPool(signal, (pool) => pool.map("inspect", inputs, { deadline }));
  const inspections: Inspection[] = [];
  const failures = new Map<string, Failure>();
  for (const [position, document] of parsed.entries()) {
    const outcome = outcomes[position];
    if (outcome && "output" in outcome) inspections.push({ document, ...outcome.output });
    else if (outcome) failures.set(document.path, outcome);
  }
  const skipped = Array.from(failures, ([path, { failure }]): Skipped => ({ path, reason: failure }));
  return { inspections, skipped, failure: errorAmong(failures, skipped, deadline) };
}
