import type { SyntaxNode } from "../../languages/syntax";
import type { CodeCheck, Problem } from "../check";
import { type Binary, binaryOf, EQUAL, UNEQUAL } from "../tree/expressions";
import type { SourceTree } from "../tree/source";
import { classOf } from "../tree/variables";

export const identityComparison: CodeCheck = {
  name: "identity-comparison",
  category: "bugs",
  severity: "medium",
  title: "Values are compared by identity",
  description: `Java's \`==\` on strings, and Python's \`is\` with a literal, ask whether two objects are the same
one, not whether they are equal. A shortcut before \`equals\`, and files that intern their strings, are left alone.`,
  advice: "Compare the values: with equals in Java, with == in Python.",
  languages: ["python", "java"],
  skipsTests: true,
  on: ["binary"],
  find(node, source) {
    const binary = binaryOf(source, node);
    if (!binary || !(EQUAL.test(binary.operator) || UNEQUAL.test(binary.operator))) return;
    return source.language === "java" ? ofJavaStrings(source, node, binary) : ofPythonLiteral(source, node, binary);
  },
};

function ofJavaStrings(source: SourceTree, node: SyntaxNode, { left, operator, right }: Binary): Problem | undefined {
  const [literal, other] = source.is(left, "string") ? [left, right] : [right, left];
  const hasLiteral = source.is(literal, "string");
  // A constant may be a marker that is meant to be recognised by identity.
  const isString = (side: SyntaxNode) => classOf(source, side) === "String" && !/^[A-Z_\d]+$/.test(side.text);
  if (hasLiteral ? source.is(other, "constant") : !isString(left) || !isString(right)) return undefined;
  const around = source.enclosing(node, "function")?.text ?? "";
  const isShortcut = [left, right].some(
    ({ text }) => around.includes(`${text}.equals`) || around.includes(`${text}.compareTo`),
  );
  if ((isShortcut && !hasLiteral) || /\bintern(ed)?\b/i.test(source.root.text)) return undefined;
  const equals = hasLiteral
    ? `${literal.text}.equals(${other.text})`
    : `java.util.Objects.equals(${left.text}, ${right.text})`;
  return {
    at: node,
    explanation: `${source.show(node)} compares references, so two equal strings can count as different.`,
    replacement: EQUAL.test(operator) ? equals : `!${equals}`,
  };
}

function ofPythonLiteral(source: SourceTree, node: SyntaxNode, { left, operator, right }: Binary): Problem | undefined {
  if (operator.length < 3 || ![left, right].some((side) => source.is(side, "string", "number", "list", "map"))) return;
  return {
    at: node,
    explanation: `${source.show(node)} asks for the same object, so an equal value can count as different.`,
    replacement: node.children.map(({ text }) => text).join(` ${operator.slice(0, 2)} `),
  };
}
