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

const CHAIN = /[$@]{0,2}[a-z_][\w$]*(?:(?:\??\.|->|::)\$?[a-z_][\w$]*|\[["':][\w$-]+["']?\]){0,10}/iy;
/** These give their operand in another shape. */
const CONVERTS = new RegExp(
  `^${anyOf("from(?:hex|Base64String)?", "\\w*bytes?(?:array)?", "\\w*(?:en|de)code\\w*", "(?:to_?)?s(?:tr(?:ing)?)?", "trim|strip|freeze|toCharArray|hmacShaKeyFor|createSecretKey")}$`,
  "i",
);
const SETTING = /^(?:utf-?\d+(?:le)?|ascii|latin-?1|binary|hex|base64(?:url)?|(?:[HRE]S|(?:hmac)?sha-?)\d+|md5|aes)$/i;
const KEYWORD = /^(?:new|await|or|and|if|else|as|string|null|nil|none|undefined|true|false)$/i;
const LABEL = /\s*(?:=(?![=>])|:\s)/y;
const CALL = /\s*\(\s*/y;

/** The strings that an expression is made of, and the names from which it may take more. */
export function termsOf(text: string, { start, end }: Span): { strings: string[]; references: Reference[] } {
  const [strings, references]: [string[], Reference[]] = [[], []];
  for (let position = start; position < end;) {
    const quoted = readQuoted(text, position);
    const chain = quoted ? undefined : matchAt(CHAIN, text, position);
    if (quoted) strings.push(text.slice(quoted.start, quoted.end));
    if (!chain) {
      position = quoted?.after ?? position + (matchAt(COMMENT, text, position)?.length ?? 1);
      continue;
    }
    const names = chain.match(/[\w-]*\w/g) ?? [];
    const isCall = isAt(CALL, text, position + chain.length);
    const converts = isCall && CONVERTS.test(names.at(-1) ?? "");
    const [name, root] = [names.at(converts ? -2 : -1), names.length > (converts ? 2 : 1) ? names[0] : undefined];
    const isLabel = !root && text.charAt(position - 2) !== "?" && isAt(LABEL, text, position + chain.length);
    if (name && !KEYWORD.test(name) && !isLabel) references.push({ name, root, position });
    // Any other call is first given the name of what it looks up: a variable, a setting or a file.
    const lookedUp = isCall && !converts ? readQuoted(text, CALL.lastIndex) : undefined;
    const isLookUp = lookedUp && !looksKeyLike(text.slice(lookedUp.start, lookedUp.end));
    position = isLookUp ? lookedUp.after : position + chain.length;
  }
  return { strings: strings.filter((value) => !SETTING.test(value)), references };
}
