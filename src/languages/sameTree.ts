// Parses before and after. A grammar lets a comment stand in more places than its language does, so the place counts too.
import type { Node } from "@vscode/tree-sitter-wasm";
import type { Document } from "../core/document";
import { type InsertionCheck, sameIf } from "./insertion";

interface TreeOptions {
  /** What the grammar is given: a document's code, at the same offsets. */
  codeOf?(document: Document): string;
  /** Whether the language takes a comment where the grammar did. */
  allows?(comment: Node): boolean;
  /** The type of node that holds code like any other, although it lies in a string. */
  codeInString?: string;
  /** The type of node that a comment has to be wrapped in, in some places. */
  wrapper?: string;
}

const LITERAL = /(?<!concatenated_)string|heredoc|nowdoc|regex|symbol|shell_command/;
/** An error that holds one of these may have turned the text around it inside out. */
const MAY_OPEN_LITERAL = /["'`/<%\n]/;

export function sameTree(
  grammar: string,
  { codeOf = ({ text }) => text, allows, codeInString, wrapper }: TreeOptions = {},
): InsertionCheck {
  let original: { shape: string | undefined } | undefined;
  return async ({ before, after, start, end, withTree }) => {
    original ??= await withTree(grammar, codeOf(before), (root, code) => ({
      shape: hasSeriousError(root) ? undefined : shapeOf(root, code),
    }));
    const { shape } = original;
    if (shape === undefined) return "unreadable";
    return withTree(grammar, codeOf(after), (root, code) => {
      const line = after.text.slice(start, end);
      const comment = commentAt(root, start + line.search(/\S/), start + line.trimEnd().length, wrapper);
      const canStand = comment && !isInLiteral(comment, codeInString) && (allows?.(comment) ?? true);
      return sameIf(canStand === true && shapeOf(root, code, comment) === shape);
    });
  };
}

export function ancestorsOf({ parent }: Node): Node[] {
  return parent ? [parent, ...ancestorsOf(parent)] : [];
}

/** The comment that fills a span, with its wrapper. */
function commentAt(root: Node, start: number, end: number, wrapper?: string): Node | undefined {
  const smallest = root.descendantForIndex(start, end);
  const isWrapped = smallest?.namedChildCount === 1 && smallest.type === wrapper;
  const isComment = (isWrapped ? smallest.firstNamedChild : smallest)?.type.endsWith("comment");
  return isComment && smallest?.startIndex === start && smallest.text.trimEnd().length === end - start
    ? smallest
    : undefined;
}

function isInLiteral(comment: Node, codeInString?: string): boolean {
  const types = ancestorsOf(comment).map(({ type }) => type);
  const nearest = types.find((type) => LITERAL.test(type) || type === codeInString);
  return types.includes("ERROR") || (nearest !== undefined && nearest !== codeInString);
}

/** Syntax that is newer than the grammar leaves small errors, around which the tree is whole. */
function hasSeriousError(node: Node): boolean {
  if (node.isMissing) return MAY_OPEN_LITERAL.test(node.type) || LITERAL.test(node.type);
  if (node.isError) return MAY_OPEN_LITERAL.test(node.text);
  return node.hasError && node.children.some((child) => child && hasSeriousError(child));
}

/** Every node and all text but one comment. Blanks between nodes are left out: none can be new within a literal. */
function shapeOf(root: Node, code: string, leftOut?: Node): string {
  const pieces: string[] = [];
  const leftOutId = leftOut?.id;
  let offset = 0;
  const readTo = (end: number) => {
    const text = code.slice(offset, end).trim();
    if (text) pieces.push(text);
    offset = Math.max(offset, end);
  };
  const visit = (node: Node) => {
    readTo(node.startIndex);
    if (node.id === leftOutId) return void (offset = node.endIndex);
    // A comment may close a block early or late, and so belongs to no node.
    const children = node.type.endsWith("comment") ? [] : node.children;
    const isBracketed = children.length > 0;
    if (isBracketed) pieces.push(`(${node.type}`);
    for (const child of children) if (child) visit(child);
    readTo(node.endIndex);
    if (isBracketed) pieces.push(")");
  };
  visit(root);
  readTo(code.length);
  return pieces.join("\0");
}
