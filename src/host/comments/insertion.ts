import type { Document, Span } from "../../core/document";

/** A text before and after one line was put into it. The span is that line in `after`, with its line break. */
export interface Insertion extends Span {
  before: Document;
  after: Document;
}

/** `unreadable`: the text had errors already, so nothing can be said. */
export type Verdict = "same" | "changed" | "unreadable";

/** Says whether the new line is a comment, and the code otherwise what it was. */
export type Check = (insertion: Insertion) => Verdict | Promise<Verdict>;

export function insertLine(before: Document, line: number, text: string): Insertion {
  const start = before.lineStart(line);
  const after = before.withText(`${before.text.slice(0, start)}${text}\n${before.text.slice(start)}`);
  return { before, after, start, end: start + text.length + 1 };
}

export function sameIf(holds: boolean): Verdict {
  return holds ? "same" : "changed";
}

export function allOf(...checks: Check[]): Check {
  return async (insertion) => {
    for (const check of checks) {
      const verdict = await check(insertion);
      if (verdict !== "same") return verdict;
    }
    return "same";
  };
}
