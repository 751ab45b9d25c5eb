import { codeOf } from "../analysis/languages";
import { reviewDialectOf } from "../analysis/review/languages";
import type { Document } from "../core/document";
import { throwIfAborted } from "../core/errors";
import type { Skipped } from "../core/skipped";
import type { InspectInput, InspectOutput } from "./inspectJob";
import { withPool } from "./pool";

/** Secrets are masked in the drafts and in the outline's signatures, but not in the document. */
export interface Inspection extends InspectOutput {
  document: Document;
}

export interface Inspections {
  inspections: Inspection[];
  skipped: Skipped[];
}

function canInspect(document: Document): boolean {
  return reviewDialectOf(document) !== undefined;
}

/** Outlines and checks the documents. Those in a language that is not parsed are left out. */
export function inspect(documents: readonly Document[], signal: AbortSignal): Promise<Inspections> {
  return run(documents, undefined, signal);
}

/** As `inspect`, with no drafts. */
export function outlineOnly(documents: readonly Document[], signal: AbortSignal): Promise<Inspections> {
  return run(documents, "outline", signal);
}

/** As `inspect`, with empty outlines. */
export function checkOnly(documents: readonly Document[], signal: AbortSignal): Promise<Inspections> {
  return run(documents, "checks", signal);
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

async function run(
  documents: readonly Document[],
  only: InspectInput["only"],
  signal: AbortSignal,
): Promise<Inspections> {
  throwIfAborted(signal);
  const parsed = documents.filter(canInspect);
  const inputs = parsed.map(({ path, text, options }) => ({ path, text, options, only }));
  const outcomes = await withPool(signal, (pool) => pool.map("inspect", inputs));
  const result: Inspections = { inspections: [], skipped: [] };
  for (const [position, document] of parsed.entries()) {
    const outcome = outcomes[position];
    if (outcome && "output" in outcome) result.inspections.push({ document, ...outcome.output });
    else result.skipped.push({ path: document.path, reason: "tooComplex" });
  }
  return result;
}
