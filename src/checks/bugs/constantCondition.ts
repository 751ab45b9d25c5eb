import type { SyntaxNode } from "../../languages/syntax";
import type { CodeCheck, Problem } from "../check";
import {
  binaryOf,
  EQUAL,
  isLiteral,
  isStable,
  literalKeyOf,
  logicalRunOf,
  measuredBy,
  UNEQUAL,
} from "../tree/expressions";
import { areDisjoint, coverEverything, numberOf, rangeOf } from "../tree/ranges";
import type { SourceTree } from "../tree/source";

export const constantCondition: CodeCheck = {
  name: "constant-condition",
  category: "bugs",
  severity: "high",
  title: "A condition always has the same result",
  description: `A condition looks like a test but is none: \`x == "a" || "b"\`, \`x != 1 || x != 2\`,
\`x < 1 && x > 9\`, a length below 0, a remainder that cannot occur, \`=== []\`, a \`typeof\` compared with a word that it never gives, or a Python \`assert\` on a tuple.`,
  advice: "Write the condition so that it can be both true and false.",
  on: ["binary", "assert"],
  find(node, source) {
    if (source.is(node, "assert")) return assertedTuple(source, node);
    const run = logicalRunOf(source, node);
    if (!run) return impossibleTypeof(source, node) ?? impossibleNumber(source, node) ?? freshObject(source, node);
    return (
      bareAlternative(source, node, run.operator, run.operands) ??
      contradiction(source, node, run.operator, run.operands) ??
      clashingRanges(source, node, run.operator, run.operands)
    );
  },
};

const MAX_COMPARED_OPERANDS = 20;
// Old versions of Internet Explorer also give "unknown".
const TYPEOF_RESULT = /^"(undefined|object|boolean|number|string|function|symbol|bigint|unknown)"$/;

function assertedTuple(source: SourceTree, node: SyntaxNode): Problem | undefined {
  const [tuple] = node.children;
  if (tuple?.type !== "tuple" || tuple.children.length !== 2) return undefined;
  const explanation = "The parentheses make a tuple, which is always true, so this assertion never fails.";
  const isOneLine = !tuple.text.includes("\n") && /\s/.test(source.masked.text.charAt(tuple.start - 1));
  return {
    at: tuple,
    explanation,
    replacement: isOneLine ? tuple.children.map(({ text }) => text).join(", ") : undefined,
  };
}

function impossibleTypeof(source: SourceTree, node: SyntaxNode): Problem | undefined {
  const binary = binaryOf(source, node);
  if (!binary?.left.tokens.includes("typeof") || !/^\.[cm]?jsx?$/.test(source.masked.extension)) return undefined;
  const { operator, right } = binary;
  const isWord = isLiteral(source, right) && !right.text.startsWith("`");
  if (!/^[=!]=/.test(operator) || !isWord || TYPEOF_RESULT.test(literalKeyOf(source, right))) return undefined;
  return { at: node, explanation: `\`typeof\` never gives ${source.show(right)}.` };
}

function bareAlternative(
  source: SourceTree,
  node: SyntaxNode,
  operator: string,
  operands: SyntaxNode[],
): Problem | undefined {
  if (operator !== "||" || source.wrapped(node).role !== "condition") return undefined;
  const bare = operands.find((operand, position) => {
    const before = binaryOf(source, operands[position - 1]);
    const isTruthy = source.is(operand, "string", "number") && !/^(0|""|'')$/.test(operand.text);
    return isTruthy && before && /^[=!]=/.test(before.operator) && before.right.type === operand.type;
  });
  return (
    bare && {
      at: node,
      explanation: `${source.show(bare)} is compared with nothing and counts as true, so the condition always holds.`,
    }
  );
}

function contradiction(
  source: SourceTree,
  node: SyntaxNode,
  operator: string,
  operands: SyntaxNode[],
): Problem | undefined {
  const clashing = operator === "||" ? UNEQUAL : EQUAL;
  const values = new Map<string, SyntaxNode>();
  for (const operand of operands) {
    const test = binaryOf(source, operand);
    if (!test || !clashing.test(test.operator) || !source.is(test.right, "string", "number")) continue;
    if (!isLiteral(source, test.right)) continue;
    const earlier = values.get(test.left.text);
    values.set(test.left.text, test.right);
    if (earlier?.type !== test.right.type || literalKeyOf(source, earlier) === literalKeyOf(source, test.right))
      continue;
    if (!isStable(source, node)) return undefined;
    const explanation = `${source.show(test.left)} cannot be both ${source.show(earlier)} and ${source.show(test.right)}, so this is always ${operator === "||"}.`;
    return { at: node, explanation };
  }
  return undefined;
}

function clashingRanges(
  source: SourceTree,
  node: SyntaxNode,
  operator: string,
  operands: SyntaxNode[],
): Problem | undefined {
  const ranges = operands.slice(0, MAX_COMPARED_OPERANDS).flatMap((operand) => rangeOf(source, operand) ?? []);
  const clashes = operator === "&&" ? areDisjoint : coverEverything;
  const range = ranges.find((one) => ranges.some((other) => clashes(one, other)));
  if (!range || !isStable(source, node)) return undefined;
  const verdict = operator === "&&" ? "passes both comparisons" : "fails both comparisons";
  return {
    at: node,
    explanation: `No value of ${source.show(range.subject)} ${verdict}, so this is always ${operator === "||"}.`,
  };
}

function impossibleNumber(source: SourceTree, node: SyntaxNode): Problem | undefined {
  const { left, operator = "", right } = binaryOf(source, node) ?? {};
  const value = numberOf(right);
  if (!left || value === undefined) return undefined;
  // Elsewhere, a class's own size may be -1 when it is not known.
  const isLength = /^(python|go|php)$/.test(source.language) && measuredBy(source, left) !== undefined;
  if (isLength && value === 0 && (operator === "<" || operator === ">=")) {
    return { at: node, explanation: `A length is never negative, so this is always ${operator === ">="}.` };
  }
  const remainder = binaryOf(source, left);
  const divisor = remainder?.operator === "%" ? numberOf(remainder.right) : undefined;
  if (!divisor || divisor < 0 || value < divisor || !/^([=!]==?|>=?)$/.test(operator)) return undefined;
  return { at: node, explanation: `${source.show(left)} is always less than ${divisor}.` };
}

function freshObject(source: SourceTree, node: SyntaxNode): Problem | undefined {
  const { operator = "", right } = binaryOf(source, node) ?? {};
  if (!/^\.[cm]?jsx?$/.test(source.masked.extension) || !/^[=!]==$/.test(operator) || !right) return undefined;
  if (!source.is(right, "list", "map")) return undefined;
  return { at: node, explanation: `${source.show(right)} is a new object, which nothing else is identical to.` };
}
