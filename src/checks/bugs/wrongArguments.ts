import type { SyntaxNode } from "../../languages/syntax";
import type { ArgumentShape, ParameterShape } from "../../program/symbols";
import { soleCalleeOf } from "../tree/callees";
import type { CodeCheck } from "../check";
import { invocationOf } from "../tree/expressions";
import { misfit } from "../signatures";
import type { SourceTree } from "../tree/source";
import { isTried, statementsOf } from "../tree/statements";
import { parameterListOf, parameterNamesOf } from "../tree/variables";

export const wrongArguments: CodeCheck = {
  name: "wrong-arguments",
  category: "bugs",
  severity: "high",
  title: "A call does not fit its function",
  description: `A call of a function or method of the same file has too few arguments, too many, or a keyword that it
does not take. Decorated and abstract functions, calls that spread a list, and calls inside a \`try\` are left alone.`,
  advice: "Pass the arguments that the function takes.",
  languages: ["python"],
  skipsTests: true,
  on: ["call"],
  find(node, source) {
    const callee = soleCalleeOf(source, node);
    const receiver = invocationOf(source, node)?.receiverText;
    if (!callee || receiver === "cls" || isTried(source, node) || (receiver && isAbstract(source, callee))) return;
    const given = argumentsOf(source, node);
    const parameters = parametersOf(source, callee);
    const isOwnClass = source.enclosing(callee, "class") === source.enclosing(node, "class");
    if (!given || (receiver && (parameters[0]?.name !== "self" || !isOwnClass))) return;
    const problem = misfit(given, parameters.slice(receiver ? 1 : 0));
    if (!problem) return;
    const line = source.masked.locate(callee.start, callee.start).line;
    return {
      at: source.firstLineOf(node),
      explanation: `For the function defined on line ${line}, this call ${problem}.`,
    };
  },
};

/** What runs is a subclass's method, which may take other arguments. */
function isAbstract(source: SourceTree, method: SyntaxNode): boolean {
  return /^raise NotImplementedError\b/.test(statementsOf(source, method.field("body")).at(-1)?.text ?? "");
}

function parametersOf(source: SourceTree, definition: SyntaxNode): ParameterShape[] {
  const written = parameterListOf(definition);
  const star = written.findIndex(({ text }) => /^\*(?!\*)/.test(text));
  return written.flatMap((node, position): ParameterShape[] => {
    if (node.type.endsWith("_separator")) return [];
    const name = parameterNamesOf(source, node)[0]?.text ?? "";
    if (node.text.startsWith("*"))
      return [{ name, kind: position === star ? "rest" : "keywordRest", isOptional: true }];
    const kind = star >= 0 && position > star ? "keyword" : "positional";
    return [{ name, kind, isOptional: node.field("value") !== undefined }];
  });
}

/** Nothing for a call that spreads a list or a map. */
function argumentsOf(source: SourceTree, call: SyntaxNode): ArgumentShape | undefined {
  const given = invocationOf(source, call)?.arguments ?? [];
  if (given.some((node) => source.is(source.unwrap(node), "spread") || node.role === "arguments")) return undefined;
  const keywords = given.flatMap((node) => (source.is(node, "pair") && node.field("name")?.text) || []);
  return { positionalCount: given.length - keywords.length, keywords };
}
