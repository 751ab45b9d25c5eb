import type { CodeCheck } from "../check";
import { fingerprintOf, isLiteral, isStable, logicalRunOf } from "../tree/expressions";

export const repeatedOperand: CodeCheck = {
  name: "repeated-operand",
  category: "bugs",
  severity: "medium",
  title: "A condition tests the same thing twice",
  description: `One operand stands twice in a run of \`&&\` or \`||\`. Usually it was copied and not changed, so
another case goes untested. Operands that may have an effect are left alone.`,
  advice: "Change the repeat to the test that was meant, or remove it.",
  on: ["binary"],
  find(node, source) {
    const { operator, operands = [] } = logicalRunOf(source, node) ?? {};
    // The last operand of `a && a.b && a` is the value of the whole.
    const tested = operands.length > 2 && source.wrapped(node).role !== "condition" ? operands.slice(0, -1) : operands;
    const seen = new Set<string>();
    for (const operand of tested) {
      const fingerprint = fingerprintOf(source, operand);
      if (!isStable(source, operand)) seen.clear();
      else if (!seen.has(fingerprint) || isLiteral(source, operand)) seen.add(fingerprint);
      else
        return { at: operand, explanation: `${source.show(operand)} already stands earlier in this \`${operator}\`.` };
    }
    return undefined;
  },
};
