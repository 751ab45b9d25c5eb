// Secrets that are known by their text, whatever form they have where they stand.
import type { Span } from "../document";
import { looksRandom, mixesLettersAndDigits } from "./looks";

export interface KnownSecret {
  value: string;
  /** An ordinary word is hidden only where it is all of a `string`, or a whole `word`. */
  hiddenAs: "anyText" | "word" | "string";
  /** The one file in which it is hidden, if not in all. */
  path?: string;
}

const MIN_LENGTH = 3;
const MIN_DISTINCTIVE_LENGTH = 8;
const IS_EDGE: Record<KnownSecret["hiddenAs"], RegExp> = { anyText: /^/, word: /^\W?$/, string: /["'`]/ };

/** A key such as "test" must not hide that word throughout a project, so an ordinary one stays with its `path`. */
export function knownKey(value: string, path?: string): KnownSecret {
  return isDistinctive(value) ? { value, hiddenAs: "anyText" } : { value, hiddenAs: "string", path };
}

/** What something else has called a secret, in so many words. */
export function knownText(value: string): KnownSecret {
  return { value, hiddenAs: value.length < MIN_DISTINCTIVE_LENGTH ? "word" : "anyText" };
}

/** It would not stand in a text by chance. */
export function isDistinctive(value: string): boolean {
  return looksRandom(value) || (value.length >= MIN_DISTINCTIVE_LENGTH && mixesLettersAndDigits(value));
}

export function placesOfKnown(text: string, path: string, known: readonly KnownSecret[]): Span[] {
  const places: Span[] = [];
  for (const { value, hiddenAs, path: home = path } of known) {
    if (home !== path || value.length < MIN_LENGTH) continue;
    for (let start = text.indexOf(value); start >= 0; start = text.indexOf(value, start + value.length)) {
      const end = start + value.length;
      if ([start - 1, end].every((edge) => IS_EDGE[hiddenAs].test(text.charAt(edge)))) places.push({ start, end });
    }
  }
  return places;
}
