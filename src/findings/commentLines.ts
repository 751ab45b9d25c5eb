// Comments that fill their lines, known by their marks alone: findings are silenced where no parser runs.
import type { Document } from "../core/document";

const BLOCKS: [opening: RegExp, closing: RegExp][] = [
  [/^<\?php\s*\/\*/, /\*\/(?:\s*\?>)?/],
  [/^\{\{-? ?\/\*/, /\*\/ ?-?\}\}/],
  [/^\{\s*\/\*/, /\*\/(?:\s*\})?/],
  [/^\/\*/, /\*\//],
  // The middle of a block, as opposed to `*pointer = value`.
  [/^\*+\s*(?=assay-ignore|#?nose[cm])/, /\*\//],
  [/^<[!#]--/, /-->/],
  [/^\{#(?!if\b|each\b|await\b|key\b|snippet\b)/, /#\}/],
  [/^\{\{!?--/, /--\}\}/],
  [/^\{\{!/, /\}\}/],
  [/^<%(?:--|-?\s*(?:#|\/[/*]))/, /%>/],
];
/** Before a word, `#` may begin a private name or a preprocessor line, and `--` a decrement. */
const CERTAIN_LINE_MARK = /^(?:\/\/|-?#(?![^\s#])|--\s)/;
const LINE_MARK = /^(?:\/\/|-?#(?!\[)|--|;)/;
const MAX_BLOCK_LENGTH = 10_000;
const MAX_BLOCKS_IN_A_ROW = 4;

/** The mark that makes a comment of the whole line, if there may be one. */
export function lineMarkOf(text: string): string | undefined {
  return LINE_MARK.exec(text.trimStart())?.[0];
}

/** The first line from `line` on that holds more than comments. `lineMark` is known to begin a comment in this file. */
export function lineAfterComments(document: Document, line: number, lineMark?: string): number {
  for (let next = line; ;) {
    const last = next <= document.lineCount ? lastLineOfComment(document, next, lineMark) : undefined;
    if (last === undefined) return next;
    next = last + 1;
  }
}

/** Nothing, unless a comment begins the line and no code follows it. */
export function lastLineOfComment(document: Document, line: number, lineMark?: string): number | undefined {
  let offset = document.lineStart(line);
  for (let blocks = 0; blocks <= MAX_BLOCKS_IN_A_ROW; blocks += 1) {
    const current = document.lineAt(offset);
    const rest = document.text.slice(offset, document.lineEnd(current)).trimStart();
    if (rest === "") return offset > document.lineStart(line) ? current : undefined;
    if (CERTAIN_LINE_MARK.test(rest) || (lineMark && lineMarkOf(rest) === lineMark)) return current;
    const closing = BLOCKS.find(([opening]) => opening.test(rest))?.[1];
    const start = document.lineEnd(current) - rest.length + 2;
    const closed = closing?.exec(document.text.slice(start, start + MAX_BLOCK_LENGTH));
    if (!closed) return undefined;
    offset = start + closed.index + closed[0].length;
  }
  return undefined;
}
