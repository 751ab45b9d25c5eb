import { Document } from "../../core/document";
import { lastLineOfComment, lineAfterComments, lineMarkOf } from "../../findings/commentLines";
import { lastJoinedLine } from "../../findings/joinedLines";
import { type Placement, suppressionComment } from "../../findings/suppressionComment";
import { silences, suppressionsIn } from "../../findings/suppressions";
import { type CommentStyle, type Insertion, insertLine, type TreeLender } from "../../languages/insertion";
import { stylesFor } from "./styles";

export interface CommentRequest {
  path: string;
  text: string;
  /** That of the text's language, where the path does not tell it. */
  extension?: string;
  rule: string;
  reason: string;
  /** Where the finding begins. */
  line: number;
  /** Where other findings of the rule begin, which must stay. */
  otherLines?: number[];
}

const MAX_LINES_ABOVE = 200;
/** Each costs a parse. */
const MAX_PLACES = 30;
/** Taking prose for a directive does no harm, so this is generous. */
const LIKE_DIRECTIVE =
  /disable|ignore|suppress|skip|allow|next[- ]?line|lint|noqa|nosec|nosem|nosonar|noinspection|pragma|lgtm|codeql|@ts-|\$Flow|__[A-Z_]+__|^\W*[\w-]+:\S|^\W*(?:type|fmt|pyre-fixme|renovate)\b/i;
/** These hold for the line below even when they follow code. */
const ABOUT_NEXT_LINE = /\b(?:disable|ignore)[-: ]next|\bnext-line\b|@ts-(?:expect-error|ignore)\b/i;
/** A `#!` line, a format's signature, or a notebook's `%%time`. */
const MUST_STAY_FIRST = /^(?:#[!%]|#cloud-|## template:|%%|<\?xml\b)/;

const REFUSALS = {
  unknown: "Assay cannot check a comment in this kind of file.",
  unreadable: "Assay cannot parse this file, and so cannot check that a comment leaves the code as it is.",
  changed: "A comment here could change what the code does.",
  tooWide: "A comment above this statement would silence another finding too.",
};

/** The nearest place above a finding at which a comment silences it and leaves the code as it is. */
export async function placeComment(request: CommentRequest, withTree: TreeLender): Promise<Placement> {
  const { path, text, extension, rule, reason, line, otherLines = [] } = request;
  const document = new Document(path, text, { extension });
  const styles = stylesFor(document);
  if (styles.length === 0) return { refusal: REFUSALS.unknown };
  let refusal = REFUSALS.changed;
  for (const place of placesFor(document, line)) {
    for (const style of styles) {
      const comment = indentation(document, place, style) + suppressionComment(style.marks, rule, reason);
      const insertion = insertLine(document, place, comment, withTree);
      const isSilenced = silencedBy(insertion, rule);
      if (!isSilenced(line)) continue;
      const effect = await style.check(insertion);
      if (effect === "unreadable") refusal = REFUSALS.unreadable;
      if (effect !== "same") continue;
      const takesAnother = otherLines.some((other) => other !== line && isSilenced(other));
      return takesAnother ? { refusal: REFUSALS.tooWide } : { line: place, comment };
    }
  }
  return { refusal };
}

/** The finding's own line, and then those that it continues. Another tool's directive stays next to its code. */
function placesFor(document: Document, line: number): number[] {
  const reachesFinding = (start: number) => lastJoinedLine(document, lineAfterComments(document, start)) >= line;
  const isBoundToNext = (text: string) => text.trimEnd().endsWith("\\") || ABOUT_NEXT_LINE.test(text);
  const isFree = (place: number) =>
    place === 1 ? !MUST_STAY_FIRST.test(document.text) : !isBoundToNext(document.lineText(place - 1));
  const places = linesUpFrom(line)
    .filter(reachesFinding)
    .flatMap((start) => [...directivesAbove(document, start), start]);
  return [...new Set(places)].filter(isFree).slice(0, MAX_PLACES);
}

/** Where directives begin among the comments directly above a line, the topmost first. */
function directivesAbove(document: Document, line: number): number[] {
  const directives: number[] = [];
  let top = line;
  for (const start of linesUpFrom(line - 1)) {
    const mark = /^\s*#/.test(document.lineText(start)) ? lineMarkOf(document.lineText(start)) : undefined;
    if (lastLineOfComment(document, start, mark) !== top - 1) continue;
    const comment = document.text.slice(document.lineStart(start), document.lineStart(top));
    if (LIKE_DIRECTIVE.test(comment)) directives.unshift(start);
    top = start;
  }
  return directives;
}

function linesUpFrom(line: number): number[] {
  return Array.from({ length: Math.min(line, MAX_LINES_ABOVE) }, (_, distance) => line - distance);
}

function indentation(document: Document, line: number, { isFlushLeft }: CommentStyle): string {
  return isFlushLeft ? "" : (/^[ \t]*/.exec(document.lineText(line))?.[0] ?? "");
}

/** Asks the code that honours comments, of a finding that began on a line of the text as it was. */
function silencedBy({ after, start }: Insertion, rule: string): (line: number) => boolean {
  const place = after.lineAt(start);
  const [ours, ...fromReason] = suppressionsIn(after).filter(({ line }) => line === place);
  return (line) => {
    const offset = after.lineStart(line < place ? line : line + 1);
    return (
      ours !== undefined && fromReason.length === 0 && silences(ours, { rule, location: after.locate(offset, offset) })
    );
  };
}
