import type { SyntaxNode } from "../../languages/syntax";
import { returnedBy } from "../tree/callees";
import type { CodeCheck } from "../check";
import { binaryOf, invocationOf } from "../tree/expressions";
import { valuesOf } from "../tree/locals";
import type { SourceTree } from "../tree/source";

export const wrongSort: CodeCheck = {
  name: "wrong-sort",
  category: "bugs",
  severity: "medium",
  title: "A sort does not give the order that was meant",
  description: `JavaScript's \`sort\` compares numbers as text unless it is given a function, and that function must
give a number, not true or false. The first is reported where the file shows that the elements are numbers.`,
  advice: "Give sort a function that returns a negative number, zero or a positive one.",
  languages: ["javascript"],
  skipsTests: true,
  on: ["call"],
  find(node, source) {
    const call = invocationOf(source, node);
    if (!call?.receiver || !/^(sort|toSorted)$/.test(call.name)) return;
    const [compare] = call.arguments;
    if (!compare) {
      if (!holdsNumbers(source, call.receiver)) return;
      const explanation = "With no function to compare them, numbers are sorted as text: 10 comes before 9.";
      return { at: node, explanation, replacement: node.text.replace(/\(\s*\)$/, "((a, b) => a - b)") };
    }
    const body = source.is(compare, "function") ? compare.field("body") : undefined;
    const answers = source.is(body, "block") ? returnedBy(source, compare) : body ? [body] : [];
    const isBoolean = (answer: SyntaxNode) => /^[<>]=?$/.test(binaryOf(source, answer)?.operator ?? "");
    if (!answers[0] || !answers.every(isBoolean)) return;
    const explanation = `${source.show(answers[0])} is never negative, so nothing is moved forward and the order stays wrong.`;
    return { at: answers[0], explanation };
  },
};

const NUMBERS =
  /^(:\s*)?((readonly )?number\[\]|Array<number>)$|\.map\((Number|parseFloat)\)$|^\[\s*(-?\d+,\s*)*-?\d\d+(,\s*-?\d+)*,?\s*\]$/;

function holdsNumbers(source: SourceTree, list: SyntaxNode): boolean {
  const call = invocationOf(source, list);
  const copied =
    call && /^(slice|filter)$/.test(call.name)
      ? call.receiver
      : list.children.length === 1 && list.childOfType("spread_element")?.children[0];
  if (copied) return holdsNumbers(source, copied);
  return valuesOf(source, list).every((value) => value && NUMBERS.test(value.text));
}
