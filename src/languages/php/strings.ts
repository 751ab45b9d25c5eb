// Building text. PHP pages put HTML and SQL together long before they send them, so the place in it is marked here.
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
const BEFORE_SQL_VALUE = /\b(where|and|or|set|on)\s[^]*[=<>]\s*$|\b(limit|offset|order\s+by|from|in\s*\()\s*$/i;
const MAX_CLAUSE_LENGTH = 200;
const STRINGS = new Set(["string", "encapsed_string", "heredoc", "nowdoc"]);

export function isText(node: SyntaxNode): boolean {
  return STRINGS.has(node.type) || (node.type === "binary_expression" && node.tokens.length === 0);
}

/** Takes a string, a command in backticks or a concatenation. */
export function text(lowering: PhpLowering, node: SyntaxNode): Expression {
  const pieces = isText(node) ? piecesOf(lowering, node) : node.children.flatMap((piece) => piecesOf(lowering, piece));
  const constant = pieces.map(({ value }) => constantOf(value) ?? "?").join("");
  if (pieces.every(({ value }) => constantOf(value) !== undefined)) return literal(constant);
  const isMarkup = HTML.test(constant) && !STATEMENT.test(constant);
  let before = "";
  const parts = pieces.map((piece) => {
    const known = constantOf(piece.value);
    const isUnquoted =
      known === undefined &&
      !isMarkup &&
      BEFORE_SQL_VALUE.test(before.slice(-MAX_CLAUSE_LENGTH)) &&
      before.split(/['"]/).length % 2 === 1;
    before += known ?? "?";
    if (known !== undefined) return piece.value;
    if (isMarkup) return callGlobal(placeOf(piece, node), "<markup>", piece.value);
    return isUnquoted ? callGlobal(piece.at, "<unquoted>", piece.value) : piece.value;
  });
  const whole = template(node, parts);
  return STATEMENT.test(constant) ? callGlobal(node, "<query>", whole) : whole;
}

/** Prints piece by piece, so that a finding in a long page lies on its own line. */
export function echo(lowering: PhpLowering, statement: SyntaxNode, values: SyntaxNode[]): Expression {
  const pieces = values.flatMap((value) => piecesOf(lowering, value)).filter(({ value }) => value.kind !== "literal");
  return unknown(pieces.map((piece) => callGlobal(placeOf(piece, statement), "echo", piece.value)));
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
