import type { SyntaxNode } from "../../languages/syntax";
import type { CodeCheck, Problem } from "../check";
import { binaryOf, invocationOf, isWritten, measuredBy } from "../tree/expressions";
import { numberOf } from "../tree/ranges";
import type { SourceTree } from "../tree/source";
import { loopOf } from "../tree/statements";
import { usesOf } from "../tree/variables";

export const loopDirection: CodeCheck = {
  name: "loop-direction",
  category: "bugs",
  severity: "high",
  title: "A loop counts away from its end",
  description: `A \`for\` loop counts down from 0 towards an upper bound, or up towards a lower bound of 0; or a
Python \`range\` steps away from its end, and so is empty. Loops that count until an unsigned number wraps around start elsewhere, and are left alone.`,
  advice: "Reverse the step or the comparison.",
  languages: ["javascript", "python", "java", "go", "php", "csharp"],
  skipsTests: true,
  on: ["for", "call"],
  find(node, source) {
    if (source.is(node, "call")) return emptyRange(source, node);
    const loop = loopOf(source, node);
    const test = binaryOf(source, loop?.condition);
    const step = loop?.step;
    if (!step || !test || !source.is(step, "update") || step.children[0]?.text !== test.left.text) return;
    if (usesOf(source, test.left.text, loop.body).some((use) => isWritten(source, use))) return;
    const startsLow = /=\s*[01];?$/.test(loop.initializer?.text ?? "");
    const fallsFromBound = step.tokens.includes("--") && /^<=?$/.test(test.operator) && startsLow;
    const endsLow = /^(0|-1)$/.test(test.right.text) || measuredBy(source, test.right) !== undefined;
    const risesFromBound = step.tokens.includes("++") && /^>=?$/.test(test.operator) && endsLow;
    if (!fallsFromBound && !risesFromBound) return;
    const explanation = `${source.show(step)} moves away from the point where ${source.show(loop.condition ?? step)} stops holding, so the loop runs for ever or not at all.`;
    return { at: step, explanation };
  },
};

function emptyRange(source: SourceTree, node: SyntaxNode): Problem | undefined {
  const call = source.language === "python" && node.role === "right" ? invocationOf(source, node) : undefined;
  const [start, end, step] = call?.name === "range" && !call.receiver ? call.arguments : [];
  if (!start || !end) return undefined;
  const isLength = (part: SyntaxNode) => {
    const less = binaryOf(source, part);
    return measuredBy(source, less?.operator === "-" && less.right.text === "1" ? less.left : part) !== undefined;
  };
  const isAbove = (high: SyntaxNode, low: SyntaxNode) =>
    isLength(high) ? /^(0|-1)$/.test(low.text) : (numberOf(high) ?? NaN) > (numberOf(low) ?? NaN);
  const stride = step ? numberOf(step) : 1;
  if (!stride || !(stride > 0 ? isAbove(start, end) : isAbove(end, start))) return undefined;
  const explanation = `${source.show(node)} steps away from its end, so it is empty and the loop never runs.`;
  return { at: node, explanation, replacement: step ? undefined : node.text.replace(/\)$/, ", -1)") };
}
