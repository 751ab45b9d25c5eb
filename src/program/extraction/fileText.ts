import type { Document, Span } from "../../core/document";

/** `export const`, `type`, or the `@` of a decorator, which the intermediate form leaves out of a span. */
const LEADING_WORDS = /[\w@][\w \t]*$/;
const MAX_LEADING_LENGTH = 60;

/** Finds in a file's text what the intermediate form does not keep. */
export class FileText {
  constructor(
    private readonly document: Document,
    private readonly lineComment: RegExp,
  ) {}

  of({ start, end }: Span): string {
    return this.document.text.slice(start, end);
  }

  /** The span that covers all the parts of a definition and the comments above it, and that of its signature. */
  placeOf(parts: readonly Span[], header: Span): Span & { signature: Span } {
    const first = Math.min(header.start, ...parts.map(({ start }) => start));
    const end = Math.min(Math.max(...parts.map(({ end }) => end)), this.document.text.length);
    const before = { start: Math.max(this.codeStart(first), first - MAX_LEADING_LENGTH), end: first };
    const start = first - (LEADING_WORDS.exec(this.of(before))?.[0].length ?? 0);
    const signature = { start: Math.max(start, this.codeStart(header.start)), end: Math.min(header.end, end) };
    return { start: this.withComments(start), end, signature };
  }

  /** The start of the comments that stand directly above the code. */
  withComments(offset: number): number {
    const { document } = this;
    let start = offset;
    while (start === this.codeStart(start) && document.lineAt(start) > 1) {
      const above = document.lineAt(start) - 1;
      const text = document.lineText(above).trim();
      const end = document.lineEnd(above);
      const opening = this.lineComment.test(text)
        ? this.codeStart(end)
        : text.endsWith("*/")
          ? document.text.lastIndexOf("/*", end)
          : -1;
      if (opening < 0 || opening !== this.codeStart(opening)) break;
      start = opening;
    }
    return start;
  }

  /** Where the line of the offset starts, after its indentation. */
  private codeStart(offset: number): number {
    const { text } = this.document;
    let start = this.document.lineStart(this.document.lineAt(offset));
    while (start < offset && (text[start] === " " || text[start] === "\t")) start += 1;
    return start;
  }
}
