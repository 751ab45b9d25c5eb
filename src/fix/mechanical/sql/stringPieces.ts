// How a JavaScript or Python expression builds a text.
import type { SyntaxNode } from "../../../languages/syntax";
import { callOf, isOpenEnded, keyOf } from "../code/expressions";

/** A value that goes into a text. The conversions differ for some values, so a rewrite must keep to the same one. */
export interface Pasted {
  node: SyntaxNode;
  /** `%s alone` has no tuple around it, and so would unpack one. */
  conversion: "interpolation" | "sum" | "%s" | "%s alone" | "%d";
}

/** Text as the running program has it, or a value. */
export type Piece = string | Pasted;

const ESCAPES: Record<string, string> = { n: "\n", t: "\t", '"': '"', "'": "'", "\n": "" };

/** Nothing, when the expression is no text, or builds it in a way that is not known here. */
export function piecesOf(node: SyntaxNode): Piece[] | undefined {
  const [left, right] = [node.field("left"), node.field("right")];
  if (node.type === "parenthesized_expression") return node.children[0] && piecesOf(node.children[0]);
  if (node.type === "string" || node.type === "template_string") return literalPieces(node);
  if (node.type === "concatenated_string") return joined(node.children.map(piecesOf));
  if (left && right && node.tokens.includes("+")) {
    // Only a sum that begins with text is a concatenation all the way.
    return joined([piecesOf(left), piecesOf(right) ?? [{ node: right, conversion: "sum" }]]);
  }
  if (left && right && node.type === "binary_operator" && node.tokens.includes("%")) return percentPieces(left, right);
  const call = node.type === "call" ? callOf(node) : undefined;
  return call?.receiver && call.name.text === "format" ? formatPieces(call.receiver, call.args) : undefined;
}

export function isPasted(piece: Piece): piece is Pasted {
  return typeof piece !== "string";
}

function literalPieces(node: SyntaxNode): Piece[] | undefined {
  const [opening, closing] = [node.childOfType("string_start"), node.childOfType("string_end")];
  const prefix = opening?.text.toLowerCase() ?? "";
  const holes = node.children.filter(({ type }) => type === "template_substitution" || type === "interpolation");
  if (/[rbt]/.test(prefix) || holes.some(({ children, tokens }) => children.length !== 1 || tokens.length > 0))
    return undefined;
  const starts = [opening?.end ?? node.start + 1, ...holes.map(({ end }) => end)];
  const escapes = opening ? ESCAPES : { ...ESCAPES, "`": "`" };
  const pieces = starts.map((start, index): Piece[] | undefined => {
    const end = holes[index]?.start ?? closing?.start ?? node.end - 1;
    const raw = node.text.slice(start - node.start, end - node.start);
    const text = unescaped(prefix.includes("f") ? raw.replace(/([{}])\1/g, "$1") : raw, escapes);
    const values = (holes[index]?.children ?? []).map((value): Pasted => ({
      node: value,
      conversion: "interpolation",
    }));
    return text === undefined ? undefined : [text, ...values];
  });
  return joined(pieces);
}

function percentPieces(template: SyntaxNode, operand: SyntaxNode): Piece[] | undefined {
  const isTuple = operand.type === "tuple";
  const values = isTuple ? [...operand.children] : [operand];
  return filled(template, values, /(%.?)/s, (slot) => {
    if (slot === "%%") return "%";
    if (slot !== "%s" && slot !== "%d") return undefined;
    const node = values.shift();
    return node && { node, conversion: slot === "%s" && !isTuple ? "%s alone" : slot };
  });
}

function formatPieces(template: SyntaxNode, args: SyntaxNode[]): Piece[] | undefined {
  const unused = [...args];
  return filled(template, unused, /(\{\w*\}|[{}])/, (slot) => {
    const field = slot.slice(1, -1);
    const argument = field ? (args[Number(field)] ?? args.find((named) => keyOf(named) === field)) : unused[0];
    if (slot.length < 2 || !argument || !unused.includes(argument)) return undefined;
    unused.splice(unused.indexOf(argument), 1);
    return { node: (keyOf(argument) && argument.field("value")) || argument, conversion: "interpolation" };
  });
}

/** `fill` takes each value out of `unused`, and all must go. */
function filled(
  template: SyntaxNode,
  unused: SyntaxNode[],
  slot: RegExp,
  fill: (slot: string) => Piece | undefined,
): Piece[] | undefined {
  const format = piecesOf(template);
  if (!format || format.some(isPasted) || unused.some(isOpenEnded)) return undefined;
  const pieces = format
    .join("")
    .split(slot)
    .map((part, index) => (index % 2 === 0 ? part : fill(part)));
  return unused.length === 0 && pieces.every((piece) => piece !== undefined) ? pieces : undefined;
}

function unescaped(raw: string, escapes: Record<string, string>): string | undefined {
  const isKnown = [...raw.matchAll(/\\([^])/g)].every(([, character = ""]) => character in escapes);
  return isKnown ? raw.replace(/\\([^])/g, (_, character: string) => escapes[character] ?? "") : undefined;
}

function joined(parts: (Piece[] | undefined)[]): Piece[] | undefined {
  return parts.every((part) => part !== undefined) ? parts.flat() : undefined;
}
