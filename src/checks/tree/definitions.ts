import type { Span } from "../../core/document";
import { oneLine, shorten } from "../../core/text";
import type { SyntaxNode } from "../../languages/syntax";
import { invocationOf, typeNameOf } from "./expressions";
import { contains, type Definition } from "../../languages/outline";
import { parametersOf } from "./parameters";
import { descendants, type Source } from "./source";

type Naming = Pick<Definition, "name" | "owner" | "isAnonymous">;

const MAX_SIGNATURE_LENGTH = 240;
const MAX_CALLBACK_NAME_LENGTH = 80;
const EXPORTS = /^(module\.)?exports$/;
const COMMENT_LINE = /^\s*(\/\/|#(?!!)|\/?\*)/;
const KEEPS_PARAMETERS = /^@(\w+\.)?(staticmethod|classmethod|abstractmethod|override|final|cache|lru_cache)\b/;

export function definitionsOf(source: Source): Definition[] {
  const definitions: Definition[] = [];
  const open: { index: number; definition: Definition }[] = [];
  for (const node of source.nodes) {
    if (!source.is(node, "function", "class", "type")) continue;
    while (open.length > 0 && (open.at(-1)?.definition.end ?? 0) <= node.start) open.pop();
    const parent = open.at(-1);
    const naming = namingOf(source, node);
    const isInNamedFunction = open.some(({ definition }) => isCallable(definition) && !definition.isAnonymous);
    if (!naming || (naming.isAnonymous && isInNamedFunction)) continue;
    const definition = { ...describe(source, node, naming), parent: parent?.index };
    if (parent && contains(definition, parent.definition)) continue;
    open.push({ index: definitions.push(definition) - 1, definition });
  }
  return definitions;
}

export function isCallable({ kind }: Definition): boolean {
  return kind !== "class" && kind !== "type";
}

/** A function or class has its own name, or that of what holds it, or that of the call that takes it. */
export function namingOf(source: Source, node: SyntaxNode): Naming | undefined {
  const outer = source.wrapped(node);
  const holder = source.parentOf(outer);
  const isHeld = source.is(holder, "declarator", "assignment", "pair") && holder?.children.at(-1) === outer;
  const target = source.unwrap(isHeld ? holder?.children.find((part) => !source.is(part, "decorator")) : undefined);
  const ownName = node.field("name");
  if (target && (EXPORTS.test(target.text) || source.is(target, "index"))) return { name: ownName?.text ?? "default" };
  if (target && source.is(target, "member")) {
    const owner = target.children[0]?.text.replace(/\.prototype$/, "") ?? "";
    const name = target.children.at(-1)?.text ?? "";
    if (source.description.self.test(owner)) return { name, owner: classNameAround(source, node) };
    return { name, owner: EXPORTS.test(owner) ? undefined : owner };
  }
  const name = target ? (holder?.field("name") ?? holder?.field("key") ?? target) : ownName;
  if (name) {
    const shown = source.masked.text.slice(name.start, name.end).replace(/^["']|["']$|^.*::/g, "");
    return { name: shown, owner: ownerOf(source, target && holder ? holder : node) };
  }
  if (holder?.tokens.includes("default")) return { name: "default" };
  const property = node.type === "accessor_declaration" && node.field("body") && source.enclosing(node, "declarator");
  if (property) return { name: `${property.field("name")?.text}.${node.tokens[0]}`, owner: ownerOf(source, property) };
  return callbackNaming(source, outer);
}

/** The span from the comments and decorators above a node to its end. */
export function withLeadingComments(source: Source, node: SyntaxNode): Span {
  const { masked } = source;
  let first = node;
  while (source.is(source.siblingOf(first, -1), "decorator")) first = source.siblingOf(first, -1) ?? first;
  const previous = [first, ...source.ancestorsOf(first)].map((outer) => source.siblingOf(outer, -1)).find(Boolean);
  const limit = previous?.end ?? 0;
  let start = first.start;
  for (let line = masked.lineAt(start) - 1; line >= 1; line = masked.lineAt(start) - 1) {
    const text = masked.lineText(line);
    const isBlockEnd = text.trimEnd().endsWith("*/");
    const opening = isBlockEnd ? masked.text.lastIndexOf("/*", masked.lineEnd(line)) : masked.lineStart(line);
    const lineStart = masked.lineStart(masked.lineAt(opening));
    if (opening < 0 || lineStart < limit || !(isBlockEnd || COMMENT_LINE.test(text))) break;
    start = lineStart + masked.lineText(masked.lineAt(opening)).search(/\S/);
  }
  return { start, end: node.end };
}

function describe(source: Source, node: SyntaxNode, naming: Naming): Definition {
  const whole = statementAround(source, node, naming);
  const decorators = whole.children.filter((child) => source.is(child, "decorator")).map(({ text }) => text);
  const kind = kindOf(source, node, naming);
  const takesSelf = source.language === "python" && naming.owner !== undefined && !decorators.includes("@staticmethod");
  const parameters = parametersOf(source, node);
  const signatureSpan = signatureSpanOf(source, node, whole);
  return {
    ...withLeadingComments(source, whole),
    ...naming,
    kind,
    signature: shorten(oneLine(source.masked.text.slice(signatureSpan.start, signatureSpan.end)), MAX_SIGNATURE_LENGTH),
    signatureSpan,
    parameters: takesSelf && parameters[0]?.kind === "positional" ? parameters.slice(1) : parameters,
    bases: source.is(node, "function") ? undefined : basesOf(source, node),
    isWrapped:
      source.language === "python"
        ? decorators.some((decorator) => !KEEPS_PARAMETERS.test(decorator))
        : source.is(node, "function") &&
          /^(javascript|php)$/.test(source.language) &&
          /\barguments[.[]|\(arguments\b|, arguments\)|\bfunc_get_args\(/.test(node.text),
  };
}

function kindOf(source: Source, node: SyntaxNode, { name, owner }: Naming): Definition["kind"] {
  if (!source.is(node, "function")) return source.is(node, "class") ? "class" : "type";
  if (owner === undefined) return "function";
  const isConstructor = name === source.description.constructorName || node.type === "constructor_declaration";
  return isConstructor ? "constructor" : "method";
}

function ownerOf(source: Source, node: SyntaxNode): string | undefined {
  const receiver = node.field("receiver")?.children[0];
  if (receiver) return typeNameOf(receiver.field("type"));
  const container = source.enclosing(node, "function", "class", "type", "map");
  if (!container || source.is(container, "function")) return undefined;
  if (!source.is(container, "map")) return namingOf(source, container)?.name;
  const holder = source.parentOf(container);
  if (!source.is(holder, "declarator", "assignment", "pair")) return undefined;
  const name = holder?.children[0]?.text ?? "";
  return EXPORTS.test(name) ? undefined : name;
}

function classNameAround(source: Source, node: SyntaxNode): string | undefined {
  const around = source.enclosing(node, "class") ?? source.enclosing(node, "function");
  return around?.field("name")?.text;
}

function callbackNaming(source: Source, outer: SyntaxNode): Naming | undefined {
  const parent = source.parentOf(outer);
  const call = source.is(parent, "call") ? parent : source.parentOf(parent);
  const invocation = invocationOf(source, call);
  if (!call || !invocation) return undefined;
  const label = source.unwrap(invocation.arguments[0]);
  const shown = (span: Span) => source.masked.text.slice(span.start, span.end);
  const receiver = invocation.receiver && source.is(invocation.receiver, "name") ? `${invocation.receiverText}.` : "";
  const name = `${receiver}${invocation.name}(${label && source.is(label, "string") ? shown(label) : ""})`;
  return { name: shorten(oneLine(name), MAX_CALLBACK_NAME_LENGTH), isAnonymous: true };
}

/** The node with whatever declares, assigns, exports or decorates it. For a callback, with the call too. */
function statementAround(source: Source, node: SyntaxNode, { isAnonymous }: Naming): SyntaxNode {
  let whole = node;
  for (const outer of source.ancestorsOf(node)) {
    const isShared = outer.children.filter((child) => child.type === whole.type).length > 1;
    const belongs = isAnonymous
      ? !source.is(outer, "block", "function", "class", "case", "if", "map", "list") && outer.role !== "body"
      : source.is(outer, "wrapper", "declarator", "declaration", "assignment", "pair", "statement") && !isShared;
    if (!belongs) break;
    whole = outer;
  }
  return whole;
}

function signatureSpanOf(source: Source, node: SyntaxNode, whole: SyntaxNode): Span {
  const { masked } = source;
  const line = masked.lineAt((node.field("name") ?? node).start);
  const start = Math.max(whole.start, masked.lineStart(line) + masked.lineText(line).search(/\S/));
  const body = node.field("body");
  if (!body) return { start, end: node.end };
  const beforeBody = source.siblingOf(body, -1)?.end;
  return { start, end: beforeBody !== undefined && beforeBody > start ? beforeBody : body.start };
}

function basesOf(source: Source, node: SyntaxNode): string[] {
  const clauses = [...node.children, ...(node.field("body")?.children ?? [])].filter((part) =>
    source.is(part, "bases"),
  );
  const isList = (part: SyntaxNode) => source.is(part, "bases") || /_(clause|list)$/.test(part.type);
  return clauses
    .flatMap((clause) => descendants(clause, isList))
    .flatMap((part) => (isList(part) || part.role === "method" ? [] : (typeNameOf(part) ?? [])));
}
