import type { SyntaxNode } from "../../languages/syntax";
import type { CodeCheck } from "../check";
import { binaryOf, EQUAL, isRepeatedNearby, UNEQUAL } from "../tree/expressions";
import type { SourceTree } from "../tree/source";
import { isCondition } from "../tree/statements";

export const uncalledMethod: CodeCheck = {
  name: "uncalled-method",
  category: "bugs",
  severity: "high",
  title: "A method is tested instead of called",
  description: `A condition names a method and lacks the parentheses, so it tests the method and not its answer. The
method is one of the project's classes, of a string, or of a type in Python's standard library such as \`Path\`. The
object's class is followed through declared types, fields and results, across files. A test that guards a call of the
same method is left alone.`,
  advice: "Call the method.",
  languages: ["javascript", "python"],
  skipsTypeScript: true,
  skipsTests: true,
  on: ["member"],
  find(node, source) {
    const [receiverText, name] = node.children.map(({ text }) => text);
    if (!receiverText || !name) return;
    const problem = (effect: string) => ({
      at: node,
      explanation: `${source.show(node)} is the method itself, ${effect}.`,
      replacement: `${node.text}()`,
    });
    const test = binaryOf(source, source.parentOf(node));
    const isCompared =
      test && (EQUAL.test(test.operator) || UNEQUAL.test(test.operator)) && source.is(test.right, "string");
    const mayBeText = !source.description.self.test(receiverText);
    if (mayBeText && isCompared && GIVES_TEXT.test(name)) return problem("which equals no text");
    if (!isTested(source, node)) return;
    const uncalled = problem("which always counts as true");
    if (mayBeText && TESTS_TEXT.test(name)) return source.language === "python" ? uncalled : undefined;
    const premise = { kind: "isMethod", member: { start: node.start, end: node.end } } as const;
    return isRepeatedNearby(source, node) ? undefined : { ...uncalled, premise };
  },
};

/** As a condition, or as a part of one that `&&` or `||` joins. */
function isTested(source: SourceTree, node: SyntaxNode): boolean {
  if (isCondition(source, node)) return true;
  const outer = source.wrapped(node);
  const parent = source.parentOf(outer);
  const isPythonTest =
    parent?.type === "if_clause" ||
    (source.language === "python" && source.is(parent, "ternary") && parent?.children[1] === outer);
  const isJoined = /^(&&|\|\|)$/.test(binaryOf(source, parent)?.operator ?? "");
  return isPythonTest || (parent !== undefined && isJoined && isTested(source, parent));
}

const GIVES_TEXT = /^(lower|upper|toLowerCase|toUpperCase)$/;
const TESTS_TEXT = /^is(digit|alpha|alnum|upper|lower|space|numeric)$/;
