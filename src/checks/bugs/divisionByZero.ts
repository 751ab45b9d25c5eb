import type { SyntaxNode } from "../../languages/syntax";
import type { CodeCheck } from "../check";
import { binaryOf } from "../tree/expressions";
import { firstRoundOf } from "../tree/rounds";
import type { SourceTree } from "../tree/source";
import { isTried } from "../tree/statements";

export const divisionByZero: CodeCheck = {
  name: "division-by-zero",
  category: "bugs",
  severity: "high",
  title: "A loop divides by zero in its first round",
  description: `A loop counts from 0 and divides by its counter, or takes a remainder by it, with no test before. A
remainder in JavaScript, which gives NaN and no error, is left alone.`,
  advice: "Start the loop later, or divide by the value that was meant.",
  skipsTests: true,
  on: ["for", "forEach"],
  find(node, source) {
    const { counter, parts = [] } = firstRoundOf(source, node) ?? {};
    const division = parts.find((part) => divisorOf(source, part)?.text === counter);
    if (!counter || !division || isTried(source, node)) return;
    return {
      at: division,
      explanation: `\`${counter}\` is 0 in the first round, so ${source.show(division)} divides by zero.`,
    };
  },
};

function divisorOf(source: SourceTree, node: SyntaxNode): SyntaxNode | undefined {
  const division = source.is(node, "binary") ? binaryOf(source, node) : undefined;
  if (division?.operator !== "%") return /^\/\/?$/.test(division?.operator ?? "") ? division?.right : undefined;
  // In Python, `%` also formats a text.
  const isNumber = source.language !== "python" || source.is(binaryOf(source, source.parentOf(node))?.right, "number");
  return isNumber && source.language !== "javascript" ? division.right : undefined;
}
