import type { SyntaxNode } from "../../languages/syntax";
import type { CodeCheck, Problem } from "../check";
import { binaryOf, fingerprintOf, isSameCode, isStable, logicalRunOf } from "../tree/expressions";
import { isWithin, numberOf, rangeOf } from "../tree/ranges";
import type { SourceTree } from "../tree/source";
import { branchesOf } from "../tree/statements";

export const duplicateCondition: CodeCheck = {
  name: "duplicate-condition",
  category: "bugs",
  severity: "medium",
  title: "An earlier condition takes every case of a branch",
  description: `An \`else if\` or a \`case\` has the same condition as one before it, or a narrower one, so it is
never chosen. Conditions that may have an effect are left alone.`,
  advice: "Correct the condition, put the narrower one first, or remove the branch.",
  on: ["if", "switch"],
  find(node, source) {
    if (source.is(node, "switch")) return repeatsAmong(source, labelsOf(source, node));
    const arms = branchesOf(source, node)?.arms ?? [];
    if (arms.length < 2 || node.type === "unless" || arms.some((arm) => arm.node.field("initializer"))) return;
    const conditions = arms.flatMap(({ condition }) => condition ?? []);
    const repeats = repeatsAmong(source, conditions);
    return repeats.length > 0 ? repeats : narrowerAmong(source, conditions);
  },
};

const MAX_COMPARED_BRANCHES = 30;

function labelsOf(source: SourceTree, node: SyntaxNode): SyntaxNode[] {
  const cases = (node.field("body") ?? node).children.filter((child) => source.is(child, "case"));
  const labels = cases.flatMap((branch) => {
    if (branch.field("guard")) return [];
    const listed = branch.field("conditional_expressions")?.children ?? branch.childrenOfType("case_pattern");
    return [...branch.fields("value"), ...branch.fields("pattern"), ...(listed.length === 1 ? listed : [])];
  });
  return labels.map((label) => source.unwrap(label));
}

function repeatsAmong(source: SourceTree, conditions: SyntaxNode[]): Problem[] {
  const seen = new Set<string>();
  return conditions.flatMap((condition) => {
    const fingerprint = fingerprintOf(source, condition);
    const isRepeat = seen.has(fingerprint);
    if (isStable(source, condition)) seen.add(fingerprint);
    else seen.clear();
    const explanation = `An earlier branch already takes ${source.show(condition)}, so this one never does.`;
    return isRepeat ? [{ at: condition, explanation }] : [];
  });
}

function narrowerAmong(source: SourceTree, all: SyntaxNode[]): Problem[] {
  const unstable = all.findIndex((condition) => !isStable(source, condition));
  const conditions = all.slice(0, Math.min(unstable < 0 ? all.length : unstable, MAX_COMPARED_BRANCHES));
  const partsOf = (condition: SyntaxNode, operator: string) => {
    const run = logicalRunOf(source, condition);
    return run?.operator === operator ? run.operands : [condition];
  };
  return conditions.flatMap((condition, position) => {
    const taken = conditions.slice(0, position).flatMap((earlier) => partsOf(earlier, "||"));
    const wider = taken.find((earlier) => partsOf(condition, "&&").some((part) => implies(source, part, earlier)));
    const explanation = wider && `Whenever this holds, so does ${source.show(wider)} above, which is taken first.`;
    return explanation ? [{ at: condition, explanation }] : [];
  });
}

function implies(source: SourceTree, narrow: SyntaxNode, wide: SyntaxNode): boolean {
  if (isSameCode(source, narrow, wide)) return true;
  const [inner, outer] = [rangeOf(source, narrow), rangeOf(source, wide)];
  if (!inner || !outer) return false;
  const [multiple, factor] = [inner, outer].map(({ subject, low, high }) => {
    const remainder = low[0] === 0 && high[0] === 0 ? binaryOf(source, subject) : undefined;
    return remainder?.operator === "%" ? { of: remainder.left.text, by: numberOf(remainder.right) ?? NaN } : undefined;
  });
  if (multiple && factor) return multiple.of === factor.of && multiple.by % factor.by === 0;
  // After `=== 0`, a loose `== 0` still takes other values.
  return outer.low[0] !== outer.high[0] && isWithin(inner, outer);
}
