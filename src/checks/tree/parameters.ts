import type { SyntaxNode } from "../../languages/syntax";
import { binaryOf, invocationOf, isNull } from "./expressions";
import type { Call, Parameter } from "../../languages/outline";
import type { Source } from "./source";
import { parameterListOf, parameterNamesOf, usesOf } from "./variables";

export type Arguments = Pick<Call, "positionalCount" | "keywords" | "hasSpread">;

const TAKES_NO_ARGUMENT = /^(\w+_separator|block_parameter|receiver_parameter|attribute_list)$/;

export function parametersOf(source: Source, definition: SyntaxNode): Parameter[] {
  const parameters: Parameter[] = [];
  let isPastPositional = false;
  for (const node of parameterListOf(definition)) {
    isPastPositional ||= node.type === "keyword_separator";
    if (TAKES_NO_ARGUMENT.test(node.type) || node.role === "type" || node.field("pattern")?.type === "this") continue;
    const kind = kindOf(source, node) ?? (isPastPositional ? "keyword" : "positional");
    isPastPositional ||= kind === "rest" && source.language === "python";
    const names = parameterNamesOf(source, node).map(({ text }) => text.replace(/^\$/, ""));
    const isOptional =
      kind === "rest" ||
      kind === "keywordRest" ||
      node.field("value") !== undefined ||
      node.tokens.some((token) => token === "=" || token === "?") ||
      isOptionalByHabit(source, node, definition);
    const declared = source.language === "go" && names.length > 0 ? names : [names.join(", ")];
    for (const name of declared) parameters.push({ name, kind, isOptional });
  }
  return parameters;
}

export function argumentsOf(source: Source, call: SyntaxNode): Arguments {
  const given = (invocationOf(source, call)?.arguments ?? []).filter(({ type }) => type !== "block_argument");
  const keywordOf = (node: SyntaxNode) =>
    source.is(node, "pair", "wrapper") ? (node.field("name") ?? node.field("key"))?.text : undefined;
  const keywords = given.flatMap((node) => keywordOf(node)?.replace(/^:/, "") ?? []);
  const hasSpread = given.some((node) => source.is(source.unwrap(node), "spread") || node.role === "arguments");
  return { positionalCount: given.length - keywords.length, keywords, hasSpread };
}

function kindOf(source: Source, parameter: SyntaxNode): Parameter["kind"] | undefined {
  const parts = [parameter, parameter.field("pattern") ?? (parameter.field("type") && parameter.children[0])];
  // The parts of a C# `params` parameter stand directly in the list.
  if (parameter.role === "name" || parts.some((part) => source.is(part, "rest"))) return "rest";
  if (parts.some((part) => source.is(part, "keywordRest"))) return "keywordRest";
  return parameter.type === "keyword_parameter" ? "keyword" : undefined;
}

/** Plain JavaScript has no mark for an optional parameter: the body tests whether it was given. */
function isOptionalByHabit(source: Source, parameter: SyntaxNode, definition: SyntaxNode): boolean {
  if (source.language !== "javascript" || parameter.type !== "identifier") return false;
  return usesOf(source, parameter.text, definition).some((use) => {
    const outer = source.wrapped(use);
    const parent = source.parentOf(outer);
    const binary = binaryOf(source, parent);
    if (binary)
      return binary.left === use && (/^(&&|\|\||\?\?)$/.test(binary.operator) || isNull(source, binary.right));
    const isTested = parent?.tokens.some((token) => /^(!|typeof|\|\|=|\?\?=)$/.test(token));
    return isTested || outer.role === "condition" || parent?.field("optional_chain") !== undefined;
  });
}
