import type { Document, Span } from "../core/document";
import { fence } from "../core/text";
import { estimateTokens } from "../core/tokens";
import type { LineRange } from "../workspace/target";

/** A stretch of a masked document that goes to the model in one request. */
export interface Part extends Span {
  document: Document;
  images?: string[];
}

export const ABOUT_IMAGES =
  "Examine the attached images. For a problem that shows only in an image, leave the quote empty.";

const LINE_NUMBER_TOKENS = 4;
const MIN_PART_LENGTH = 200;

export function wholePart(document: Document, lines?: LineRange): Part {
  const { first = 1, last = document.lineCount } = lines ?? {};
  return { document, start: document.lineStart(first), end: document.lineStart(last + 1) };
}

export function textOf({ document, start, end }: Part): string {
  return document.text.slice(start, end);
}

export function linesOf({ document, start, end }: Part): LineRange {
  return { first: document.lineAt(start), last: document.lineAt(Math.max(start, end - 1)) };
}

/** The pieces cover the part exactly, and each fits `maxTokens`. Any images go with the first. */
export function splitToFit(part: Part, maxTokens: number): Part[] {
  const pieces: Part[] = [];
  let { start } = part;
  do {
    const end = endOfPiece(part.document, { start, end: part.end }, maxTokens);
    pieces.push({ ...part, start, end, images: pieces.length === 0 ? part.images : undefined });
    start = end;
  } while (start < part.end);
  return pieces;
}

/** Nothing, when the part is too small to be worth splitting. */
export function splitInTwo<P extends Part>(part: P): P[] | undefined {
  const text = textOf(part);
  if (text.length < MIN_PART_LENGTH) return undefined;
  const middle = Math.floor(text.length / 2);
  const lineBreak = text.lastIndexOf("\n", middle);
  const cut = part.start + (lineBreak > middle / 2 ? lineBreak + 1 : middle);
  return [
    { ...part, end: cut },
    { ...part, start: cut, images: undefined },
  ];
}

/** The part as a model sees it: named, numbered, and in a fence that its own text cannot close. */
export function presentPart(part: Part): string {
  const { document, start, end } = part;
  const { first, last } = linesOf(part);
  const lines = textOf(part).replace(/\n$/, "").split("\n");
  const extent = start > 0 || end < document.text.length ? `, lines ${first} to ${last} of ${document.lineCount}` : "";
  const numbered = lines.map((line, index) => `${first + index}| ${line}`).join("\n");
  const file = `File ${JSON.stringify(document.path)}${extent}:\n${fence(numbered)}`;
  if (!part.images) return file;
  return document.text ? `${file}\n\n${ABOUT_IMAGES}` : ABOUT_IMAGES;
}

/** Ends where a top-level block begins, if one does in the piece's second half; else at a line; else inside one. */
function endOfPiece(document: Document, { start, end }: Span, maxTokens: number): number {
  let tokens = 0;
  let blockStart: number | undefined;
  for (let offset = start, line = document.lineAt(start); offset < end; line += 1) {
    const next = Math.min(document.lineStart(line + 1), end);
    const text = document.text.slice(offset, next);
    if (tokens > maxTokens / 2 && /^\S/.test(text) && document.lineText(line - 1).trim() === "") blockStart = offset;
    tokens += estimateTokens(text) + LINE_NUMBER_TOKENS;
    // No character costs more than one estimated token, so that many characters always fit.
    if (tokens > maxTokens) return blockStart ?? (offset > start ? offset : Math.min(start + maxTokens, next));
    offset = next;
  }
  return end;
}
