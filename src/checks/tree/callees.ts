import type { SyntaxNode } from "../../languages/syntax";
import { namingOf } from "./naming";
import { type WrittenCall, invocationOf } from "./expressions";
import type { SourceTree } from "./source";
import { variableOf } from "./variables";

type Named = Pick<WrittenCall, "name" | "receiverText">;

const knownReboundNames = new WeakMap<SourceTree, Set<string>>();
const knownFunctions = new WeakMap<SourceTree, Map<string, SyntaxNode[]>>();

/** The functions of this file that a call by a bare name, or on `this`, can mean. */
export function ownCalleesOf(
  source: SourceTree,
  node: SyntaxNode,
  call: Named | undefined = invocationOf(source, node),
): SyntaxNode[] {
  const { self, hasImplicitReceiver } = source.description;
  if (!call || (call.receiverText !== undefined && !self.test(call.receiverText))) return [];
  const visible = (functionsByName(source).get(call.name) ?? []).filter((definition) => {
    const scope = source.enclosing(definition, "function", "class", "map") ?? source.root;
    const isMember = source.is(scope, "class", "map");
    const isReachable = call.receiverText === undefined ? !isMember || hasImplicitReceiver : isMember;
    return isReachable && scope.start <= node.start && node.end <= scope.end;
  });
  const written = call.receiverText === undefined ? call.name : `${call.receiverText}.${call.name}`;
  const bindings = visible.length > 0 ? (variableOf(source, node, written)?.bindings ?? []) : [];
  return bindings.every(({ value }) => source.is(value, "function")) ? visible : [];
}

/** The one function that a call is sure to run as it is written: not overloaded, decorated, imported or reassigned. */
export function soleCalleeOf(
  source: SourceTree,
  node: SyntaxNode,
  call: Named | undefined = invocationOf(source, node),
): SyntaxNode | undefined {
  const [callee, other] = ownCalleesOf(source, node, call);
  if (!call || !callee?.field("name") || other || isDecorated(source, callee)) return undefined;
  const container = source.parentOf(callee);
  const standsPlainly =
    container === source.root ||
    source.is(container, "declaration") ||
    source.is(source.parentOf(container), "class", "function");
  return standsPlainly && !reboundNames(source).has(call.name) ? callee : undefined;
}

export function isAsync(definition: SyntaxNode): boolean {
  const hasModifier = definition.childrenOfType("modifier").some(({ text }) => text === "async");
  return definition.tokens.includes("async") || hasModifier;
}

export function isDecorated(source: SourceTree, definition: SyntaxNode): boolean {
  return source.is(source.siblingOf(definition, -1), "decorator");
}

/** What the function's own `return` statements give, apart from nothing. */
export function returnedBy(source: SourceTree, definition: SyntaxNode): SyntaxNode[] {
  return source.ownNodesOf(definition).flatMap((part) => (source.is(part, "return") && part.children[0]) || []);
}

function reboundNames(source: SourceTree): Set<string> {
  const names =
    knownReboundNames.get(source) ??
    new Set(
      source.nodes.flatMap((node) => {
        const code = source.is(node, "import") ? node : source.is(node, "assignment") ? node.children[0] : undefined;
        return code?.text.match(/[$\w]+/g) ?? [];
      }),
    );
  knownReboundNames.set(source, names);
  return names;
}

function functionsByName(source: SourceTree): Map<string, SyntaxNode[]> {
  const known = knownFunctions.get(source);
  if (known) return known;
  const functions = new Map<string, SyntaxNode[]>();
  for (const node of source.nodes.filter((part) => source.is(part, "function"))) {
    const name = namingOf(source, node)?.name;
    if (name) functions.set(name, [...(functions.get(name) ?? []), node]);
  }
  knownFunctions.set(source, functions);
  return functions;
}
