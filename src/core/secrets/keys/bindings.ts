// Where a name gets its value, judged from the text alone. It errs toward too many places.
import { posix } from "node:path";
import type { Span } from "../../document";
import { lineBefore } from "../literals";
import { anyOf } from "../patterns";
import { readList } from "./expressions";
import { callOf, type Taker } from "./takers";

const raw = String.raw;
const MAX_FUNCTION_LENGTH = 4000;
const MAX_VALUES = 50;
const TYPE = raw`(?::[ \t]*[\w.|<>[\] ]{1,40}?| (?:string|\[\]byte)| ?\{ ?get;[ \w;]{0,20}\})?`;
const ASSIGNED = raw`${TYPE}[ \t]*(?::=|\|\|=|\?\?=|=(?![=>~])|=>)`;
const RETURNED = raw`[ \t]*\([^()]{0,80}\)[^;{}\n]{0,40}?(?:[{:]\s*return\b|=>)`;

/** The expressions that are assigned to the name, or that a function of that name returns at once. */
export function valuesOf(name: string, text: string, isMember: boolean): Span[] {
  if (!text.includes(name)) return [];
  const entry = raw`["']?\]?[ \t]*(?::(?![:=])|=>|=(?![=>]))`;
  const defined = raw`(?<=define\(\s?["']${name})["']\s*,`;
  const ways = [ASSIGNED, RETURNED, defined, ...(isMember ? [entry] : [])];
  return valuesAfter(new RegExp(raw`\b${name}${anyOf(...ways)}`, "g"), text);
}

export function defaultExportsOf(text: string): Span[] {
  return valuesAfter(/\b(?:export default|module\.exports ?=)(?=\s*["'`\w])(?!\s*(?:async|function|class)\b)/g, text);
}

function valuesAfter(pattern: RegExp, text: string): Span[] {
  return Array.from(text.matchAll(pattern))
    .slice(0, MAX_VALUES)
    .flatMap(({ 0: { length }, index }) => {
      return readList(text, index + length, false).slice(0, 1);
    });
}

const FUNCTION = new RegExp(
  anyOf(
    raw`\b(?:def|func|function)\s+(?:\([^()]{0,80}\)\s*|self\.)?(\w+)\s*\(`,
    raw`\b(\w+)\s*[=:]\s*(?:async\s*)?(?:function\s*\(|\((?=[^()]{0,300}\)[^=\n]{0,60}=>))`,
    raw`\b(?!(?:if|for|foreach|while|switch|catch|using)\b)(\w+)\s*\((?=[^()]{0,300}\)[\w\s:<>,.[\]|]{0,60}(?:\{|=>))`,
  ),
  "g",
);
const CONSTRUCTOR = /^(?:constructor|__init__|__construct|initialize)$/;
const RECEIVER = /^\s*(?:self|cls)\s*$/;

/** If the name at a position is a parameter, its function takes a key too. */
export function functionTaking(name: string, text: string, position: number): (Taker & { callee: string }) | undefined {
  const from = Math.max(position - MAX_FUNCTION_LENGTH, 0);
  const declares = new RegExp(raw`^[^={]*\b${name}\b`);
  for (const header of Array.from(text.slice(from, position).matchAll(FUNCTION)).reverse()) {
    const parameters = readList(text, from + header.index + header[0].length, true)
      .map(({ start, end }) => text.slice(start, end))
      .filter((parameter) => !RECEIVER.test(parameter));
    const index = parameters.findIndex((parameter) => declares.test(parameter));
    if (index < 0 || !encloses(text, from + header.index, position)) continue;
    const own = header[1] ?? header[2] ?? header[3] ?? "";
    const owner = CONSTRUCTOR.test(own) && text.slice(0, from + header.index).match(/(?<=\bclass )\w+/g);
    const callee = (owner && owner.at(-1)) || own;
    return { callee, pattern: callOf(raw`${callee}(?:\.new)?`), position: index, name };
  }
  return undefined;
}

/** By indentation: nothing between the two stands as far left as the header, but the rest of that. */
function encloses(text: string, header: number, position: number): boolean {
  const indentation = lineBefore(text, header).search(/\S|$/);
  return !new RegExp(raw`\n[ \t]{0,${indentation}}[^\s){]`).test(text.slice(header, position + 1));
}

const IMPORT = new RegExp(
  anyOf(
    raw`\bimport\s[^;'"]{0,1000}?\bfrom\s*["'][^"'\n]*`,
    raw`^import \([^()]*`,
    raw`\bfrom [\w.]+ import (?:\([^()]*\)|.*)`,
    raw`(?:\{[^{}]{0,1000}\}|[\w$]{1,80}) ?= ?require\(.*`,
    raw`^[ \t]*(?:<\?php )?(?:import|use|using|require|include)\w{0,9}\b.*`,
  ),
  "gm",
);

export function importsOf(text: string): string[] {
  return text.match(IMPORT) ?? [];
}

/** The name that an import gives another one to. */
export function originalName(name: string, statement: string): string {
  return new RegExp(raw`\b(\w+)(?: as |: ?)${name}\b`).exec(statement)?.[1] ?? name;
}

/** Whether the words could be how another file calls the one at this path. */
export function namesFile(words: ReadonlySet<string>, path: string): boolean {
  const stem = posix.basename(path).split(".")[0] ?? "";
  const standsForFolder = stem === "index" || stem === "__init__" || path.endsWith(".go");
  return words.has(comparable(stem)) || (standsForFolder && words.has(comparable(posix.basename(posix.dirname(path)))));
}

export function wordsOf(text: string): Set<string> {
  return new Set(text.match(/[\w-]+/g)?.map(comparable));
}

function comparable(name: string): string {
  return name.toLowerCase().replace(/[_-]/g, "");
}
