import { contains } from "../../core/document";
import type { SyntaxNode } from "../../languages/syntax";
import type { CodeCheck, Problem } from "../check";
import { invocationOf, isLiteral, isRepeatedNearby } from "../tree/expressions";
import { dereferenceOf, type GivenValue, givenValueOf, nextUseOf } from "../tree/nullValues";
import type { SourceTree } from "../tree/source";
import { isTried } from "../tree/statements";

export const uncheckedResult: CodeCheck = {
  name: "unchecked-result",
  category: "bugs",
  severity: "medium",
  confidence: "medium",
  title: "A result that can be null is used without a test",
  description: `A function of the project, in any file, has a \`return null\`, and its caller uses a member of the
result at once. In Go, the function returns \`nil\` with no error. It is left alone where the caller may know better:
the call has no argument or ends in a literal, a condition has tested an argument, the caller can leave between the
call and the use, or the use is inside a \`try\`. So is a function that only passes on a null argument.`,
  advice: "Test the result before using it, or have the function raise an error when it has none.",
  skipsTypeScript: true,
  skipsTests: true,
  on: ["declarator", "assignment", "call"],
  find(node, source) {
    if (source.is(node, "call")) {
      const outer = source.parentOf(source.wrapped(node));
      const value = outer && source.is(outer, "await") ? outer : node;
      return suspect(source, value, value);
    }
    const given = givenValueOf(source, node);
    if (!given?.value || !source.is(given.value, "call", "await")) return;
    const use = nextUseOf(source, given);
    const problem = use && suspect(source, given.value, use, errorBeside(source, given));
    return problem && !mayLeaveBefore(source, use, given) ? problem : undefined;
  },
};

function suspect(source: SourceTree, value: SyntaxNode, use: SyntaxNode, error?: string): Problem | undefined {
  const isAwaited = source.is(value, "await");
  const call = isAwaited ? source.unwrap(value.children[0]) : value;
  const access = dereferenceOf(source, use);
  if (!call || !access || !source.is(call, "call") || isTried(source, use)) return undefined;
  if (endsInLiteral(source, call)) return undefined;
  // To test an error is to believe that a result comes with none, whatever else the caller has tested.
  if (!error && mayKnowBetter(source, call)) return undefined;
  return {
    at: access,
    explanation: `${source.show(call)} can return no value${error ? " and no error" : ""}, and then ${source.show(access)} fails.`,
    premise: { kind: "givesNull", call: { start: call.start, end: call.end }, isAwaited },
  };
}

/** The last of the variables that take a call's several results. */
function errorBeside(source: SourceTree, { name }: GivenValue): string | undefined {
  const targets = source.parentOf(name);
  return targets?.type === "expression_list" ? targets.children.slice(1).at(-1)?.text : undefined;
}

/** A key that is known to be there, or a flag that asks for a result. */
function endsInLiteral(source: SourceTree, call: SyntaxNode): boolean {
  return isLiteral(source, source.unwrap(invocationOf(source, call)?.arguments.at(-1)));
}

function mayKnowBetter(source: SourceTree, call: SyntaxNode): boolean {
  const given = (invocationOf(source, call)?.arguments ?? []).map((argument) => source.unwrap(argument));
  if (given.length === 0 || isRepeatedNearby(source, call)) return true;
  const variables = new Set(given.filter((argument) => !isLiteral(source, argument)).map(({ text }) => text));
  const isAskedAbout = (part: SyntaxNode) =>
    variables.has(part.text) && source.is(source.enclosing(part, "call", "binary", "if"), "call", "binary");
  return conditionsBefore(source, call).some((condition) => source.ownNodesOf(condition).some(isAskedAbout));
}

/** Those around the node, and those of the statements that come before it on the way. */
function conditionsBefore(source: SourceTree, node: SyntaxNode): SyntaxNode[] {
  const definition = source.enclosing(node, "function") ?? source.root;
  const around = source.ancestorsOf(node).filter((outer) => contains(definition, outer));
  const earlier = around.flatMap(({ children }) => children.filter(({ end }) => end <= node.start));
  return earlier.flatMap((part) => (part.role === "condition" ? part : (part.field("condition") ?? [])));
}

/** The function may have told its failure in another way, as by writing the response. */
function mayLeaveBefore(source: SourceTree, use: SyntaxNode, given: GivenValue): boolean {
  const { statement } = given;
  const errorTest = `${errorBeside(source, given)} != nil`;
  const between = (source.parentOf(statement)?.children ?? []).filter(
    (other) => other.start >= statement.end && other.start < use.start && other.field("condition")?.text !== errorTest,
  );
  const leaves = (part: SyntaxNode) =>
    part.end <= use.start && source.is(part, "return", "throw", "break", "continue", "goto", "assert");
  return between.some((other) => source.ownNodesOf(other).some(leaves));
}
