import type { Span } from "../core/document";

/** Offsets are into the document's text. */
export interface TextChange extends Span {
  text: string;
}

/** A fix that has not been checked yet. */
export interface UncheckedFix {
  description: string;
  changes: TextChange[];
}

export function inOrder(changes: readonly TextChange[]): TextChange[] {
  return changes.toSorted((a, b) => a.start - b.start);
}

export function withChanges(text: string, changes: readonly TextChange[]): string {
  return inOrder(changes).reduceRight(
    (result, change) => result.slice(0, change.start) + change.text + result.slice(change.end),
    text,
  );
}
