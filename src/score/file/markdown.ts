import MarkdownIt from "markdown-it";
import type { Document, Span } from "../../core/document";
import { blank, matchesIn } from "./spans";

export interface Fence extends Span {
  language: string;
  isClosed: boolean;
}

export interface Heading extends Span {
  title: string;
  level: number;
}

export interface Link extends Span {
  target: string;
}

export interface ListItem extends Span {
  /** For an item of a numbered list. */
  number?: string;
  isNested: boolean;
}

/** A document's body. Every span and text here has the document's own offsets. */
export interface Markdown {
  /** Everything after the front matter. */
  body: string;
  /** The body with code blocks and comments blanked, and each wrapped sentence on one line. */
  prose: string;
  /** The prose with inline code and quotations blanked too: what the author says, rather than mentions. */
  ownWords: string;
  headings: Heading[];
  paragraphs: Span[];
  listItems: ListItem[];
  fences: Fence[];
  codeSpans: Span[];
  comments: Span[];
  links: Link[];
}

// Prompts wrap Markdown in tags and indent it freely, so neither may turn it into HTML or code.
const newParser = () => new MarkdownIt({ html: false }).disable("code");
const blockParser = newParser().disable("inline");
const inlineParser = Object.assign(newParser(), { normalizeLink: (url: string) => url, validateLink: () => true });

const CODE_SPAN = /(?<!`)(`{1,3})(?!`)[^\n]{1,500}?(?<!`)\1(?!`)/g;
const COMMENT = /<!--(?:(?!<!--)[^])*?-->|^\[(?:\/\/|comment|_)\]: *(?:#|<>) .*/gm;
const QUOTATION = /"[^"\n]{1,300}"|“[^”\n]{1,300}”|(?<!\w)'[^'\n]{1,200}'(?!\w)/g;
const WRAPPED_LINE = /(?<=[\w,;)`"'])\n(?= *[a-z(`"])/g;

export function readMarkdown(document: Document, frontMatter?: Span): Markdown {
  const body = unwrapped(blank(document.text, frontMatter ? [frontMatter] : []));
  const references = {};
  const { inlines, ...blocks } = readBlocks(document, body, references);
  const unfenced = blank(body, blocks.fences);
  const codeSpans = matchesIn(unfenced, CODE_SPAN);
  const comments = matchesIn(blank(unfenced, codeSpans), COMMENT);
  const visible = blank(unfenced, comments);
  const prose = visible.replace(WRAPPED_LINE, (lineBreak, offset: number) =>
    document.lineText(document.lineAt(offset)).startsWith("#") ? lineBreak : " ",
  );
  const withoutCode = blank(prose, codeSpans);
  return {
    ...blocks,
    body,
    prose,
    ownWords: blank(withoutCode, matchesIn(withoutCode, QUOTATION)),
    headings: blocks.headings.filter(({ start, end }) => visible.slice(start, end).trim()),
    codeSpans,
    comments,
    links: inlines.flatMap((inline) => linksIn(visible, inline, references)),
  };
}

/** A text pasted from a chat often keeps the long fence that it came in. Its reader still takes it as instructions. */
function unwrapped(body: string): string {
  const [start, end] = [body.search(/\S/), body.trimEnd().length];
  const [opening, marker = ""] = /^(`{4,})\w*(?=\n)/.exec(body.slice(start, start + 40)) ?? [];
  const closing = body.indexOf(`\n${marker}`, start);
  if (!opening || closing + 1 + marker.length !== end) return body;
  return blank(body, [
    { start, end: start + opening.length },
    { start: closing, end },
  ]);
}

type Inline = Span & { content: string };

function readBlocks(document: Document, body: string, references: object) {
  const headings: Heading[] = [];
  const paragraphs: Span[] = [];
  const listItems: ListItem[] = [];
  const fences: Fence[] = [];
  const inlines: Inline[] = [];
  const tokens = blockParser.parse(body, references);
  let span: Span = { start: 0, end: 0 };
  for (const [index, { type, map, info, tag, level, content, markup }] of tokens.entries()) {
    // A table's cells have no lines of their own, and take those of their row.
    if (map) span = { start: document.lineStart(map[0] + 1), end: document.lineEnd(map[1]) };
    if (type === "paragraph_open") paragraphs.push(span);
    else if (type === "list_item_open") listItems.push({ ...span, number: info || undefined, isNested: level > 1 });
    else if (type === "inline" && content.includes("]")) inlines.push({ ...span, content });
    else if (type === "heading_open") {
      const title = tokens[index + 1]?.content ?? "";
      // A paragraph with a rule straight under it is a heading only by accident.
      if (markup.startsWith("#") || /^[^\n<]{1,60}$/.test(title))
        headings.push({ ...span, title, level: +tag.slice(1) });
    } else if (type === "fence") {
      const isClosed = level > 0 || body.slice(span.start, span.end).trimEnd().slice(markup.length).endsWith(markup);
      fences.push({ ...span, language: info.trim().split(/\s/, 1).join().toLowerCase(), isClosed });
    }
  }
  return { headings, paragraphs, listItems, fences, inlines };
}

/** The parser gives no columns, so each target is looked up in its block, or else among the link definitions. */
function linksIn(visible: string, inline: Inline, references: object): Link[] {
  const block = visible.slice(inline.start, inline.end);
  const tokens = inlineParser.parseInline(inline.content, references)[0]?.children ?? [];
  let searched = 0;
  return tokens.flatMap((token) => {
    const target = token.attrGet("href") ?? token.attrGet("src");
    if (!target) return [];
    const prefix = ["](", "](<"].find((opening) => block.includes(opening + target, searched));
    if (prefix) searched = block.indexOf(prefix + target, searched) + prefix.length;
    const start = prefix ? inline.start + searched : visible.indexOf(`]: ${target}`) + "]: ".length;
    return visible.startsWith(target, start) ? [{ target, start, end: start + target.length }] : [];
  });
}
