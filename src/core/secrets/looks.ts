// What a value is, by its characters alone.
import { anyOf } from "./patterns";

/** Where one run of letters or digits gives way to another, which words seldom do. */
const CHANGE_OF_CLASS = /[a-z](?=[A-Z\d])|[A-Z](?=\d|[A-Z][a-z])|\d(?=[A-Za-z])|[A-Za-z\d](?=[!#$%&*+?@^~]+\w)/g;
const NOT_PLAIN_ASCII = /[^!-~]|\\u[\da-f]{4}/i;
const WORDS = /[A-Z]?[a-z]{3,}/g;
const MAX_SHARE_OF_WORDS = 0.8;
const MIN_RANDOM_LENGTH = 8;
const MIN_KEY_LENGTH = 12;
const MIN_CHANGES = 3;
const MAX_CHARACTERS_PER_CHANGE = 5;

/** Made by a generator, or by a person who meant it to be hard to guess. */
export function looksRandom(value: string): boolean {
  if (value.length < MIN_RANDOM_LENGTH || NOT_PLAIN_ASCII.test(value)) return false;
  if ((value.match(WORDS)?.join("").length ?? 0) > value.length * MAX_SHARE_OF_WORDS) return false;
  const changes = value.match(CHANGE_OF_CLASS)?.length ?? 0;
  return changes >= Math.max(MIN_CHANGES, value.length / MAX_CHARACTERS_PER_CHANGE);
}

/** Random, and too long to be an abbreviation. */
export function looksKeyLike(value: string): boolean {
  return value.length >= MIN_KEY_LENGTH && looksRandom(value);
}

export function isNumber(value: string): boolean {
  return /^\d{4,}$/.test(value);
}

export function mixesLettersAndDigits(value: string): boolean {
  return /\d/.test(value) && /[a-z]/i.test(value) && !/\s/.test(value);
}

const INSIDE = "{1,200}";
const EXPRESSION = anyOf(
  String.raw`\$?\{\{[^{}]${INSIDE}\}\}\}?`,
  String.raw`\{%[^{}]${INSIDE}%\}`,
  String.raw`[$#%]\{[^{}]${INSIDE}\}`,
  String.raw`[$\\]\([^()]${INSIDE}\)`,
  String.raw`<[%?][^<]${INSIDE}[%?]>`,
);
const WORD_START = String.raw`(?<![^\s:/_.=,'"-])`;
const WORD_END = String.raw`(?![^\s:/_.=,'"@-])`;
const SHORT_REFERENCE = anyOf(
  String.raw`\$\$?(?:env:)?\w+(?:->\w+|\[[^\]]{1,40}\])*`,
  String.raw`\{(?:[$\w][^{}]{0,80})?\}`,
  String.raw`%(?:\(\w+\))?[sdvq]`,
  String.raw`%[\w():]+%`,
  String.raw`@[\w.]+@`,
);
const EXPRESSIONS = new RegExp(EXPRESSION, "g");
const SHORT_REFERENCES = new RegExp(WORD_START + SHORT_REFERENCE + WORD_END, "g");
const OPENS_EXPRESSION = /^(?:[$#]\{|\$\(|\{\{|<[%?]|\{[$\w.]+\[$)/;
/** As in `"… password = '" + password + "'"`, where the inner quotes hold code. */
const SPLICED_CODE = /^["'`]\s*[+.&|,]/;
const NO_VALUE = /^(?:<[\w -]+>|\*+|[^\p{L}\d]{1,5}|(?:\\[nrt])+|true|false|null|none|nil|undefined)$/iu;
const SCHEME = /^(?:Bearer|Basic|Token) /i;
const PATH = /^ ?\/[a-z/ ._-]*$/;
const MIN_OWN_CHARACTERS = 4;

function withoutReferences(value: string): string {
  return value
    .replace(EXPRESSIONS, " ")
    .replace(SHORT_REFERENCES, (reference) => (looksRandom(reference) ? reference : " "));
}

export function isInterpolated(value: string): boolean {
  return withoutReferences(value) !== value;
}

/** It only says where the value comes from, or that there is none. */
export function isReference(value: string): boolean {
  if (NO_VALUE.test(value) || SPLICED_CODE.test(value)) return true;
  const own = withoutReferences(value);
  if (OPENS_EXPRESSION.test(own.trimStart())) return !looksRandom(value);
  if (own === value) return false;
  return PATH.test(own) || own.replace(SCHEME, "").replace(/[^\p{L}\d]/gu, "").length < MIN_OWN_CHARACTERS;
}

const PLAINLY_MADE_UP = /example|placeholder|redacted|your[-_ ]|x{5}|\.\.\.|\*{3}/i;
const MADE_UP_WORD = anyOf("your", "dummy", "fake", "sample", "todo", "x{3,}", "insert", "replace", "removed");
const NO_CREDENTIAL = anyOf("no[-_ ]?(?:api[-_ ]?)?key", "not[-_ ]?(?:used|needed|required|set|real)", "unused");
const MADE_UP = new RegExp(`(?<![a-z])${anyOf(MADE_UP_WORD, NO_CREDENTIAL)}|<.+>`, "i");

/** Written in the place of a secret, for a reader to replace or for a library that insists on one. */
export function isStandIn(value: string): boolean {
  return PLAINLY_MADE_UP.test(value) || (MADE_UP.test(value.slice(0, 200)) && !looksRandom(value));
}
