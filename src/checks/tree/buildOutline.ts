import type { SyntaxNode } from "../../languages/syntax";
import { definitionsOf, withLeadingComments } from "./definitions";
import { type Invocation, invocationOf, typeNameOf } from "./expressions";
import type { Call, Mention, Outline } from "../../languages/outline";
import { argumentsOf } from "./parameters";
import type { Source } from "./source";
import { classOf, variableOf } from "./variables";

const MAX_RECEIVER_LENGTH = 100;

export function buildOutline(source: Source, hasSyntaxErrors: boolean): Outline {
  const { root, nodes, description } = source;
  const namespace = root.children.find((node) => source.is(node, "namespace"));
  return {
    language: source.language,
    hasSyntaxErrors,
    namespace: (namespace?.field("name") ?? namespace?.children.at(-1))?.text,
    definitions: definitionsOf(source),
    calls: nodes.flatMap((node) => callOf(source, node) ?? []),
    typeMentions: nodes.flatMap((node) => typeMentionOf(source, node) ?? []),
    imports: nodes.flatMap((node) =>
      description.importsOf(node).map((found) => ({ ...found, start: node.start, end: node.end })),
    ),
    exports: root.children.flatMap((statement) => description.exportsOf?.(statement) ?? []),
    statements: root.children.map((statement) => withLeadingComments(source, statement)),
  };
}

/** For a caller that only wants the checks: it lists nothing. */
export function emptyOutline({ language }: Source, hasSyntaxErrors: boolean): Outline {
  const lists = { definitions: [], calls: [], typeMentions: [], imports: [], exports: [], statements: [] };
  return { language, hasSyntaxErrors, ...lists };
}

function callOf(source: Source, node: SyntaxNode): Call | undefined {
  const invocation = invocationOf(source, node) ?? bareRubyCall(source, node);
  if (!invocation?.name) return undefined;
  const { name, receiver, receiverText } = invocation;
  const canBeVariable = receiverText !== undefined || !/^(java|ruby)$/.test(source.language);
  const variable = canBeVariable ? variableOf(source, node, receiverText ?? name) : undefined;
  const holdsDefinition = variable?.bindings.some(
    ({ value }) =>
      source.is(source.unwrap(value), "function", "class") || /^(require|await import)\(/.test(value?.text ?? ""),
  );
  return {
    start: node.start,
    end: node.end,
    name,
    receiver: receiverText?.slice(0, MAX_RECEIVER_LENGTH),
    receiverType: classOf(source, receiver),
    isThroughLocal: source.is(variable?.scope, "function") && !holdsDefinition,
    isConstruction: source.is(node, "new"),
    ...argumentsOf(source, node),
  };
}

/** A name that is no variable is a call without arguments. */
function bareRubyCall(source: Source, node: SyntaxNode): Invocation | undefined {
  if (source.language !== "ruby" || node.type !== "identifier") return undefined;
  const isCall = node.role !== "method" && node.role !== "name" && !variableOf(source, node);
  return isCall ? { name: node.text, arguments: [] } : undefined;
}

function typeMentionOf(source: Source, node: SyntaxNode): Mention | undefined {
  const isCapitalized = source.is(node, "name") && /^[A-Z]\w*[a-z]/.test(node.text);
  // In Go and C# a capital does not set types apart from functions and fields.
  const isType = source.is(node, "typeName") || (isCapitalized && !/^(go|csharp)$/.test(source.language));
  const isDeclared = node.role === "name" && source.is(source.parentOf(node), "class", "type");
  const name = isType && !isDeclared ? typeNameOf(node) : undefined;
  return name === undefined ? undefined : { name, start: node.start, end: node.end };
}
