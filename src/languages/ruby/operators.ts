import type { Expression } from "../ir";
import type { SyntaxNode } from "../syntax";
import * as build from "../build";
import { callMethod, not } from "../build";
import type { RubyLowering } from "./scope";

/** Between anything but numbers, these match, append, format and join paths. */
const OVERLOADED = new Set(["=~", "===", "<<", "%", "/"]);

/** Takes a node with a `left` and a `right`. */
export function operation(lowering: RubyLowering, node: SyntaxNode, operator: string): Expression {
  const [left, right] = [lowering.expression(node.field("left")), lowering.expression(node.field("right"))];
  if (operator === "!~") return not(callMethod(node, left, "=~", right));
  const isNumeric = [left, right].some((side) => side.kind === "literal" && typeof side.value === "number");
  if (OVERLOADED.has(operator) && !isNumeric) return callMethod(node, left, operator, right);
  return build.binaryWithIntegers(node, operator === "and" ? "&&" : operator === "or" ? "||" : operator, left, right);
}
