// Code that decides on access is read by the words in its names, whatever their case and punctuation.

const MAX_KNOWN = 20_000;

/** The same few names are asked about on every route. */
export function remembered<Answer>(answerFor: (name: string) => Answer): (name: string) => Answer {
  const known = new Map<string, Answer>();
  return (name) => {
    const answer = known.get(name);
    if (answer !== undefined || known.has(name)) return answer as Answer;
    if (known.size >= MAX_KNOWN) known.clear();
    const fresh = answerFor(name);
    known.set(name, fresh);
    return fresh;
  };
}

/** `isLoggedIn`, `@is_logged_in?` and `IS-LOGGED-IN` all give `is_logged_in`. */
export const wordsOf = remembered((name) => {
  const spaced = name.slice(0, 200).replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, "_");
  return (spaced.toLowerCase().match(/[a-z\d]+/g) ?? []).join("_");
});

export type NameTest = (name: string) => boolean;

/** Each pattern is a regular expression for all of a name's words. */
export function nameIs(...patterns: string[]): NameTest {
  const regex = new RegExp(`^(?:${patterns.join("|")})$`);
  return remembered((name) => regex.test(wordsOf(name)));
}

/** Each pattern is a regular expression for some words in a row. */
export function nameHas(...patterns: string[]): NameTest {
  const regex = new RegExp(`(?:^|_)(?:${patterns.join("|")})(?:_|$)`);
  return remembered((name) => regex.test(wordsOf(name)));
}

export function nameStartsWith(...patterns: string[]): NameTest {
  return nameIs(`(?:${patterns.join("|")})(?:_.*)?`);
}
