// Parses before and after. A grammar lets a comment stand in more places than its language does, so the place counts too.
import type { Node } from "@vscode/tree-sitter-wasm";
import type { Document } from "../../core/document";
import { parserFor, TooComplexError } from "../workers/parser";
import { type Check, sameIf } from "./insertion";

interface Options {
  /** What the grammar is given: a document's code, at the same offsets. */
  codeOf?(document: Document): string;
  /** Whether the language takes a comment where the grammar did. */
  allows?(comment: Node): boolean;
}

const LITERAL = /(?<!concatenated_)string|heredoc|nowdoc|regex|symbol|shell_command/;
/** An error that holds one of these may have turned the text around it inside out. */
const MAY_OPEN_LITERAL = /["'`/<%\n]/;

export function sameTree(grammar: string, { codeOf = ({ text }) => text, allows }: Options = {}): Check {
  let original: { shape: string | undefined } | undefined;
  return async ({ before, after, start, end }) => {
    original ??= await withTree(grammar, codeOf(before), (root, code) => ({
      shape: hasSeriousError(root) ? undefined : shapeOf(root, code),
    }));
    const { shape } = original;
    if (shape === undefined) return "unreadable";
    return withTree(grammar, codeOf(after), (root, code) => {
      const line = after.text.slice(start, end);
      const comment = commentAt(root, start + line.search(/\S/), start + line.trimEnd().length);
      const canStand = comment && !isInLiteral(comment) && (allows?.(comment) ?? true);
      return sameIf(canStand === true && shapeOf(root, code, comment) === shape);
    });
  };
}

export async function withTree<Result>(
  grammar: string,
  code: string,
  read: (root: Node, code: string) => Result,
): Promise<Result> {
  const tree = (await parserFor(grammar)).parse(code);
  if (!tree) throw new TooComplexError();
  try {
    return read(tree.rootNode, code);
  } finally {
    tree.delete();
  }
}

export function ancestorsOf({ parent }: Node): Node[] {
  return parent ? [parent, ...ancestorsOf(parent)] : [];
}

/** The comment that fills a span, with the braces that JSX puts around one. */
function commentAt(root: Node, start: number, end: number): Node | undefined {
  const smallest = root.descendantForIndex(start, end);
  const isBraced = smallest?.type === "jsx_expression" && smallest.namedChildCount === 1;
  const isComment = (isBraced ? smallest.firstNamedChild : smallest)?.type.endsWith("comment");
  return isComment && smallest?.startIndex === start && smallest.text.trimEnd().length === end - start
    ? smallest
    : undefined;
}

/** Only in JavaScript is what a string substitutes code like any other. */
function isInLiteral(comment: Node): boolean {
  const types = ancestorsOf(comment).map(({ type }) => type);
  const nearest = types.find((type) => LITERAL.test(type) || type === "template_substitution");
  return types.includes("ERROR") || (nearest !== undefined && nearest !== "template_substitution");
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
