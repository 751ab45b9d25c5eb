import type { LineRange } from "../../workspace/target";
import { FUNCTION_WORDS, POINTERS } from "./vocabulary";

/** A word of a request, without its quotes and marks. Punctuation is a word too: "," within a sentence, else "!". */
export interface Word {
  text: string;
  lower: string;
  /** `file` is written as `#file:NAME` or `#NAME.EXT`. `other` is a link, or a reference that the editor has resolved. */
  mark?: "file" | "other";
  lines?: LineRange;
}

const QUOTED = /`[^`\n]+`|"[^"\n]+"/;
// Brackets within a word belong to it, as in app/(shop)/page.tsx.
const UNQUOTED = /[^\s,;!?"'`()]+(?:\([^\s)]*\)[^\s,;!?"'`]*)*/;
const TOKEN = new RegExp(`(?:#\\w+:)?(?:${QUOTED.source})|${UNQUOTED.source}|[,;!?]`, "g");
const CLOSING_PUNCTUATION = /(?<=[^./\\])[.:]+$/;
const FILE_MARK = /^#(?:file|folder|dir):|^#(?=[^:]*[./]\w+(?::[\d-]+)?$)/;
const OTHER_MARK = /^#|^\w+:\/\//;
const POSITION = /(?::|#L)(\d+)(?:-L?(\d+)|:\d+)?$/;

export function wordsOf(text: string): Word[] {
  return Array.from(text.matchAll(TOKEN)).flatMap(([token]) => {
    if (/^[,;:!?]$/.test(token)) return [punctuation(token === "," ? "," : "!")];
    const bare = token.replace(CLOSING_PUNCTUATION, "");
    return [toWord(bare), ...(bare === token ? [] : [punctuation("!")])];
  });
}

export function isPunctuation({ text }: Word): boolean {
  return text === "," || text === "!";
}

export function endsPhrase(word: Word | undefined): boolean {
  return !word || isPunctuation(word) || FUNCTION_WORDS.has(word.lower) || /^\p{L}{4,}ly$/u.test(word.lower);
}

function toWord(token: string): Word {
  const mark = FILE_MARK.test(token) ? "file" : OTHER_MARK.test(token) ? "other" : undefined;
  const unquoted = token.replace(FILE_MARK, "").replace(/^[`"@]|[`"]$/g, "");
  const [, first, last] = POSITION.exec(unquoted) ?? [];
  const text = unquoted.replace(POSITION, "");
  // One line, as a card or a stack trace gives it, says where to look. Only a range narrows what is read.
  const lines = last ? { first: Number(first), last: Number(last) } : undefined;
  return { text, lower: text.toLowerCase(), mark, lines };
}

function punctuation(text: "," | "!"): Word {
  return { text, lower: text };
}

/** Whether a word such as "this" comes earlier in the same clause, which is then about what is in the editor. */
export function followsPointer(words: readonly Word[], at: number): boolean {
  const before = words.slice(0, at);
  return before.slice(before.findLastIndex(endsClause) + 1).some(({ lower }) => POINTERS.has(lower));
}

export function endsClause(word: Word): boolean {
  return isPunctuation(word) || word.lower === "and";
}
