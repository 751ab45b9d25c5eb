import type { SyntaxNode } from "../../languages/syntax";
import type { CodeCheck } from "../check";
import { assignmentOf, binaryOf, COMPARISON } from "../tree/expressions";
import type { SourceTree } from "../tree/source";
import { loopOf } from "../tree/statements";

export const stuckSearch: CodeCheck = {
  name: "stuck-search",
  category: "bugs",
  severity: "high",
  title: "A binary search can stop shrinking",
  description: `A loop halves a range of whole numbers, and sets a bound to a midpoint that can equal it: the lower
bound to a midpoint that was rounded down, or the upper bound while the loop runs on with both bounds equal. A loop that
compares the bounds or the midpoint again is left alone.`,
  advice: "Move the bound past the midpoint, or end the loop one step sooner.",
  on: ["while"],
  find(node, source) {
    const { condition, body } = loopOf(source, node) ?? {};
    const test = binaryOf(source, condition);
    if (!condition || !body || !test || !/^<=?$/.test(test.operator) || node.type.startsWith("until")) return;
    const [low, high] = [test.left.text, test.right.text];
    const parts = source.ownNodesOf(body);
    const middle = midpointAmong(source, parts, low, high);
    if (!middle || parts.some((part) => compares(source, part, [low, high, middle]))) return;
    const stuck = parts.find((part) => {
      const { target, value } = assignmentOf(source, part) ?? {};
      const canEqual = target?.text === low || (target?.text === high && test.operator === "<=");
      return value?.text === middle && canEqual && endsItsBranch(source, part);
    });
    if (!stuck) return;
    const explanation = `${source.show(stuck)} changes nothing once the midpoint equals that bound, and ${source.show(condition)} still holds then, so the loop never ends.`;
    return { at: stuck, explanation };
  },
};

/** `_` stands for the sum. Elsewhere `/` itself rounds down. */
const ROUNDS_DOWN: Record<string, string[]> = {
  python: ["_//2", "_>>1"],
  javascript: ["Math.floor(_/2)", "_>>1", "_>>>1"],
  php: ["floor(_/2)", "(int)(_/2)", "_>>1"],
};

/** The variable that is given the midpoint, rounded down. */
function midpointAmong(source: SourceTree, parts: SyntaxNode[], low: string, high: string): string | undefined {
  const sums = [`(${low}+${high})`, `(${high}+${low})`, `${low}+(${high}-${low})`];
  const forms = ROUNDS_DOWN[source.language] ?? ["_/2", "_>>1", "_>>>1"];
  const midpoints = new Set(sums.flatMap((sum) => forms.map((form) => form.replace("_", () => sum))));
  const holder = parts.find(
    (part) =>
      source.is(part, "declarator", "assignment") && midpoints.has(part.children.at(-1)?.text.replace(/\s/g, "") ?? ""),
  );
  return holder?.children[0]?.text;
}

function compares(source: SourceTree, node: SyntaxNode, names: string[]): boolean {
  const test = binaryOf(source, node);
  const holdsName = ({ text }: SyntaxNode) => text.split(/[-+]/).some((term) => names.includes(term.trim()));
  if (!test || !COMPARISON.test(test.operator)) return false;
  return holdsName(test.left) && (holdsName(test.right) || source.is(test.right, "number"));
}

function endsItsBranch(source: SourceTree, assignment: SyntaxNode): boolean {
  const parent = source.parentOf(assignment);
  const statement = parent && source.is(parent, "statement") ? parent : assignment;
  return !source.is(source.parentOf(statement), "block") || !source.siblingOf(statement, 1);
}
