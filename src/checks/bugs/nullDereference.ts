import type { SyntaxNode } from "../../languages/syntax";
import type { CodeCheck, Problem } from "../check";
import { binaryOf, EQUAL, isNull, isWritten, logicalRunOf, UNEQUAL } from "../tree/expressions";
import { dereferenceOf, givenValueOf, nextUseOf } from "../tree/nullValues";
import { descendants, type SourceTree } from "../tree/source";
import { statementsOf } from "../tree/statements";
import { usesOf } from "../tree/variables";

export const nullDereference: CodeCheck = {
  name: "null-dereference",
  category: "bugs",
  severity: "high",
  title: "A value is used just where it is null",
  description: `A value's member is used where the value can only be null: a test for null is the wrong way round, as
in \`x != null || x.ok\`, or a variable was set to null and nothing has assigned it since. In Go that includes a
pointer that is only declared, and a write to a map that was never made. Method calls in Go and C# are left alone,
because they can take a null receiver.`,
  advice: "Give the variable its value first, reverse the test, or swap && and ||.",
  skipsTests: true,
  on: ["binary", "if", "declarator", "assignment"],
  find: (node, source) => (source.is(node, "binary", "if") ? afterTest(source, node) : afterAssignment(source, node)),
};

function afterTest(source: SourceTree, node: SyntaxNode): Problem | undefined {
  // Ruby's `unless` has the same form as its `if`.
  if (node.type.startsWith("unless")) return undefined;
  const run = logicalRunOf(source, node);
  const [test, next] = run?.operands ?? [node.field("condition"), firstStatementOf(source, node)];
  const comparison = binaryOf(source, test);
  if (!next || !comparison || !isNull(source, comparison.right) || !source.is(comparison.left, "name"))
    return undefined;
  if (!(run?.operator === "||" ? UNEQUAL : EQUAL).test(comparison.operator)) return undefined;
  // In PHP, `==` also takes an empty string or array for null.
  if (source.language === "php" && comparison.operator.length < 3) return undefined;
  const [use] = usesOf(source, comparison.left.text, next);
  const access = use && dereferenceOf(source, use);
  if (!access || isConditional(source, use, next)) return undefined;
  const explanation = `${source.show(access)} is reached only when ${source.show(use)} is ${source.show(comparison.right)}, so it fails.`;
  return { at: access, explanation };
}

function afterAssignment(source: SourceTree, node: SyntaxNode): Problem | undefined {
  const given = givenValueOf(source, node);
  if (!given || !(given.value ? isNull(source, given.value) : startsAsNull(source, node))) return undefined;
  const use = nextUseOf(source, given);
  const access =
    use && (node.field("type")?.type === "map_type" ? writeToMap(source, use) : dereferenceOf(source, use));
  if (!access) return undefined;
  const line = source.masked.locate(node.start, node.end).line;
  const explanation = `${source.show(use)} has no value since line ${line}, so ${source.show(access)} fails.`;
  return { at: access, explanation };
}

/** A `var` of JavaScript may keep the value of an earlier round, and elsewhere a compiler asks for a first value. */
function startsAsNull(source: SourceTree, declarator: SyntaxNode): boolean {
  if (source.language === "go") return /^(pointer|map)_type$/.test(declarator.field("type")?.type ?? "");
  return source.parentOf(declarator)?.type === "lexical_declaration";
}

function writeToMap(source: SourceTree, map: SyntaxNode): SyntaxNode | undefined {
  const element = source.parentOf(map);
  return element && source.is(element, "index") && element.children[0] === map && isWritten(source, element)
    ? element
    : undefined;
}

function firstStatementOf(source: SourceTree, node: SyntaxNode): SyntaxNode | undefined {
  return source.is(node, "if") ? statementsOf(source, node.field("consequence") ?? node.field("body"))[0] : undefined;
}

/** Something may run, or be tested, between the start of `statement` and the use. */
function isConditional(source: SourceTree, use: SyntaxNode, statement: SyntaxNode): boolean {
  return descendants(statement).some(
    (part) =>
      (part.start <= use.start && source.is(part, "function", "block", "ternary", "try")) ||
      (part.end <= use.start && source.is(part, "call", "await")),
  );
}
