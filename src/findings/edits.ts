import type { Document, Span } from "../core/document";
import { withoutComments, withoutLayout } from "./fingerprint";
import type { ChangeSet } from "../workspace/git/changes";
import { type Hunk, touches } from "../workspace/git/hunks";
import type { LineRange } from "../workspace/target";

/** A hunk that did more than move or reformat code. */
export interface Edit extends Hunk {
  beforeDocument?: Document;
  /** The lines of `after` that stood nowhere before. */
  newLines: number[];
  /** It removed code that stands nowhere now. */
  hasRemoved: boolean;
}

export function editsOf({ files, deleted }: ChangeSet): Map<string, Edit[]> {
  const hunks = files.flatMap(({ before, after, hunks }) =>
    hunks.map((hunk) => ({ hunk, before, after, gone: codeOf(before, hunk.before), come: codeOf(after, hunk.after) })),
  );
  const gone = new Set([
    ...hunks.flatMap(({ gone }) => gone),
    ...deleted.flatMap((document) => codeOf(document, { first: 1, last: document.lineCount })),
  ]);
  const come = new Set(hunks.flatMap(({ come }) => come));

  const edits = new Map<string, Edit[]>();
  for (const { hunk, before, after, ...lines } of hunks) {
    if (lines.gone.join("") === lines.come.join("")) continue;
    const newLines = lines.come.flatMap((code, index) => (code && !gone.has(code) ? [hunk.after.first + index] : []));
    const hasRemoved = lines.gone.some((code) => code && !come.has(code));
    if (newLines.length === 0 && !hasRemoved) continue;
    edits.set(after.path, [
      ...(edits.get(after.path) ?? []),
      { ...hunk, beforeDocument: before, newLines, hasRemoved },
    ]);
  }
  return edits;
}

/** By path, all that the hunks wrote. */
export function writtenSpans({ files }: ChangeSet): Map<string, Span[]> {
  const spansIn = ({ after, hunks }: ChangeSet["files"][number]) =>
    hunks.map((hunk) => ({ start: after.lineStart(hunk.after.first), end: after.lineStart(hunk.after.last + 1) }));
  return new Map(files.map((file) => [file.after.path, spansIn(file)]));
}

export function addsTo(edit: Edit, { first, last }: LineRange): boolean {
  return edit.newLines.some((line) => first <= line && line <= last);
}

export function removesFrom(edit: Edit, lines: LineRange): boolean {
  return edit.hasRemoved && touches(edit, lines);
}

/** Each line without its comments and layout. */
function codeOf(document: Document | undefined, { first, last }: LineRange): string[] {
  const lines = Array.from({ length: last - first + 1 }, (_, index) => document?.lineText(first + index) ?? "");
  return lines.map((line) => withoutLayout(withoutComments(` ${line}`)).replace(/^[{}[\]]+$/, ""));
}
