// Patterns here run on hostile text. Each repetition must be bounded, or pass over text that no later try reads again.
import type { Span } from "../document";

export function anyOf(...alternatives: string[]): string {
  return `(?:${alternatives.join("|")})`;
}

/** A pattern for `matchAt`, blind to case. One that only looks behind tells what precedes a position. */
export function anchored(source: string): RegExp {
  return new RegExp(source, "iy");
}

export function matchAt(pattern: RegExp, text: string, position: number): string | undefined {
  pattern.lastIndex = position;
  return pattern.exec(text)?.[0];
}

export function isAt(pattern: RegExp, text: string, position: number): boolean {
  pattern.lastIndex = position;
  return pattern.test(text);
}

/** For a global pattern. `matchAll` would copy it first, which takes longer than searching a short text does. */
export function matchesOf(pattern: RegExp, text: string): RegExpExecArray[] {
  if (!pattern.global) throw new TypeError(`${String(pattern)} is not global.`);
  const matches: RegExpExecArray[] = [];
  pattern.lastIndex = 0;
  for (let match; (match = pattern.exec(text));) {
    matches.push(match);
    if (match[0] === "") pattern.lastIndex++;
  }
  return matches;
}

/** The group `value` of a match with indices, or else all of it. */
export function spanOfValue({ indices }: RegExpMatchArray): Span {
  const [start, end] = indices?.groups?.value ?? indices?.[0] ?? [0, 0];
  return { start, end };
}
