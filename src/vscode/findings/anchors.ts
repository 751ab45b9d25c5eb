import type { Document, Location } from "../../core/document";

/** As the editor reports them: lines and characters count from 0. */
export interface Point {
  line: number;
  character: number;
}

export interface ContentChange {
  range: { start: Point; end: Point };
  text: string;
}

/** Where a quote stands now. When its code is gone, the place where it was, so that an undo can bring it back. */
export interface Anchor {
  location: Location;
  isGone: boolean;
}

type Range = ContentChange["range"];

// A longer pattern finds nothing more, and takes long to compile.
const MAX_PATTERN_CHARACTERS = 600;

/**
 * Carries an anchor over edits, given in the order in which they were made, to the `document` that they left. A quote
 * that they touched must still be there, or in the text that they put in: that covers undo, formatting, cut and paste.
 */
export function follow({ location, isGone }: Anchor, edits: readonly ContentChange[], document: Document): Anchor {
  let range = rangeOf(location);
  let isTouched = false;
  let written: Range[] = [];
  for (const edit of edits) {
    isTouched ||= isBefore(edit.range.start, range.end) && isBefore(range.start, edit.range.end);
    range = moveRange(range, edit);
    written = [...written.map((other) => moveRange(other, edit)), { start: edit.range.start, end: endOfText(edit) }];
  }
  const moved = withRange(location, range);
  if (!location.quote.trim() || !(isTouched || isGone)) return { location: moved, isGone };

  const places = (isGone ? written : [range, ...written]).map((place) => offsetsOf(document, place));
  const isAtAPlace = (start: number, end: number) => places.some(([from, to]) => start < to && end > from);
  return nearest(moved, document, isAtAPlace);
}

/** For a text that changed unseen: the quote where it was, else the nearest place where it stands. */
export function findAgain(location: Location, document: Document): Anchor {
  if (!location.quote.trim()) return { location, isGone: false };
  const lines = document.text.slice(document.lineStart(location.line), document.lineEnd(location.endLine));
  return patternOf(location.quote).test(lines) ? { location, isGone: false } : nearest(location, document, () => true);
}

/** Whether the location's range holds its quote and nothing else, so that it is safe to replace. */
export function holdsExactly({ cell, ...location }: Location, document: Document): boolean {
  const text = document.text.slice(...document.offsetsOf(location));
  const { quote } = location;
  return text.length === quote.length && quote.split("").every((character, at) => [text[at], "*"].includes(character));
}

function nearest(location: Location, document: Document, accepts: (start: number, end: number) => boolean): Anchor {
  const [origin] = offsetsOf(document, rangeOf(location));
  const [best] = Array.from(document.text.matchAll(patternOf(location.quote)))
    .filter((match) => accepts(match.index, match.index + match[0].length))
    .sort((a, b) => Math.abs(a.index - origin) - Math.abs(b.index - origin));
  if (!best) return { location, isGone: true };
  const { line, endLine, column, endColumn } = document.locate(best.index, best.index + best[0].length);
  return { location: { ...location, line, endLine, column, endColumn }, isGone: false };
}

/** Spacing and the kind of quotation mark may differ, and a masked secret stands for any text. */
function patternOf(quote: string): RegExp {
  const characters = quote.replace(/…$/, "").replace(/\s/g, "").slice(0, MAX_PATTERN_CHARACTERS);
  const pieces = Array.from(characters.matchAll(/\*{4,}|[^]/g), ([piece]) => {
    if (piece.length > 1) return `(?:\\S\\s*){1,${piece.length}}`;
    return /["']/.test(piece) ? `["']` : piece.replace(/[\\^$.*+?()[\]{}|]/, "\\$&");
  });
  const isAllMask = /^\*{4,}$/.test(characters);
  return new RegExp(isAllMask ? `\\S{${characters.length}}` : pieces.join("\\s*"), "g");
}

function moveRange({ start, end }: Range, edit: ContentChange): Range {
  const movedStart = isBefore(start, edit.range.start) ? start : movePoint(start, edit, endOfText(edit));
  const movedEnd = isBefore(edit.range.start, end) ? movePoint(end, edit, edit.range.start) : end;
  return isBefore(movedEnd, movedStart) ? { start: movedEnd, end: movedEnd } : { start: movedStart, end: movedEnd };
}

function movePoint(point: Point, edit: ContentChange, whenReplaced: Point): Point {
  const [oldEnd, newEnd] = [edit.range.end, endOfText(edit)];
  if (isBefore(point, oldEnd)) return whenReplaced;
  const character = point.character + (point.line === oldEnd.line ? newEnd.character - oldEnd.character : 0);
  return { line: point.line + newEnd.line - oldEnd.line, character };
}

function endOfText({ range: { start }, text }: ContentChange): Point {
  const lines = text.split(/\r\n?|\n/);
  const lastLength = lines.at(-1)?.length ?? 0;
  return { line: start.line + lines.length - 1, character: lastLength + (lines.length === 1 ? start.character : 0) };
}

function isBefore(a: Point, b: Point): boolean {
  return a.line < b.line || (a.line === b.line && a.character < b.character);
}

function rangeOf({ line, endLine, column = 1, endColumn = Infinity }: Location): Range {
  return { start: { line: line - 1, character: column - 1 }, end: { line: endLine - 1, character: endColumn - 1 } };
}

function withRange(location: Location, { start, end }: Range): Location {
  const lines = { ...location, line: start.line + 1, endLine: end.line + 1 };
  return location.endColumn ? { ...lines, column: start.character + 1, endColumn: end.character + 1 } : lines;
}

function offsetsOf(document: Document, { start, end }: Range): [number, number] {
  const offsetOf = ({ line, character }: Point) =>
    Math.min(document.lineStart(line + 1) + character, document.lineEnd(line + 1));
  return [offsetOf(start), offsetOf(end)];
}
