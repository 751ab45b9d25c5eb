// Reads the value that a name is given. With no quotes, where it ends and whether it is one depend on the syntax.
import type { Span } from "../document";
import type { Form } from "./forms";
import {
  closesString,
  enclosingQuote,
  lineBefore,
  readBlock,
  readHeredoc,
  readLine,
  readMatch,
  readQuoted,
  readWord,
} from "./literals";
import { isNumber, looksKeyLike, looksRandom } from "./looks";
import type { WrittenName } from "./names";
import { isAt } from "./patterns";
import type { SearchedText } from "./secret";

interface Value extends Span {
  /** It may as well be code or prose. */
  isDoubtful?: boolean;
}

const ELEMENT_TEXT = /(?<=CDATA\[)[^]{0,4000}?(?=\]\]>)|[^<]*(?=<\/)|/y;
const DEFAULT_VALUE = /[^{}\r\n]{0,4000}(?=\})|/y;
const ONLY_INDENT = /^\uFEFF?[ \t]*(?:(?:-|export|[#;]+|\/\/[^\s:]*:)[ \t]*)?["']?$/;

export function valueOf(source: SearchedText, name: WrittenName, { link, before, bare }: Form): Value | undefined {
  const { text, syntax } = source;
  if (!isAt(link, text, name.end) || (before && !isAt(before, text, name.start))) return undefined;
  const start = link.lastIndex;
  if (bare === "element") return readMatch(ELEMENT_TEXT, text, start);
  if (bare === "default") return readMatch(DEFAULT_VALUE, text, start);
  if (closesString(text, start)) return undefined;
  if (text[start] === "`" && syntax === "shell") return undefined;
  const beginsLine = syntax !== "code" && ONLY_INDENT.test(lineBefore(text, startOfKey(text, name, start)));
  const literal = readQuoted(text, start, beginsLine && syntax !== "text") ?? readHeredoc(text, start);
  if (literal || !bare) return literal;
  if (bare === "word") return isInCode(source, start) ? readInCode(text, start) : readWord(text, start);
  return readAssigned(source, name, start, beginsLine);
}

const VALUE_KEY = /(?<=(value|default)[ \t]*:[ \t]*)/iy;

/** In a pair of `name:` and `value:`, the key that holds the value is not the name. */
function startOfKey(text: string, name: WrittenName, valueStart: number): number {
  if (!isAt(VALUE_KEY, text, valueStart)) return name.start;
  const before = lineBefore(text, valueStart);
  return Math.max(valueStart - before.length + before.search(/\w+[ \t]*:[ \t]*$/), name.start);
}

const YAML_STRUCTURE = /[[{#]|\*[\w-]+(?!\S)|![A-Za-z]+ /y;
const COMMENT_AFTER_SPACE = /(?<=\s)[#;]\s/y;
const IN_CONNECTION_STRING = /(?<==[^;=\n]{0,100}; ?)/y;
const UP_TO_SEMICOLON = /\{[^{}\r\n]{1,200}\}|[^;"'`\r\n]{1,300}(?=;)|/y;
const AFTER_BRACE_OR_COMMA = /(?<=[{,] ?)/y;
const HEADER_NAME = /^\w+(?:-\w+)+$/;
const TIGHT_EQUALS = /(?<=\w=)/y;
const IN_COMMAND_OR_QUERY = /(?<=[?&;]|\s(?=-)|\b(?:export|set|ENV|ARG) )/y;

function readAssigned(source: SearchedText, name: WrittenName, start: number, beginsLine: boolean): Value | undefined {
  const { text, syntax } = source;
  if (isInCode(source, start)) return readInCode(text, start);
  const block = beginsLine && readBlock(text, start, lineBefore(text, startOfKey(text, name, start)).length);
  if (block) return block;
  const isTight = isAt(TIGHT_EQUALS, text, start);
  if (isAt(COMMENT_AFTER_SPACE, text, start)) return undefined;
  if (syntax === "yaml" && !isTight && isAt(YAML_STRUCTURE, text, start)) return undefined;
  if (beginsLine && (syntax === "settings" || (syntax === "yaml" && !isTight))) return readLine(text, start);

  const isInString = enclosingQuote(text, start) !== undefined;
  if (isAt(IN_CONNECTION_STRING, text, name.start) && (isInString || syntax !== "shell")) {
    const part = readMatch(UP_TO_SEMICOLON, text, start);
    if (part.end > part.start) return part;
  }
  const mayBeCode = syntax === "code" || syntax === "text";
  const isVariable = name.written === name.written.toUpperCase() || isAt(IN_COMMAND_OR_QUERY, text, name.start);
  if (isTight && (!mayBeCode || isVariable)) return readWord(text, start);
  if (isExpression(text, start)) return undefined;
  if (beginsLine && isLastWordOfLine(text, name, start)) return readLine(text, start);
  const isInFlowMapping = syntax === "yaml" && isAt(AFTER_BRACE_OR_COMMA, text, name.start);
  const isSetting = isInString ? isTight || HEADER_NAME.test(name.written) : isInFlowMapping;
  return { ...readWord(text, start), isDoubtful: !isSetting };
}

function isInCode({ text, syntax }: SearchedText, position: number): boolean {
  return syntax === "code" && !enclosingQuote(text, position);
}

const COMMENT = /(?:^|\s)(?:\/\/|#|--|\/?\*)/;

/** Outside a string and a comment, a bare word is a name, unless it lies in a string of several lines. */
function readInCode(text: string, start: number): Value | undefined {
  if (isExpression(text, start)) return undefined;
  const word = wordAhead(text, start);
  const isKey = looksKeyLike(word) && !MEMBER_OR_CALL.test(word);
  const isValue = isKey || isNumber(word) || COMMENT.test(lineBefore(text, start));
  return isValue ? { ...readWord(text, start), isDoubtful: true } : undefined;
}

const MEMBER_OR_CALL = /^[!&*@$:]*[a-z_$][\w$]*(?:(?:\??\.|->|::)[a-z_$]|[([<])/i;
const SQL_PARAMETER = /^[:@][a-z_]+$/i;
const BRACKETS = /^[([{]|[([{]$/;
const MAX_WORD_AHEAD = 80;

function isExpression(text: string, start: number): boolean {
  const word = wordAhead(text, start);
  if (SQL_PARAMETER.test(word) || BRACKETS.test(word)) return true;
  return MEMBER_OR_CALL.test(word) && !looksRandom(word.replace(/[.([<>]/g, ""));
}

/** Enough of a word to tell code by, so that a long expression is not read again for each name in it. */
function wordAhead(text: string, start: number): string {
  const ahead = text.slice(start, start + MAX_WORD_AHEAD);
  return ahead.slice(0, readWord(ahead, 0).end);
}

const LAST_WORD = /(\S{0,300}[^\s,;])[ \t]*(?: #.{0,200})?(?![^\r\n])/y;
const TYPE = /^(?:str|string|bool|boolean|int|number|bytes|any|required|optional)$/i;

function isLastWordOfLine(text: string, name: WrittenName, start: number): boolean {
  LAST_WORD.lastIndex = start;
  const word = LAST_WORD.exec(text)?.[1];
  return word !== undefined && !TYPE.test(word) && !name.written.endsWith(word);
}
