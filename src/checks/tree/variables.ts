import type { SyntaxNode } from "../../languages/syntax";
import { assignmentOf, invocationOf, typeNameOf } from "./expressions";
import { descendants, type SourceTree } from "./source";

/** A place where a variable is declared or assigned. */
export interface Binding {
  name: SyntaxNode;
  type?: SyntaxNode;
  value?: SyntaxNode;
}

export interface Variable {
  /** The function, class or file that it belongs to. */
  scope: SyntaxNode;
  bindings: Binding[];
}

type Scopes = Map<SyntaxNode, Map<string, Binding[]>>;

const FIELD = /^(?:this\.|self\.|\$this->|@)(\w+)$/;
const knownScopes = new WeakMap<SourceTree, Scopes>();

/** The variable that a name, or a field of `this`, stands for. Blocks are not told apart within a function. */
export function variableOf(source: SourceTree, use: SyntaxNode, name = use.text): Variable | undefined {
  const scopes = knownScopes.get(source) ?? collectScopes(source);
  knownScopes.set(source, scopes);
  const field = FIELD.exec(name)?.[1];
  for (let scope = source.parentOf(use); scope; scope = source.parentOf(scope)) {
    const isClass = source.is(scope, "class", "type");
    if (field ? !isClass : isClass && !source.description.hasImplicitReceiver) continue;
    const bindings = scopes.get(scope)?.get(field ?? name);
    if (bindings) return { scope, bindings };
  }
  return undefined;
}

/** The class of a value, where the file leaves no doubt. */
export function classOf(source: SourceTree, wrapped: SyntaxNode | undefined, hops = 1): string | undefined {
  const node = source.unwrap(wrapped);
  if (!node) return undefined;
  if (source.is(node, "name", "member")) {
    const classes = (variableOf(source, node)?.bindings ?? []).map(({ type, value }) => {
      const declared = typeNameOf(type);
      return declared && declared !== "var" ? declared : hops >= 0 ? classOf(source, value, hops - 1) : undefined;
    });
    return new Set(classes).size === 1 ? classes[0] : undefined;
  }
  if (source.is(node, "new")) return invocationOf(source, node)?.name;
  return source.description.construction?.exec(node.text)?.slice(1).join("");
}

/** Also the key of Ruby's `f(size:)`, which stands for the variable too. */
export function isName(source: SourceTree, node: SyntaxNode): boolean {
  return source.is(node, "name") || (node.type === "hash_key_symbol" && !source.siblingOf(node, 1));
}

/** Every mention of a name inside a node, apart from members and keys that happen to be called the same. */
export function usesOf(source: SourceTree, name: string, within: SyntaxNode): SyntaxNode[] {
  return descendants(within).filter((node) => {
    if (node.end - node.start !== name.length || !isName(source, node) || node.text !== name) return false;
    const parent = source.parentOf(node);
    return !source.is(parent, "member") || parent?.children[0] === node;
  });
}

export function parameterListOf(definition: SyntaxNode): SyntaxNode[] {
  const list =
    definition.field("parameters") ?? definition.field("parameter") ?? definition.childOfType("parameter_list");
  if (!list) return [];
  return /parameters$|parameter_list$/.test(list.type) ? list.children : [list];
}

/** A parameter has several names where Go gives them one type, and where JavaScript destructures it. */
export function parameterNamesOf(source: SourceTree, parameter: SyntaxNode): SyntaxNode[] {
  const named = parameter.fields("name");
  if (named.length > 0) return named;
  return namesIn(source, parameter.field("pattern") ?? parameter.field("left") ?? parameter);
}

function collectScopes(source: SourceTree): Scopes {
  const scopes: Scopes = new Map();
  for (const node of source.nodes) {
    for (const binding of bindingsOf(source, node)) {
      const field = FIELD.exec(binding.name.text)?.[1];
      const ownScope = source.is(node, "function", "class")
        ? node
        : source.enclosing(node, "function", "class", "type");
      const isField = field !== undefined || node.type === "property_promotion_parameter" || isPromoted(node);
      const scope = (isField ? source.enclosing(node, "class") : ownScope) ?? source.root;
      const key = field ?? (source.is(scope, "class") ? binding.name.text.replace(/^\$/, "") : binding.name.text);
      const variables = scopes.get(scope) ?? new Map<string, Binding[]>();
      const bindings = variables.get(key) ?? [];
      bindings.push(binding);
      scopes.set(scope, variables.set(key, bindings));
    }
  }
  return scopes;
}

function isPromoted(parameter: SyntaxNode): boolean {
  return (
    parameter.type === "required_parameter" &&
    (parameter.tokens.includes("readonly") || parameter.childOfType("accessibility_modifier") !== undefined)
  );
}

function bindingsOf(source: SourceTree, node: SyntaxNode): Binding[] {
  const ofParameter = (parameter: SyntaxNode) =>
    parameterNamesOf(source, parameter).map((name) => ({ name, type: parameter.field("type") }));
  switch (source.kindOf(node)) {
    case "function":
    case "class":
      return [...(node.field("receiver")?.children ?? []), ...parameterListOf(node)].flatMap(ofParameter);
    case "parameter":
      return node.type === "property_promotion_parameter" || isPromoted(node) ? ofParameter(node) : [];
    case "forEach": {
      const header = node.childOfType("range_clause") ?? node;
      const target = header.field("left") ?? header.field("name") ?? header.field("pattern") ?? header.children[1];
      return namesIn(source, target).map((name) => ({ name, type: node.field("type") }));
    }
    case "declarator": {
      const target = node.field("name") ?? node.field("left") ?? node.field("property");
      const type = node.field("type") ?? source.parentOf(node)?.field("type");
      const value = node.tokens.some((token) => token.endsWith("=")) ? node.children.at(-1) : undefined;
      return namesIn(source, target).map((name, position) => ({ name, type, value: position ? undefined : value }));
    }
    case "assignment": {
      const { target, value } = assignmentOf(source, node) ?? {};
      const type = node.field("type");
      if (target && FIELD.test(target.text) && !source.description.declaresFields) {
        return [{ name: target, type, value }];
      }
      if (!source.description.assignmentDeclares || source.is(target, "member", "index", "call")) return [];
      return namesIn(source, target).map((name) => ({ name, type, value: name === target ? value : undefined }));
    }
    default:
      return [];
  }
}

function namesIn(source: SourceTree, pattern: SyntaxNode | undefined): SyntaxNode[] {
  if (!pattern) return [];
  const isAside = ({ role }: SyntaxNode) => role === "type" || role === "key" || role === "right";
  const parts = descendants(pattern, (node) => !source.is(node, "name", "member", "index") && !isAside(node));
  return parts.filter((node) => source.is(node, "name") && !isAside(node));
}
