import type { SyntaxNode } from "../../languages/syntax";
import type { CodeCheck } from "../check";
import { binaryOf, EQUAL, isNull, logicalRunOf, UNEQUAL } from "../tree/expressions";
import { descendants, type SourceTree } from "../tree/source";
import { statementsOf } from "../tree/statements";
import { usesOf } from "../tree/variables";

export const nullDereference: CodeCheck = {
  name: "null-dereference",
  category: "bugs",
  severity: "high",
  title: "A value is used just where it is null",
  description: `A test for null is the wrong way round: the value's member is used in the very case where the value
is null, as in \`x != null || x.ok\`. Method calls in Go and C# are left alone, because they can take a null receiver.`,
  advice: "Reverse the test, or swap && and ||.",
  languages: ["javascript", "python", "java", "go", "php", "csharp"],
  skipsTests: true,
  on: ["binary", "if"],
  find(node, source) {
    const run = logicalRunOf(source, node);
    const [test, next] = run?.operands ?? [node.field("condition"), firstStatementOf(source, node)];
    const comparison = binaryOf(source, test);
    if (!test || !next || !comparison || !isNull(source, comparison.right) || !source.is(comparison.left, "name"))
      return;
    if (!(run?.operator === "||" ? UNEQUAL : EQUAL).test(comparison.operator)) return;
    // In PHP, `==` also takes an empty string or array for null.
    if (source.language === "php" && comparison.operator.length < 3) return;
    const [use] = usesOf(source, comparison.left.text, next);
    const access = source.parentOf(use);
    if (!use || !access || !failsOnNull(source, use, access) || isConditional(source, use, next)) return;
    const explanation = `${source.show(access)} is reached only when ${source.show(use)} is ${source.show(comparison.right)}, so it fails.`;
    return { at: access, explanation };
  },
};

function firstStatementOf(source: SourceTree, node: SyntaxNode): SyntaxNode | undefined {
  return source.is(node, "if") ? statementsOf(source, node.field("consequence") ?? node.field("body"))[0] : undefined;
}

function failsOnNull(source: SourceTree, use: SyntaxNode, access: SyntaxNode): boolean {
  if (!source.is(access, "member", "call") || access.children[0] !== use) return false;
  const rest = access.text.slice(use.text.length).trimStart();
  const isCalled = access.role === "function";
  if (source.language === "go" || source.language === "csharp") return !isCalled && /^\.(?!HasValue)/.test(rest);
  return source.language === "php" ? source.is(access, "call") && rest.startsWith("->") : /^\.(?!__)/.test(rest);
}

/** Something may run, or be tested, between the start of `statement` and the use. */
function isConditional(source: SourceTree, use: SyntaxNode, statement: SyntaxNode): boolean {
  return descendants(statement).some(
    (part) =>
      (part.start <= use.start && source.is(part, "function", "block", "ternary", "try")) ||
      (part.end <= use.start && source.is(part, "call", "await")) ||
      /^(nameof|Sizeof)\(/.test(source.is(part, "call") ? part.text : ""),
  );
}
