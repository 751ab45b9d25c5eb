import type { SyntaxNode } from "../../languages/syntax";
import type { CodeCheck } from "../check";
import {
  binaryOf,
  COMPARISON,
  EQUAL,
  invocationOf,
  isLiteral,
  isSameCode,
  isStable,
  UNEQUAL,
} from "../tree/expressions";
import type { SourceTree } from "../tree/source";

export const selfComparison: CodeCheck = {
  name: "self-comparison",
  category: "bugs",
  severity: "medium",
  title: "A value is compared with itself",
  description: `Both sides of a comparison are the same, so one of them is probably a slip. A plain \`x != x\`, and
any equality in a function that speaks of NaN, is left alone: that is a known way to test for NaN.`,
  advice: "Change one side to the value that was meant.",
  skipsTests: true,
  on: ["binary", "call"],
  find(node, source) {
    const [left, right] = comparedIn(source, node);
    if (!left || !isSameCode(source, left, right) || isLiteral(source, left) || !isStable(source, left)) return;
    if (testsForNaN(source, node, left)) return;
    return { at: node, explanation: `${source.show(left)} stands on both sides, so the result is always the same.` };
  },
};

const LINES_OF_COMMENT = 2;

function comparedIn(source: SourceTree, node: SyntaxNode): (SyntaxNode | undefined)[] {
  const binary = binaryOf(source, node);
  if (binary) return COMPARISON.test(binary.operator) ? [binary.left, binary.right] : [];
  const call = invocationOf(source, node);
  if (!call || !/^(equals(IgnoreCase)?|compare(To)?|localeCompare)$/i.test(call.name)) return [];
  const operands = call.arguments.map((argument) => source.unwrap(argument));
  return operands.length === 1 ? [call.receiver, ...operands] : operands;
}

function testsForNaN(source: SourceTree, node: SyntaxNode, operand: SyntaxNode): boolean {
  const operator = binaryOf(source, node)?.operator ?? "";
  if (UNEQUAL.test(operator) && source.is(operand, "name")) return true;
  if (!EQUAL.test(operator) && !UNEQUAL.test(operator)) return false;
  const { masked } = source;
  const around = source.enclosing(node, "function") ?? node;
  const from = masked.lineStart(masked.lineAt(around.start) - LINES_OF_COMMENT);
  return /NaN|NAN|(\b|_|is)nan/.test(masked.text.slice(from, masked.lineEnd(masked.lineAt(around.end))));
}
