import { soleCalleeOf } from "../tree/callees";
import type { CodeCheck } from "../check";
import { binaryOf, EQUAL, UNEQUAL } from "../tree/expressions";
import { isCondition } from "../tree/statements";

export const uncalledMethod: CodeCheck = {
  name: "uncalled-method",
  category: "bugs",
  severity: "high",
  title: "A method is tested instead of called",
  description: `A condition names a method and lacks the parentheses, so it tests the method and not its answer: one
of the class's own, or one of a string's. A test that guards a call of the same method is left alone.`,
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
    if (!isCondition(source, node)) return;
    if (mayBeText && !TESTS_TEXT.test(name)) return;
    const method = soleCalleeOf(source, node, { name, receiverText });
    const isPlainMethod = method?.tokens.every((token) => token !== "get" && token !== "set");
    const isNamedOnce = source.enclosing(node, "function")?.text.split(node.text).length === 2;
    const isUncalled = mayBeText ? source.language === "python" : isPlainMethod && isNamedOnce;
    return isUncalled ? problem("which always counts as true") : undefined;
  },
};

const GIVES_TEXT = /^(lower|upper|toLowerCase|toUpperCase)$/;
const TESTS_TEXT = /^is(digit|alpha|alnum|upper|lower|space|numeric)$/;
