// Pages, components, their templates, and XML.
import { Parser } from "htmlparser2";
import { scriptBlocks } from "../../languages/javascript/scriptBlocks";
import type { Document } from "../../core/document";
import { beginsOwnLine } from "../../findings/joinedLines";
import { inScript } from "../../languages/javascript/comments";
import { allOf, type InsertionCheck, type Insertion, sameIf } from "../../languages/insertion";
import { SERVER_TAGS, type Tags, tagsIn, withoutTags } from "./templateTags";

interface OpenElement {
  name: string;
  attributes: Record<string, string>;
}

const PROBE = "<!---->";
const TAKES_TEXT_AS_WRITTEN = /^(?:pre|textarea|title|script|style|xmp|listing|plaintext)$/;
const KEEPS_BLANKS = /white-?space(?:-|:\s*)(?:pre|break-spaces)/;
const FRONT_MATTER = /^---\n[^]*?\n---\n/;
const EXTENDS = /\{%-?\s*extends\b|<#ftl\b/;
/** Jinja, Go and Handlebars then remove the blanks beside the tag, but none beyond a comment. */
const TRIMS_ABOVE = /^\s*(?:\{[{%][-~]|<%_)/;
const TRIMS_BELOW = /(?:[-~][%}]\}|_%>)\s*$/;
const TAKES_ONLY_BRANCHES = /(?:@switch\s*\(.*\)|<%[-\s]*(?:case\b.*?|switch\b.*?)-?%>)\s*$/;

/** The line is outside every tag, and among elements that collapse blanks. */
export function amongElements(tags: Tags): InsertionCheck {
  return ({ before: { text }, start }) => {
    const spans = tagsIn(text, tags);
    const isInTag = spans.some((span) => span.start < start && start < span.end);
    if (isInTag || start < (FRONT_MATTER.exec(text)?.[0].length ?? 0)) return "changed";
    return sameIf(elementsAround(withoutTags(text, spans), start, false)?.every(collapsesBlanks) ?? false);
  };
}

/** A template's comment adds at most blanks to the page, and only where there were some. */
export const inTemplate = allOf(({ before: { text }, start }) => {
  const [above, below] = [text.slice(0, start).trimEnd(), text.slice(start)];
  const lineAbove = above.slice(above.lastIndexOf("\n") + 1);
  const needsNoBlank = TRIMS_BELOW.test(lineAbove) || TRIMS_ABOVE.test(below) || TAKES_ONLY_BRANCHES.test(lineAbove);
  return sameIf(!needsNoBlank && !EXTENDS.test(below));
}, amongElements(SERVER_TAGS));

/** In a Vue file, what stands outside the `<template>` block is in another language, and so is a block with a `lang`. */
export const inVueTemplate: InsertionCheck = ({ before: { text }, start }) => {
  const [block] = elementsAround(text, start, false) ?? [];
  return sameIf(!block || (block.name === "template" && (block.attributes.lang ?? "html") === "html"));
};

export function inScriptBlock(grammar: string, tags: Tags = []): InsertionCheck {
  const scriptsOf = ({ text }: Document) => scriptBlocks(withoutTags(text, tagsIn(text, tags)), "");
  // Trimmed, the comment's line break would be gone, and the code after it part of the comment.
  const keepsLineBreak: InsertionCheck = ({ before, start }) => sameIf(!TRIMS_ABOVE.test(before.text.slice(start)));
  return allOf(keepsLineBreak, inScript(grammar, scriptsOf));
}

/** In XML, blanks are data wherever an element holds text. */
export const betweenXmlElements: InsertionCheck = ({ before: { text }, start }) => {
  const around = elementsAround(text, start, true);
  const [above, below] = [text.slice(0, start).trimEnd(), text.slice(start).trimStart()];
  const followsMarkup =
    above === "" || (/<[^<>]*>$|-->$/.test(above.slice(above.lastIndexOf("<"))) && !above.endsWith("]]>"));
  const isOnlyContent = below.startsWith("</") && /^<\w[^]*[^/]>$|^<\w>$/.test(above.slice(above.lastIndexOf("<")));
  const keepsBlanks = around?.some(({ attributes }) => attributes["xml:space"] === "preserve") ?? true;
  return sameIf(followsMarkup && /^<(?!!\[)/.test(below) && !isOnlyContent && !keepsBlanks);
};

/** Pug has no parser here: only a tag or an expression takes a comment, outside text blocks and preformatted elements. */
export function inPug({ before, start }: Insertion): ReturnType<InsertionCheck> {
  const isPlain = /^[ \t]*(?!(?:else|when|default|extends)\b)[\w.#!=+]/.test(before.lineText(before.lineAt(start)));
  const hasUnknownBlocks = /^[ \t]*(?:pre\b|textarea\b|-[ \t]*$|<|.*(?:[^\w)]|[:=].*)\.$)/m.test(
    before.text.slice(0, start),
  );
  return sameIf(isPlain && !hasUnknownBlocks && beginsOwnLine(before, start));
}

/** The open elements, outermost first. Nothing, where markup could not hold a comment. */
function elementsAround(markup: string, offset: number, xmlMode: boolean): OpenElement[] | undefined {
  const open: OpenElement[] = [];
  let around: OpenElement[] | undefined;
  const parser: Parser = new Parser(
    {
      onopentag: (name, attributes) => open.push({ name, attributes }),
      onclosetag: () => open.pop(),
      oncomment: () => (around = parser.startIndex === offset ? [...open] : undefined),
    },
    { xmlMode, recognizeSelfClosing: true, recognizeCDATA: true },
  );
  parser.write(markup.slice(0, offset) + PROBE);
  return around;
}

function collapsesBlanks({ name, attributes }: OpenElement): boolean {
  return !TAKES_TEXT_AS_WRITTEN.test(name) && !KEEPS_BLANKS.test(`${attributes.style} ${attributes.class}`);
}
