// The SQL that SQLite, PostgreSQL and MySQL all split into the same tokens. Anything else is refused.
import { refuse } from "../refusal";

/** Stands for a pasted value in the query's text. */
export const HOLE = "\uE000";

export interface Token {
  /** In capitals, unless it is in quotes. */
  text: string;
  /** As it is written, with the space before it. */
  source: string;
}

const TEXT = /'(?:[^'\\]|'')*'/;
const QUOTED_NAME = /"[^"\\]*"|`[^`\\]*`/;
const WORD = new RegExp(`[\\w${HOLE}]+`);
const COMMENT = /--|\/\*/;
const SYMBOL = /->>?|[<>!=]+|::|[(),.;*+\-/%|]/;
const TOKEN = new RegExp(
  `\\s*(?!${COMMENT.source})(${[TEXT, QUOTED_NAME, WORD, SYMBOL].map(({ source }) => source).join("|")})`,
  "gy",
);

export function tokensOf(sql: string): Token[] {
  const tokens = Array.from(sql.matchAll(TOKEN), ([source, text = ""]) => ({
    source,
    text: /^['"`]/.test(text) ? text : text.toUpperCase(),
  }));
  const rest = sql.slice(tokens.reduce((length, { source }) => length + source.length, 0));
  if (rest.trim()) refuse("the query has parameters, comments or syntax of one database only");
  return tokens;
}
