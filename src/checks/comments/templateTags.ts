// Where a template's engine, and not the browser, reads the text.
import type { Span } from "../../core/document";

/** What opens a tag, with what closes it. */
export type Tags = readonly (readonly [opening: RegExp, closing: RegExp | "brace"])[];

export const MUSTACHES: Tags = [[/\{\{/, /\}\}/]];
export const SVELTE_TAGS: Tags = [
  [/<(?:script|style)\b/, /<\/(?:script|style)>/],
  [/<!--/, /-->/],
  [/\{/, "brace"],
];

/** Any page may be a template of any of these engines. Blocks whose text is a value, or is printed as it is, count as tags. */
export const SERVER_TAGS: Tags = [
  [/\{%-?\s*(?:raw|verbatim)\s*-?%\}/, /\{%-?\s*end(?:raw|verbatim)\s*-?%\}/],
  [/\{%-?\s*(?:blocktrans(?:late)?\b|trans(?=\s*-?%\}|\s+\w))/, /\{%-?\s*end(?:block)?trans\w*\s*-?%\}/],
  [/\{%-?\s*(?:filter\b|apply\b|capture\b|set\s+\w+\s*-?%\})/, /\{%-?\s*end(?:filter|apply|capture|set)\s*-?%\}/],
  [/\{%-?\s*block\s+\w*(?:title|description|class)\w*\s*-?%\}/, /\{%-?\s*endblock\b[^%]*%\}/],
  [/@verbatim\b/, /@endverbatim\b/],
  [/@php\b(?!\s*\()/, /@endphp\b/],
  [/\{\{\{\{/, /\{\{\{\{\/.*?\}\}\}\}/],
  [/\{\{!?--/, /--\}\}/],
  [/\{\{-? ?\/\*/, /\*\/ ?-?\}\}/],
  [/\{\{!/, /\}\}/],
  [/\{#/, /#\}/],
  [/\{!!/, /!!\}/],
  [/\{(?=[{%])|\$\{/, "brace"],
  [/(?<!\w)@\w+ ?\(/, "brace"],
  [/<#--/, /-->/],
  [/<\/?[#@]/, /(?<!-)>(?![^(<]*\))/],
  [/<%/, /%>/],
  [/<\?/, /\?>/],
];

const PRINTS_NOTHING = /^(?:\{[%#]|<%[^=-]|<\/?#|\{\{-?\s*(?:(?:if|else|end|range)\b|[#/!]))/;
const BRACKET_OR_STRING = /"(?:\\[^]|[^"\\])*"|'(?:\\.|[^'\\\n])*'|`[^`]*`|[{}()]/g;

/** A tag that is never closed takes the rest of the text. */
export function tagsIn(text: string, tags: Tags): Span[] {
  const spans: Span[] = [];
  if (tags.length === 0) return spans;
  const anyOpening = new RegExp(tags.map(([opening]) => `(${opening.source})`).join("|"), "g");
  for (let match = anyOpening.exec(text); match; match = anyOpening.exec(text)) {
    const closing = tags[match.slice(1).findIndex(Boolean)]?.[1] ?? "brace";
    const from = anyOpening.lastIndex;
    anyOpening.lastIndex = closing === "brace" ? afterBracket(text, from - 1) : afterMatch(text, from, closing);
    spans.push({ start: match.index, end: anyOpening.lastIndex });
  }
  return spans;
}

/** The text with a plain word in place of each tag that prints, and blanks in place of the others. */
export function withoutTags(text: string, spans: readonly Span[]): string {
  let plain = "";
  for (const { start, end } of spans) {
    const standIn = PRINTS_NOTHING.test(text.slice(start, end)) ? "" : "_";
    plain += text.slice(plain.length, start) + standIn.padEnd(end - start);
  }
  return plain + text.slice(plain.length);
}

function afterMatch(text: string, from: number, pattern: RegExp): number {
  const match = pattern.exec(text.slice(from));
  return match ? from + match.index + match[0].length : text.length;
}

function afterBracket(text: string, opening: number): number {
  const pair = text[opening] === "(" ? "()" : "{}";
  let depth = 0;
  for (const { 0: token, index } of text.slice(opening).matchAll(BRACKET_OR_STRING)) {
    if (token === pair[0]) depth += 1;
    else if (token === pair[1] && --depth === 0) return opening + index + 1;
  }
  return text.length;
}
