import type { Document, Span } from "../core/document";

const QUOTE_LENGTH = { least: 3, most: 2000 };
const LINE_PREFIX = /^[ \t]*(?:(?:[+-][ \t]*)?(?:L|line )?\d+[ \t]*(?:[:|\t]|\. | {2}) ?[+-]?|[+-] ?\||[+-](?=\s))/gim;
const CODE_MARKS = /^\s*```\w*\n|\n?```\s*$|^`(?=[^`]+`$)|(?<=^`[^`]+)`$/g;
const TRAILING_COMMENT = /[ \t]+(?:\/\/|#)[ \t].*$/gm;
// A long quote may have been cut by the reply's schema in the middle of a word.
const CUT_WORD = /(?<=[^]{100}\W)\w+$/;
const ELLIPSIS = /(?<=^|\s)(?:\.{3}|…)(?=\s|$)|(?:\.{3}|…)$/;

/**
 * Finds where a model's quote really stands. Spacing, quotation marks, copied line numbers, an added comment, an
 * ellipsis and left-out lines are forgiven; other characters are not. The line that the model named only chooses among
 * several matches.
 */
export function locateQuote(document: Document, within: Span, given: string, claimedLine?: number): Span | undefined {
  const quote = given.slice(0, QUOTE_LENGTH.most);
  const haystack = squeeze(document.text.slice(within.start, within.end));
  const unwrapped = withoutCopyMarks(quote);
  const bare = unwrapped.replaceAll("\\n", "\n").replace(TRAILING_COMMENT, "").replace(CUT_WORD, "");
  const lines = bare.split("\n").flatMap((line) => line.replace(/[;,]\s*$/, "").split(ELLIPSIS));
  for (const pieces of [[quote], [unwrapped], unwrapped.replace(/[;,]\s*$/, "").split(ELLIPSIS), [bare], lines]) {
    const needles = pieces.map((piece) => squeeze(piece).text).filter(Boolean);
    if (needles.join("").length < QUOTE_LENGTH.least) continue;
    const matches = findAll(haystack.text, needles).map(({ start, end }) => ({
      start: within.start + (haystack.offsets[start] ?? 0),
      end: within.start + (haystack.offsets[end - 1] ?? 0) + 1,
    }));
    const distance = ({ start }: Span) => (claimedLine ? Math.abs(document.lineAt(start) - claimedLine) : 0);
    const fit = (span: Span) => (claimedLine && distance(span) === 0 ? 2 : Number(fillsItsLines(document, span)));
    const [nearest] = matches
      .filter((span) => !cutsWord(document.text, span))
      .sort((a, b) => fit(b) - fit(a) || distance(a) - distance(b));
    if (nearest) return nearest;
  }
  return undefined;
}

/** Takes off the fence, line numbers and diff marks that a model copied with the code. */
export function withoutCopyMarks(code: string): string {
  return code.replace(CODE_MARKS, "").replace(LINE_PREFIX, "");
}

function fillsItsLines(document: Document, { start, end }: Span): boolean {
  const before = document.text.slice(document.lineStart(document.lineAt(start)), start);
  return /^[\s;,:{]*$/.test(before + document.text.slice(end, document.lineEnd(document.lineAt(end))));
}

function squeeze(text: string): { text: string; offsets: number[] } {
  return {
    text: text.replace(/\s/g, "").replace(/["`‘’“”]/g, "'"),
    offsets: Array.from(text.matchAll(/\S/g), ({ index }) => index),
  };
}

/** Every place where the needles stand in order. */
function findAll(haystack: string, [first = "", ...rest]: string[]): Span[] {
  const spans: Span[] = [];
  for (let start = haystack.indexOf(first); start >= 0; start = haystack.indexOf(first, start + 1)) {
    let end = start + first.length;
    for (const needle of rest) {
      const next = haystack.indexOf(needle, end);
      if (next < 0) return spans;
      end = next + needle.length;
    }
    spans.push({ start, end });
  }
  return spans;
}

function cutsWord(text: string, { start, end }: Span): boolean {
  return [start, end].some((offset) => /^\w\w$/.test(text.slice(Math.max(offset - 1, 0), offset + 1)));
}
