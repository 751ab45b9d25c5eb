import type { Span } from "../../core/document";
import type { Markdown } from "./markdown";
import { blank, matchesIn } from "./spans";

/** A titled stretch of the body. Its span is that of the title. */
export interface BodySection extends Span {
  kind: "heading" | "tag" | "label";
  /** In lower case, without numbering, emphasis or symbols. */
  title: string;
  content: Span;
  isEmpty: boolean;
}

const OPENING_TAG = /^[ \t]*<(?<name>[a-z][\w-]{2,40})(?: [^<>\n]{0,200})?(?<!\/)>/gim;
const LABEL =
  /^[ \t]*(?:(?:[-*+]|\d+\.) +)?(?:\*\*(?<bold>[^*\n]{3,50})(?::\*\*|\*\*:|\*\*$)|(?<bare>[A-Z][\w -]{2,30}):(?=\s))/gm;
const MAX_TAGS = 500;

/** Authors title the parts of a text with headings, with tags such as `<output>`, or with labels such as `Output:`. */
export function sectionsOf({ body, prose, headings, comments }: Markdown): BodySection[] {
  const text = blank(blank(body, comments), headings);
  const section = (kind: BodySection["kind"], title: string, { start, end }: Span, contentEnd: number): BodySection => {
    const isEmpty = !/[\p{L}\d]/u.test(text.slice(end, contentEnd));
    return { kind, title: plainTitle(title), start, end, content: { start: end, end: contentEnd }, isEmpty };
  };

  const headed = headings.map((heading, index) => {
    // A new top-level title straight under a heading starts a template that belongs to that heading.
    let next = index + (headings[index + 1]?.level === 1 && heading.level > 1 ? 2 : 1);
    if (next > index + 1 && text.slice(heading.end, headings[index + 1]?.start).trim()) next = index + 1;
    while ((headings[next]?.level ?? 0) > heading.level) next += 1;
    return section("heading", heading.title, heading, headings[next]?.start ?? body.length);
  });
  const tagged = matchesIn(prose, OPENING_TAG)
    .slice(0, MAX_TAGS)
    .flatMap((tag) => {
      const closing = prose.indexOf(`</${tag.groups.name}>`, tag.end);
      return closing < 0 ? [] : [section("tag", tag.groups.name ?? "", tag, closing)];
    });
  const labels = matchesIn(prose, LABEL);
  const labelled = labels.map((label, index) => {
    const { bold, bare } = label.groups;
    return section("label", bold ?? bare ?? "", label, labels[index + 2]?.start ?? body.length);
  });
  return [...headed, ...tagged, ...labelled].sort((a, b) => a.start - b.start);
}

export function plainTitle(title: string): string {
  return title
    .toLowerCase()
    .replace(/[^\p{L}\d'’]+/gu, " ")
    .replace(/^ ?(?:(?:step|phase) )?(?:\d+ )*/, "")
    .trim();
}
