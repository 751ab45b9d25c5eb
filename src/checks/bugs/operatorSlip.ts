import type { SyntaxNode } from "../../languages/syntax";
import type { CodeCheck, Problem } from "../check";
import { assignmentOf, binaryOf, COMPARISON } from "../tree/expressions";
import type { SourceTree } from "../tree/source";

export const operatorSlip: CodeCheck = {
  name: "operator-slip",
  category: "bugs",
  severity: "high",
  title: "An operator does not mean what it seems to",
  description: `An expression reads one way and runs another: \`x =+ 1\`, \`x = x++\`, \`10 ^ 6\`,
\`flags & 1 == 0\` in JavaScript and PHP, and \`a < b < c\` or \`!key in map\` in JavaScript.`,
  advice: "Write the operator, or add the parentheses, that were meant.",
  skipsTests: true,
  on: ["binary", "assignment"],
  find(node, source) {
    return source.is(node, "assignment") ? ofAssignment(source, node) : ofBinary(source, node);
  },
};

const ORDER = /^[<>]=?$/;

function ofAssignment(source: SourceTree, node: SyntaxNode): Problem | undefined {
  const { target, value } = assignmentOf(source, node) ?? {};
  if (!target || !value) return undefined;
  const [, sign, rest] = /^ =([+-]) (\S.*)$/s.exec(node.text.slice(target.end - node.start)) ?? [];
  if (sign) {
    const explanation = `\`=${sign}\` assigns, and \`${sign}=\` was meant: the old value of ${source.show(target)} is lost.`;
    return { at: node, explanation, replacement: `${target.text} ${sign}= ${rest}` };
  }
  if (value.text !== `${target.text}++` && value.text !== `${target.text}--`) return undefined;
  const explanation = `${source.show(value)} gives the old value, which the assignment then puts back.`;
  return { at: node, explanation, replacement: value.text };
}

function ofBinary(source: SourceTree, node: SyntaxNode): Problem | undefined {
  const { operator } = binaryOf(source, node) ?? {};
  // With their parentheses: what stands in a pair was grouped on purpose.
  const [left, right] = node.children;
  if (!operator || !left || !right) return undefined;
  if (operator === "^" && /^(2|10)$/.test(left.text) && /^([2-9]|[1-6]\d)$/.test(right.text)) {
    return { at: node, explanation: `\`^\` is exclusive or, so ${source.show(node)} is not a power.` };
  }
  const inner = (part: SyntaxNode) => (source.is(part, "binary") ? binaryOf(source, part) : undefined);
  const test = inner(right);
  const isMask = test && COMPARISON.test(test.operator) && /^(\d\w*|[A-Z][A-Z_\d]+)$/.test(test.left.text);
  if (
    operator === "&" &&
    isMask &&
    !source.is(source.unwrap(left), "binary", "unary") &&
    /^(javascript|php)$/.test(source.language)
  ) {
    const explanation = `The comparison ${source.show(right)} is made first, and \`&\` is applied to its answer.`;
    return {
      at: node,
      explanation,
      replacement: `(${left.text} & ${test.left.text}) ${test.operator} ${test.right.text}`,
    };
  }
  if (source.language !== "javascript") return undefined;
  if (/^(in|instanceof)$/.test(operator) && source.is(left, "unary") && /^![^!]/.test(left.text)) {
    const explanation = `\`!\` is applied first, so \`${operator}\` only ever sees true or false.`;
    return { at: node, explanation, replacement: `!(${node.text.slice(1)})` };
  }
  const isChain =
    ORDER.test(operator) && inner(left)?.operator[0] === operator[0] && ORDER.test(inner(left)?.operator ?? "");
  if (!isChain) return undefined;
  return {
    at: node,
    explanation: `This compares the answer of ${source.show(left)}, true or false, with ${source.show(right)}.`,
  };
}
