import type { Span } from "../document";
import type { Syntax } from "./files";

export interface Secret extends Span {
  /** What it is, in words that hold nothing of the secret. */
  kind: string;
  /** It has the form of a real service's credential, rather than just a telling name. */
  hasKnownFormat: boolean;
  /** The name that it is assigned to or compared with. */
  name?: string;
  /** Its name or place only hints at a secret, and it was taken for its looks. */
  isGuess?: boolean;
  isCompared?: boolean;
  /** For the password in an address. */
  login?: { isLocal: boolean; isRandom: boolean };
}

/** A text in which secrets are looked for. */
export interface SearchedText {
  text: string;
  path: string;
  syntax: Syntax;
}

export function passwordAt(span: Span, details?: Partial<Secret>): Secret {
  return { start: span.start, end: span.end, kind: "password or key", hasKnownFormat: false, ...details };
}
