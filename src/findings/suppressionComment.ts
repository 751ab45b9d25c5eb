import { oneLine } from "../core/text";

export type Marks = readonly [opening: string, closing?: string];

/** The comment is a line of its own, to be inserted above `line`. */
export type Placement = { line: number; comment: string } | { refusal: string };

/** Between these characters a blank goes, so that a reason can neither end its comment nor be read as code. */
const ACTIVE_PAIRS = [
  /(?<=[-*#%?}])(?=[/>}])|(?<=-)(?=-)|(?<=\/)(?=\*)/, // The marks of comments.
  /(?<=<)(?=[%?#@/!a-z])|(?<=\{)(?=[{%#!])|(?<=[$#])(?=[{(])/, // Tags, which a template runs even in a comment.
  /(?<=\\)(?=u)/, // Java reads a Unicode escape anywhere.
  /(?<=\B@)(?=\w)/, // Pragmas, and Blade's directives.
];
const ACTIVE_PAIR = new RegExp(ACTIVE_PAIRS.map(({ source }) => source).join("|"), "gi");
const CONTINUES_LINE = /[\\\s]+$/;

export function suppressionComment([opening, closing]: Marks, rule: string, reason: string): string {
  const inert = oneLine(reason.replace(/\p{Cc}/gu, " ")).replace(ACTIVE_PAIR, " ");
  const text = `${opening} assay-ignore ${rule}: ${inert}`.replace(CONTINUES_LINE, "");
  return closing ? `${text} ${closing}` : text;
}
