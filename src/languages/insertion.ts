// A comment is put into a text only where a check shows that the code stays what it was.
import type { Node } from "@vscode/tree-sitter-wasm";
import type { Document, Span } from "../core/document";
import type { Marks } from "../findings/suppressionComment";

export interface CommentStyle {
  marks: Marks;
  check: InsertionCheck;
  /** Blanks before the comment would be printed, or would make it a command. */
  isFlushLeft?: boolean;
}

/** Lends `read` the whole tree of some code, with its comments and punctuation. */
export type TreeLender = <Result>(
  grammar: string,
  code: string,
  read: (root: Node, code: string) => Result,
) => Promise<Result>;

/** A text before and after one line was put into it. The span is that line in `after`, with its line break. */
export interface Insertion extends Span {
  before: Document;
  after: Document;
  withTree: TreeLender;
}

/** `unreadable`: the text had errors already, so nothing can be said. */
export type InsertionEffect = "same" | "changed" | "unreadable";

/** Says whether the new line is a comment, and the code otherwise what it was. */
export type InsertionCheck = (insertion: Insertion) => InsertionEffect | Promise<InsertionEffect>;

export function insertLine(before: Document, line: number, text: string, withTree: TreeLender): Insertion {
  const start = before.lineStart(line);
  const after = before.withText(`${before.text.slice(0, start)}${text}\n${before.text.slice(start)}`);
  return { before, after, start, end: start + text.length + 1, withTree };
}

export function sameIf(holds: boolean): InsertionEffect {
  return holds ? "same" : "changed";
}

export function allOf(...checks: InsertionCheck[]): InsertionCheck {
  return async (insertion) => {
    for (const check of checks) {
      const effect = await check(insertion);
      if (effect !== "same") return effect;
    }
    return "same";
  };
}

const ENCODING = /^[ \t\f]*#.*?coding[:=][ \t]*([-\w.]+)/;

/** For a language in which a comment names the file's encoding, if it stands on one of certain lines. */
export function sameEncoding(linesOf: (document: Document) => number[]): InsertionCheck {
  const encodingOf = (document: Document) =>
    linesOf(document).flatMap((line) => ENCODING.exec(document.lineText(line))?.[1] ?? [])[0];
  return ({ before, after }) => sameIf(encodingOf(before) === encodingOf(after));
}
