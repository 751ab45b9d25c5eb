import type { SyntaxNode } from "../../languages/syntax";
import type { CodeCheck, Problem } from "../check";
import { binaryOf, isWritten } from "../tree/expressions";
import { type Local, localsOf, valueAssignedTo } from "../tree/locals";
import { contains } from "../../core/document";
import type { SourceTree } from "../tree/source";
import { isCondition } from "../tree/statements";

export const stuckValue: CodeCheck = {
  name: "stuck-value",
  category: "bugs",
  severity: "high",
  title: "A variable can never leave its first value",
  description: `A product starts at 0 and is only ever multiplied, or a flag is only ever set to the value that it
starts with. A variable that other code could write to is left alone.`,
  advice: "Correct the first value, or the assignment that should change it.",
  skipsTests: true,
  on: ["function"],
  find(node, source) {
    return localsOf(source, node).flatMap((local) => zeroProduct(source, local) ?? idleFlag(source, local) ?? []);
  },
};

function zeroProduct(source: SourceTree, { name, value, uses }: Local): Problem | undefined {
  if (!/^0(\.0)?[LFDlfd]?$/.test(value.text)) return undefined;
  const multiplies = (use: SyntaxNode) => {
    const product = binaryOf(source, valueAssignedTo(source, use));
    const isFactor = product?.operator === "*" && [product.left.text, product.right.text].includes(name.text);
    return isFactor || source.parentOf(source.wrapped(use))?.tokens.includes("*=");
  };
  const writes = writesOf(source, uses);
  if (!writes?.length || !writes.every(multiplies)) return undefined;
  const explanation = `${source.show(name)} starts at 0 and is only multiplied, so it stays 0.`;
  return { at: value, explanation, replacement: value.text.replace("0", "1") };
}

function idleFlag(source: SourceTree, { name, value, uses }: Local): Problem | undefined {
  const writes = /^(true|false)$/i.test(value.text) ? writesOf(source, uses) : undefined;
  const block = source.enclosing(name, "block");
  if (!writes || !block || writes.length === uses.length) return undefined;
  const [first] = writes;
  const isSame = (use: SyntaxNode) => contains(block, use) && valueAssignedTo(source, use)?.text === value.text;
  const guard = first && source.enclosing(first, "if", "catch");
  if (!first || !guard || !contains(block, guard) || !writes.every(isSame)) return undefined;
  return {
    at: source.parentOf(source.wrapped(first)) ?? first,
    explanation: `${source.show(name)} is ${source.show(value)} from the start, and nothing ever gives it the other value.`,
  };
}

/** Nothing, unless every other mention is plainly a read. */
function writesOf(source: SourceTree, uses: SyntaxNode[]): SyntaxNode[] | undefined {
  const isRead = (use: SyntaxNode) => {
    const outer = source.wrapped(use);
    const parent = source.parentOf(outer);
    if (isCondition(source, use) || source.is(parent, "binary", "return", "ternary", "interpolation")) return true;
    if (source.is(source.parentOf(parent), "return") || source.is(parent, "list", "pair"))
      return !source.is(parent, "unary");
    return parent?.role === "arguments" && source.language !== "php" && outer === use;
  };
  const writes = uses.filter((use) => isWritten(source, use));
  return uses.every((use) => writes.includes(use) || isRead(use)) ? writes : undefined;
}
