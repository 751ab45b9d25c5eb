// What one page puts into the session as the client sent it, another page finds there.
import type { Expression } from "../ir";
import type { SyntaxNode } from "../syntax";
import { assign, either, evaluate, name } from "../build";
import { plainText } from "./knownText";
import type { PhpLowering } from "./scope";

const RAW_INPUT = /^\$_(GET|POST|REQUEST|COOKIE)\s*\[[^[\]$]*\]$/;

/** Makes the entry a symbol of this file, if the assignment stores input in the session unchanged. */
export function noteSessionWrite(lowering: PhpLowering, node: SyntaxNode, value: Expression): void {
  const symbol = entryOf(node.field("left"));
  if (!symbol || !RAW_INPUT.test(node.field("right")?.text ?? "")) return;
  lowering.provides.push(symbol);
  lowering.definitions.push(evaluate(assign(node, name(node, symbol), value)));
}

export function withOtherPages(lowering: PhpLowering, node: SyntaxNode, own: Expression): Expression {
  const symbol = entryOf(node);
  if (!symbol) return own;
  const otherwise = lowering.import(node, [{ specifier: symbol, member: symbol, isQualified: true }]);
  return either(own, otherwise);
}

function entryOf(node: SyntaxNode | undefined): string | undefined {
  const [holder, key] = node?.type === "subscript_expression" ? node.children : [];
  const entry = holder?.text === "$_SESSION" ? plainText(key) : undefined;
  return entry && `<session ${entry.toLowerCase()}>`;
}
