import type { Document } from "../core/document";
import { linesOf, type Part } from "../investigate/parts";
import type { FileSymbols } from "../program/symbols";
import { type Hunk, touches } from "../workspace/git/hunks";

/** A file as the model reads it. */
export interface ReviewedFile {
  /** Never sent or quoted. Its positions are those of `masked`. */
  original: Document;
  masked: Document;
  symbols?: FileSymbols;
  /** Only in a review of changes, and not for a new file. */
  change?: { before: Document; maskedBefore: Document; symbolsBefore?: FileSymbols; hunks: Hunk[] };
}

export interface Unit extends Part {
  file: ReviewedFile;
}

export function hunksOf(unit: Unit): Hunk[] {
  const lines = linesOf(unit);
  return unit.file.change?.hunks.filter((hunk) => touches(hunk, lines)) ?? [];
}
