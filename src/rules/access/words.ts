// Code that decides on access is read by the words in its names, whatever their case and punctuation.

const known = new Map<string, string>();
const MAX_KNOWN = 50_000;

/** `isLoggedIn`, `@is_logged_in?` and `IS-LOGGED-IN` all give `is_logged_in`. */
export function wordsOf(name: string): string {
  let words = known.get(name);
  if (words === undefined) {
    if (known.size >= MAX_KNOWN) known.clear();
    const spaced = name.slice(0, 200).replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, "_");
    known.set(name, (words = (spaced.toLowerCase().match(/[a-z\d]+/g) ?? []).join("_")));
  }
  return words;
}

export type NameTest = (name: string) => boolean;

/** Each pattern is a regular expression for all of a name's words. */
export function nameIs(...patterns: string[]): NameTest {
  const regex = new RegExp(`^(?:${patterns.join("|")})$`);
  return (name) => regex.test(wordsOf(name));
}

/** Each pattern is a regular expression for some words in a row. */
export function nameHas(...patterns: string[]): NameTest {
  const regex = new RegExp(`(?:^|_)(?:${patterns.join("|")})(?:_|$)`);
  return (name) => regex.test(wordsOf(name));
}

export function nameStartsWith(...patterns: string[]): NameTest {
  return nameIs(`(?:${patterns.join("|")})(?:_.*)?`);
}
