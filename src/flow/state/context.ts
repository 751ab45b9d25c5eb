// Where in a text the data stands. An escaper or a check that protects only some places counts only in those.
import { MARKS, type Protection, type SinkKind } from "../../rules/vocabulary";
import { type Fact, safeKinds } from "./facts";
import { kindOf, type Kinds, PLACED, type Taint } from "./taint";

const IN_HTML = PLACED.inMarkup | PLACED.inAttribute | PLACED.inAddress | PLACED.inScript;
const IN_QUOTES = PLACED.inSingleQuotes | PLACED.inDoubleQuotes;

/** A path or a query has begun. A slash that comes first, or after a scheme, can be half of the two that start a host. */
const ENDS_HOST = /^(?:\w+:\/\/)?[^/\s:][^/\s]*(?<!:)\/|^\/[^/\s]|^[^\s?#]*[?#]/;
const OPENS_QUOTE = /[\s(=,]['"]%?$/;
const STARTS_ADDRESS = /\s(?:href|action|formaction)\s*=\s*["']$|<(?:iframe|script|embed)\b[^<>]*\ssrc\s*=\s*["']$/i;
const IS_IN_ATTRIBUTE = /<[a-z][^<>]*=\s*(?:"[^"<>]*|'[^'<>]*)?$/i;
const IS_IN_SCRIPT = /<script\b[^<>]*>(?!.*<\/script)/is;
const IS_AFTER_TAG = /<\/?[a-z][^<>]*>[^<>]*$/i;

/** The marks of data that follows this text. */
export function placeAfter(before: string): number {
  const inAddress = ENDS_HOST.test(before) ? PLACED.afterHost : 0;
  return inAddress | quotesAfter(before) | (before.includes("<") ? placeInHtmlAfter(before) : 0);
}

/** The innermost text that says where in a page the data stands decides. */
export function withPlace(marks: number, place: number): number {
  return marks | (marks & IN_HTML ? place & ~IN_HTML : place);
}

export function isSafeAt(kind: SinkKind, taint: Taint, facts: readonly Fact[]): boolean {
  const safe = safeKinds(taint, facts);
  const { marks } = taint;
  if (kind === "html") return isSafeInHtml(safe, marks);
  if (has(safe, kind)) return true;
  switch (kind) {
    case "sql":
    case "xpath":
    case "code":
      return staysInQuotes(safe, marks);
    case "url":
    case "redirect":
      return (marks & PLACED.afterHost) !== 0;
    case "command": {
      // A shell still expands `$(…)` between double quotes, and quotes around a quoted word undo it.
      const isLaterWord = (marks & MARKS.built) !== 0 && !(marks & IN_QUOTES);
      return staysInQuotes(safe, marks & ~PLACED.inDoubleQuotes) || (isLaterWord && has(safe, "shellWord"));
    }
    default:
      return false;
  }
}

function isSafeInHtml(safe: Kinds, marks: number): boolean {
  const isEscaped = has(safe, "html") || (has(safe, "htmlText") && has(safe, "doubleQuotes"));
  // Escaping leaves `javascript:` as it is.
  if (marks & PLACED.inAddress) return isEscaped && has(safe, "redirect");
  if (isEscaped) return true;
  if (marks & PLACED.inAttribute) return staysInQuotes(safe, marks);
  if (marks & PLACED.inScript) return has(safe, "script");
  return has(safe, "htmlText") || (has(safe, "script") && !(marks & PLACED.inMarkup));
}

function staysInQuotes(safe: Kinds, marks: number): boolean {
  // Code that is not followed may have put the quotes around it.
  const quotes = marks & MARKS.guessed ? marks | PLACED.inSingleQuotes : marks;
  return (
    ((quotes & PLACED.inSingleQuotes) !== 0 && has(safe, "singleQuotes")) ||
    ((quotes & PLACED.inDoubleQuotes) !== 0 && has(safe, "doubleQuotes"))
  );
}

function has(safe: Kinds, protection: Protection): boolean {
  return (safe & kindOf(protection)) !== 0;
}

function quotesAfter(before: string): number {
  let open = "";
  for (let at = 0; at < before.length; at++) {
    const character = before[at] ?? "";
    if (character === "\\") at += 1;
    else if (character === open) open = "";
    else if (open === "" && (character === "'" || character === '"')) open = character;
  }
  // A fragment may begin inside quotes, and a long text has lost its middle.
  const quote = OPENS_QUOTE.test(before) ? before.replace(/%$/, "").at(-1) : open;
  return quote === "'" ? PLACED.inSingleQuotes : quote === '"' ? PLACED.inDoubleQuotes : 0;
}

function placeInHtmlAfter(before: string): number {
  if (IS_IN_ATTRIBUTE.test(before)) return STARTS_ADDRESS.test(before) ? PLACED.inAddress : PLACED.inAttribute;
  if (IS_IN_SCRIPT.test(before)) return PLACED.inScript;
  return IS_AFTER_TAG.test(before) ? PLACED.inMarkup : 0;
}
