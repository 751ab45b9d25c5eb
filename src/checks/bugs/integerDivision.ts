import type { SyntaxNode } from "../../languages/syntax";
import type { CodeCheck } from "../check";
import { assignmentOf, binaryOf, calleeOf, invocationOf, measuredBy } from "../tree/expressions";
import type { SourceTree } from "../tree/source";
import { variableOf } from "../tree/variables";

export const integerDivision: CodeCheck = {
  name: "integer-division",
  category: "bugs",
  severity: "medium",
  title: "A division drops the fraction that is then wanted",
  description: `Two whole numbers are divided, which drops the fraction, and the result is then rounded up, cast to a
floating-point type, multiplied by a fraction or kept in a floating-point variable. Halving is left alone.`,
  advice: "Convert one operand to a floating-point type before dividing.",
  languages: ["java", "csharp"],
  skipsTests: true,
  on: ["binary"],
  find(node, source) {
    const { left, operator, right } = binaryOf(source, node) ?? {};
    if (!left || !right || operator !== "/" || (right.text === "2" && left.text !== "1")) return;
    if (!isWhole(source, left) || !isWhole(source, right) || !wantsFraction(source, node)) return;
    const explanation = `Both sides of ${source.show(node)} are whole numbers, so the fraction is gone before it is used.`;
    return { at: node, explanation };
  },
};

const WHOLE = /^(int|long|short|Integer|Long)$/;
const FLOATING = /^(double|float|decimal|Double|Float)$/;

function hasType(source: SourceTree, name: SyntaxNode | undefined, types: RegExp): boolean {
  const bindings = name && source.is(name, "name") ? variableOf(source, name)?.bindings : undefined;
  return bindings?.every(({ type }) => types.test(type?.text ?? "")) ?? false;
}

function isWhole(source: SourceTree, node: SyntaxNode): boolean {
  const sum = binaryOf(source, node);
  if (sum) return /^[-+*]$/.test(sum.operator) && isWhole(source, sum.left) && isWhole(source, sum.right);
  return (
    /^\d+L?$/.test(node.text) ||
    /(size\(\)|Count)$/.test(measuredBy(source, node) ? node.text : "") ||
    hasType(source, node, WHOLE)
  );
}

function wantsFraction(source: SourceTree, division: SyntaxNode): boolean {
  const parent = source.parentOf(source.wrapped(division));
  if (!parent) return false;
  if (parent.type === "cast_expression") return FLOATING.test(parent.field("type")?.text ?? "");
  if (source.is(parent, "declarator")) return hasType(source, parent.field("name"), FLOATING);
  if (source.is(parent, "return")) {
    const method = source.enclosing(parent, "function");
    return FLOATING.test((method?.field("type") ?? method?.field("returns"))?.text ?? "");
  }
  const product = binaryOf(source, parent);
  if (product)
    return (
      product.operator === "*" && (/^\d+\.\d+/.test(product.right.text) || hasType(source, product.right, FLOATING))
    );
  const taker = invocationOf(source, source.parentOf(parent));
  return (
    /^Math\.(ceil|round|Ceiling|Round)$/.test(taker ? calleeOf(taker) : "") ||
    hasType(source, assignmentOf(source, parent)?.target, FLOATING)
  );
}
