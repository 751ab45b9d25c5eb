import type { Span } from "../../core/document";

export interface Match extends Span {
  text: string;
  groups: Record<string, string | undefined>;
}

const MAX_SENTENCE_REACH = 300;

/** Builds a global, case-blind pattern from a template. Line breaks and the indentation after them are left out. */
export function words(template: TemplateStringsArray, ...parts: string[]): RegExp {
  return new RegExp(phrase(template, ...parts), "gim");
}

/** A piece of a pattern, written as for `words`. */
export function phrase(template: TemplateStringsArray, ...parts: string[]): string {
  return String.raw(template, ...parts).replace(/\n\s*/g, "");
}

export function matchesIn(text: string, pattern: RegExp): Match[] {
  return Array.from(text.matchAll(pattern), (match) => ({
    start: match.index,
    end: match.index + match[0].length,
    text: match[0],
    groups: match.groups ?? {},
  }));
}

/** Unlike `test`, this keeps no state in a global pattern. */
export function says(text: string, pattern: RegExp): boolean {
  return text.search(pattern) >= 0;
}

/** Puts spaces in place of the spans, which are in order. Line breaks and all offsets stay. */
export function blank(text: string, spans: readonly Span[]): string {
  let result = "";
  for (const { start, end } of spans) {
    result += text.slice(result.length, start);
    result += text.slice(result.length, end).replace(/[^\n]+/g, (run) => " ".repeat(run.length));
  }
  return result + text.slice(result.length);
}

export function sentenceAround(text: string, { start, end }: Span): Span & { before: string; text: string } {
  const reachBack = text.slice(Math.max(0, start - MAX_SENTENCE_REACH), start);
  const before = (reachBack.split(/\n|(?<!e\.g|i\.e|\d)[.!?] /).at(-1) ?? "").trimStart();
  const [after = ""] = text.slice(end, end + MAX_SENTENCE_REACH).split(/\n|(?<=[.!?])(?<!e\.g\.|i\.e\.)\s/, 1);
  const span = { start: start - before.length, end: end + after.trimEnd().length };
  return { ...span, before, text: text.slice(span.start, span.end) };
}

export function overlaps(a: Span, b: Span): boolean {
  return a.start < b.end && b.start < a.end;
}

export function countWords(text: string): number {
  return text.match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|[\p{L}\d]\S{0,40}/gu)?.length ?? 0;
}

export function firstOfEach<Item>(items: readonly Item[], keyOf: (item: Item) => unknown): Item[] {
  const seen = new Set<unknown>();
  return items.filter((item) => !seen.has(keyOf(item)) && seen.add(keyOf(item)));
}
