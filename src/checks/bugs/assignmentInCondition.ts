import type { CodeCheck } from "../check";
import { assignmentOf, isLiteral } from "../tree/expressions";

export const assignmentInCondition: CodeCheck = {
  name: "assignment-in-condition",
  category: "bugs",
  severity: "high",
  title: "A condition assigns instead of comparing",
  description: `The whole condition of an \`if\` or a loop assigns a literal. Assigning the result of a call and
testing it is common, and is left alone.`,
  advice: "Compare instead of assigning.",
  languages: ["javascript", "java", "php", "csharp", "ruby"],
  on: ["assignment"],
  find(node, source) {
    const { target, value } = assignmentOf(source, node) ?? {};
    if (!target || !value || source.wrapped(node).role !== "condition" || !isLiteral(source, value)) return;
    const equals = source.language === "javascript" ? "===" : "==";
    return {
      at: node,
      explanation: `${source.show(node)} overwrites ${source.show(target)}, and the condition always has the same result.`,
      replacement: `${target.text} ${equals} ${value.text}`,
    };
  },
};
