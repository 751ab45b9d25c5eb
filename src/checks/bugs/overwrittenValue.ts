import type { SyntaxNode } from "../../languages/syntax";
import type { CodeCheck, Problem } from "../check";
import { assignmentOf, isLiteral, isSameCode, isStable } from "../tree/expressions";
import { descendants, type SourceTree } from "../tree/source";
import { expressionOf, statementsOf } from "../tree/statements";

export const overwrittenValue: CodeCheck = {
  name: "overwritten-value",
  category: "bugs",
  severity: "medium",
  title: "A value is overwritten before anything reads it",
  description: `A variable or a field of \`this\` is assigned twice in a row, or a \`case\` assigns it and falls into
another that does. Usually one target is wrong, or a \`break\` is missing. A first value that is a literal or the
result of a call is left alone, except in a \`case\`.`,
  advice: "Assign to the target that was meant, or add the missing break.",
  skipsTests: true,
  on: ["assignment"],
  find(node, source) {
    const statement = source.is(source.parentOf(node), "statement") ? source.parentOf(node) : node;
    const first = assignmentOf(source, node);
    if (!statement || !first || !/^(this\.|self\.|\$this->)?[$@]?\p{L}[\w$]*$/u.test(first.target.text)) return;
    const container = source.parentOf(statement);
    if (!container || !source.is(container, "block", "case") || !source.enclosing(node, "function")) return;
    const next = source.siblingOf(statement, 1);
    if (!next) return fallsThrough(source, node, container);
    const isComputed = isStable(source, first.value) && !isLiteral(source, first.value) && first.value.text.length > 2;
    if (!isComputed || !overwrites(source, next, node)) return;
    return {
      at: node,
      explanation: `The next statement assigns ${source.show(first.target)} again, so this value is lost.`,
    };
  },
};

function overwrites(source: SourceTree, statement: SyntaxNode, earlier: SyntaxNode): boolean {
  const [first, second] = [assignmentOf(source, earlier), assignmentOf(source, expressionOf(source, statement))];
  if (!first || !second || !isSameCode(source, first.target, second.target)) return false;
  // A property of the same object may be computed from the first value.
  const root = /^(this|self|\$this|@)/.exec(first.target.text)?.[0] ?? first.target.text;
  const readsFirst =
    second.value.text.includes(root) || descendants(second.value).some((part) => source.is(part, "call"));
  return !readsFirst && isStable(source, second.value) && !isSameCode(source, first.value, second.value);
}

function fallsThrough(source: SourceTree, node: SyntaxNode, container: SyntaxNode): Problem | undefined {
  const canFall = /^(switch_case|case_statement|switch_block_statement_group)$/.test(container.type);
  const following = canFall ? source.siblingOf(container, 1) : undefined;
  const start = following?.children.find((part) => part.role !== "value" && part.type !== "switch_label");
  const [statement] = statementsOf(source, start);
  if (!statement || !overwrites(source, statement, node)) return undefined;
  return { at: node, explanation: "No `break` follows, so the next case runs too and overwrites this value." };
}
