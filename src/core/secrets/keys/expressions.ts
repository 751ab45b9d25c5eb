// Reads expressions from the text alone, in any language, so that it also works where nothing could be parsed.
import type { Span } from "../../document";
import { readQuoted } from "../literals";
import { looksKeyLike } from "../looks";
import { anyOf, isAt, matchAt } from "../patterns";

/** A name as it is written, such as `KEY` or `config.auth.key`. */
export interface Reference {
  name: string;
  /** The first name of a longer chain. */
  root?: string;
  position: number;
}

const MAX_LENGTH = 4000;
const MAX_DEPTH = 20;
const COMMENT = /(?<=[\s,({[])(?:(?:\/\/|# ).*|\/\*[^]{0,500}?\*\/)/y;
const WORD = /[\w$]+/y;
const GOES_ON = /(?<=[+|?:=,\\][ \t]{0,20})\n|\n\s{0,80}[+|?.]/y;

/** The expressions between commas, up to a closing bracket. Without brackets around them, up to the statement's end. */
export function readList(text: string, start: number, isInBrackets: boolean): Span[] {
  const items: Span[] = [];
  const limit = Math.min(text.length, start + MAX_LENGTH);
  let [from, position, depth] = [start, start, 0];
  while (position < limit && depth <= MAX_DEPTH) {
    const passed = matchAt(COMMENT, text, position)?.length;
    const after = passed ? position + passed : readQuoted(text, position)?.after;
    if (after) {
      position = after;
      continue;
    }
    const character = text.charAt(position);
    if ("([{".includes(character)) depth++;
    else if (")]}".includes(character) && --depth < 0) break;
    else if (depth === 0 && character === ",") {
      items.push({ start: from, end: position });
      from = position + 1;
    } else if (depth === 0 && !isInBrackets) {
      if (character === ";" || (character === "\n" && !isAt(GOES_ON, text, position))) break;
    }
    position += matchAt(WORD, text, position)?.length ?? 1;
  }
  return [...items, { start: from, end: position }];
}

const CHAIN = /[$@]{0,2}[a-z_][\w$]*(?:(?:\??\.|->|::)\$?[a-z_][\w$]*|\[ ?["':][\w$.:-]+["']? ?\]){0,10}/iy;
/** These give their operand in another shape. */
const CONVERTS = new RegExp(
  `^${anyOf("from(?:hex|Base64String)?", "\\w*bytes?(?:array)?", "\\w*(?:en|de)code\\w*", "(?:to_?)?s(?:tr(?:ing)?)?", "trim|strip|freeze|toCharArray|hmacShaKeyFor|createSecretKey")}$`,
  "i",
);
const SETTING = /^(?:utf-?\d+(?:le)?|ascii|latin-?1|binary|hex|base64(?:url)?|(?:[HRE]S|(?:hmac)?sha-?)\d+|md5|aes)$/i;
const KEYWORD = /^(?:new|await|or|and|if|else|as|str(?:ing)?|bytes?|null|nil|none|undefined|true|false)$/i;
const LABEL = /\s*(?:=(?![=>])|:\s)/y;
const CALL = /\s?\(/y;
const COMPARED = /(?<=[=!]=\s?)/y;
/** An object or a function is no key, and neither is what follows. */
const NO_TEXT = /[{<]|=>|\b(?:function|func|lambda|do)\b/y;
const INTERPOLATION = /[$#]\{[^{}]*\}/;

/** The strings that an expression is made of, and the names from which it may take more. */
export function termsOf(text: string, { start, end }: Span): { strings: string[]; references: Reference[] } {
  const [strings, references]: [string[], Reference[]] = [[], []];
  for (let position = start; position < end && !isAt(NO_TEXT, text, position);) {
    const quoted = readQuoted(text, position);
    const chain = quoted ? undefined : matchAt(CHAIN, text, position);
    if (quoted && !isAt(COMPARED, text, position)) strings.push(...piecesOf(text, quoted));
    if (!chain) {
      position = quoted?.after ?? position + (matchAt(COMMENT, text, position)?.length ?? 1);
      continue;
    }
    const names = chain.match(/[\w-]*\w/g) ?? [];
    const opening = matchAt(CALL, text, position + chain.length);
    const converts = opening !== undefined && CONVERTS.test(names.at(-1) ?? "");
    const given = opening && !converts ? readList(text, position + chain.length + opening.length, true) : [];
    const [name, root] = [names.at(converts ? -2 : -1), names.length > (converts ? 2 : 1) ? names[0] : undefined];
    const isLabel = !root && text.charAt(position - 2) !== "?" && isAt(LABEL, text, position + chain.length);
    const hasArguments = given.some((each) => each.end > each.start);
    if (name && !KEYWORD.test(name) && !isLabel && !hasArguments) references.push({ name, root, position });
    strings.push(...keysAmongArguments(text, given, LOOKS_UP.test(chain)));
    position = given.at(-1)?.end ?? position + chain.length;
  }
  return { strings: strings.filter((value) => !SETTING.test(value)), references };
}

const LOOKS_UP = /env|config|setting|propert/i;
const LEAD_IN = /\s*(?:\w+\s?[=:]\s?)?/y;

/** What a call gives is not known. But a look-up falls back on what follows the name, and a random text tells. */
function keysAmongArguments(text: string, given: readonly Span[], isLookUp: boolean): string[] {
  return given.flatMap(({ start }, index) => {
    const quoted = readQuoted(text, start + (matchAt(LEAD_IN, text, start)?.length ?? 0));
    return quoted ? piecesOf(text, quoted).filter((piece) => (isLookUp && index > 0) || looksKeyLike(piece)) : [];
  });
}

const JOINT = /["'`]\s*[+.]?\s*["'`]/;

function piecesOf(text: string, { start, end }: Span): string[] {
  return text
    .slice(start, end)
    .split(JOINT)
    .flatMap((piece) => piece.split(INTERPOLATION));
}
