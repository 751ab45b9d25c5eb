import type { Span } from "../core/document";

/** Offsets are into the document's text. */
export interface Change extends Span {
  text: string;
}

/** A fix that has not been checked yet. */
export interface Candidate {
  description: string;
  changes: Change[];
}

export function inOrder(changes: readonly Change[]): Change[] {
  return changes.toSorted((a, b) => a.start - b.start);
}

export function withChanges(text: string, changes: readonly Change[]): string {
  return inOrder(changes).reduceRight(
    (result, change) => result.slice(0, change.start) + change.text + result.slice(change.end),
    text,
  );
}
