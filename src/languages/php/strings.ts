// Building text. PHP pages put HTML and SQL together long before they send them, so that is marked here.
import type { Span } from "../../core/document";
import type { Expression } from "../ir";
import type { SyntaxNode } from "../syntax";
import { callGlobal, literal, template, unescape, unknown } from "../build";
import { textBefore } from "./knownText";
import type { PhpLowering } from "./scope";

interface Piece {
  at: Span;
  value: Expression;
}

const HTML =
  /<\/?(a|b|body|br|button|center|div|em|font|form|h[1-6]|html|i|iframe|img|input|label|li|option|p|pre|script|select|small|span|strong|table|td|textarea|th|tr|u|ul)(\s*\/?>|\s+[\w-]+\s*=)/i;
const STATEMENT = /^[\s(]*(select\s[^]*\sfrom\s|insert\s+(\w+\s+)?into\s|update\s+\S+\s+set\s|delete\s+from\s)/i;
/** Of the page before a printed value, this much is enough to tell where it stands. */
const MAX_CONTEXT_LENGTH = 200;
const STRINGS = new Set(["string", "encapsed_string", "heredoc", "nowdoc"]);

export function isText(node: SyntaxNode): boolean {
  return STRINGS.has(node.type) || (node.type === "binary_expression" && node.tokens.length === 0);
}

/** Takes a string, a command in backticks or a concatenation. */
export function text(lowering: PhpLowering, node: SyntaxNode): Expression {
  const pieces = isText(node) ? piecesOf(lowering, node) : node.children.flatMap((piece) => piecesOf(lowering, piece));
  const constant = pieces.map(({ value }) => constantOf(value) ?? "?").join("");
  if (pieces.every(({ value }) => constantOf(value) !== undefined)) return literal(constant);
  // A class's text is followed to where it is sent. A page may hand its own on through includes that cannot be.
  const isMarkup = HTML.test(constant) && !STATEMENT.test(constant) && !lowering.owner;
  const parts = isMarkup ? handedTo("<markup>", pieces, node, "") : pieces.map(({ value }) => value);
  const whole = template(node, parts);
  return STATEMENT.test(constant) ? callGlobal(node, "<query>", whole) : whole;
}

/** Prints piece by piece, so that a finding in a long page lies on its own line. */
export function echo(lowering: PhpLowering, statement: SyntaxNode, values: SyntaxNode[]): Expression {
  const pieces = values.flatMap((value) => piecesOf(lowering, value));
  const printed = handedTo("echo", pieces, statement, pageBefore(lowering, statement));
  return unknown(printed.filter(({ kind }) => kind !== "literal"));
}

/** Each piece that is no constant becomes an argument of the function, and knows the text before it. */
function handedTo(callee: string, pieces: Piece[], whole: SyntaxNode, start: string): Expression[] {
  let before = start;
  return pieces.map((piece) => {
    const known = constantOf(piece.value);
    const context = literal(before);
    before = (before + (known ?? "?")).slice(-MAX_CONTEXT_LENGTH);
    if (known !== undefined) return piece.value;
    return callGlobal(placeOf(piece, whole), callee, callGlobal(piece.at, "<placed>", context, piece.value));
  });
}

/** The markup of the same line, if the statement comes first in its PHP tag. */
function pageBefore({ root }: PhpLowering, { start }: SyntaxNode): string {
  const end = start - root.start;
  const before = root.text.slice(Math.max(0, end - MAX_CONTEXT_LENGTH), end);
  return /([^\n]*)<\?(?:=|php)\s*$/.exec(before)?.[1]?.replace(/<\?.*?\?>/g, "?") ?? "";
}

function placeOf(piece: Piece, whole: SyntaxNode): Span {
  return whole.text.includes("\n") ? piece.at : whole;
}

function constantOf(value: Expression): string | undefined {
  return value.kind === "literal" ? String(value.value ?? "") : undefined;
}

function piecesOf(lowering: PhpLowering, node: SyntaxNode): Piece[] {
  switch (node.type) {
    case "string_content":
    case "nowdoc_string":
      return [{ at: node, value: literal(node.text) }];
    case "escape_sequence":
      return [{ at: node, value: literal(unescape(node.text).replace("\\$", "$")) }];
    case "parenthesized_expression":
      return node.children.flatMap((inner) => piecesOf(lowering, inner));
    case "heredoc":
    case "nowdoc":
      return node.fields("value").flatMap((body) => piecesOf(lowering, body));
    case "heredoc_body":
    case "nowdoc_body":
      // The grammar may leave line breaks out.
      return node.children.flatMap((piece, position) => [
        ...(textBefore(node, position).includes("\n") ? [{ at: piece, value: literal("\n") }] : []),
        ...piecesOf(lowering, piece),
      ]);
    default:
      return isText(node)
        ? node.children.flatMap((piece) => piecesOf(lowering, piece))
        : [{ at: node, value: lowering.expression(node) }];
  }
}
