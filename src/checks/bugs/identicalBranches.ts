import type { SyntaxNode } from "../../languages/syntax";
import type { CodeCheck } from "../check";
import { fingerprintOf, isSameCode } from "../tree/expressions";
import type { SourceTree } from "../tree/source";
import { branchesOf, statementsOf } from "../tree/statements";

export const identicalBranches: CodeCheck = {
  name: "identical-branches",
  category: "bugs",
  severity: "medium",
  title: "Every branch does the same",
  description: `All branches of an \`if\` with an \`else\`, or both values of a conditional expression, are the same
code, so the condition decides nothing.`,
  advice: "Correct the branch that should differ, or remove the condition.",
  on: ["if", "ternary"],
  find(node, source) {
    const condition = source.is(node, "if") ? idleConditionOfIf(source, node) : idleConditionOfTernary(source, node);
    if (!condition) return;
    const explanation = `The same code runs whether or not ${source.show(condition)} holds.`;
    return { at: source.firstLineOf(node), explanation };
  },
};

function idleConditionOfIf(source: SourceTree, node: SyntaxNode): SyntaxNode | undefined {
  const { arms = [], otherwise } = branchesOf(source, node) ?? {};
  const last = statementsOf(source, otherwise);
  const bodies = arms.map(({ body }) => statementsOf(source, body));
  if (last.length === 0 || bodies.some((body) => body.length !== last.length)) return undefined;
  // What a PHP branch prints between its tags is part of what it does.
  if (source.language === "php" && node.text.includes("?>")) return undefined;
  const versions = [last, ...bodies].map((body) => body.map((statement) => fingerprintOf(source, statement)).join());
  return new Set(versions).size === 1 ? arms[0]?.condition : undefined;
}

function idleConditionOfTernary(source: SourceTree, node: SyntaxNode): SyntaxNode | undefined {
  const [first, second, otherwise] = node.children;
  const [condition, value] = source.language === "python" ? [second, first] : [first, second];
  return isSameCode(source, value, otherwise) ? condition : undefined;
}
