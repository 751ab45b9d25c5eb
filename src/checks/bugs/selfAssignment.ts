import type { CodeCheck } from "../check";
import { assignmentOf, isSameCode, isStable } from "../tree/expressions";

export const selfAssignment: CodeCheck = {
  name: "self-assignment",
  category: "bugs",
  severity: "medium",
  title: "A variable is assigned to itself",
  description: `An assignment inside a function has the same variable or field on both sides, so it changes nothing.
Properties of other objects are left alone, because setting one may have an effect.`,
  advice: "Change one side to the variable or field that was meant.",
  skipsTests: true,
  on: ["assignment"],
  find(node, source) {
    const { target, value } = assignmentOf(source, node) ?? {};
    if (!target || !isSameCode(source, target, value) || !isStable(source, target) || node.field("type")) return;
    const isOwn = source.is(target, "name") || /^(this\.|self\.|\$this->)\w+$/.test(target.text);
    const isInitializer = /initializer/.test(source.parentOf(node)?.type ?? "");
    if (!isOwn || isInitializer || !source.is(source.enclosing(node, "function", "class"), "function")) return;
    return { at: node, explanation: `${source.show(node)} leaves the value as it was.` };
  },
};
