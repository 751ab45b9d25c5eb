// What can be told of a text from its own file: enough to find the file, function or variable that it names.
import { posix } from "node:path";
import type { SyntaxNode } from "../syntax";
import type { PhpLowering } from "./scope";

/** Stands for a part that the file does not spell out. */
export const GAP = "\0";
const MAX_TEXTS = 8;
const MAX_DEPTH = 3;

/** The value of a string with nothing put into it. */
export function plainText(node: SyntaxNode | undefined): string | undefined {
  if (node?.type === "argument") return plainText(node.children.at(-1));
  if (node?.type !== "string" && node?.type !== "encapsed_string") return undefined;
  return node.children.every(({ type }) => type === "string_content") ? node.text.slice(1, -1) : undefined;
}

/** Reads a statement such as `define("NAME", value);`. */
export function definedConstant(statement: SyntaxNode): { name: string; value: SyntaxNode } | undefined {
  const call = statement.type === "expression_statement" ? statement.children[0] : undefined;
  if (call?.field("function")?.text !== "define") return undefined;
  const [name, value] = argumentNodes(call);
  const text = plainText(name);
  return text && value ? { name: text, value } : undefined;
}

export function argumentNodes(call: SyntaxNode): SyntaxNode[] {
  return (call.childOfType("arguments")?.children ?? []).flatMap(({ children }) => children.at(-1) ?? []);
}

/** The punctuation between a child and the one before it, which the tree does not keep. */
export function textBefore({ children, text, start }: SyntaxNode, position: number): string {
  return text.slice((children[position - 1]?.end ?? start) - start, (children[position]?.start ?? start) - start);
}

/** Each text that an expression may be. The file's own path starts with a slash, at the project's folder. */
export function possibleTexts(lowering: PhpLowering, node: SyntaxNode | undefined, depth = 0): string[] {
  if (!node || depth > MAX_DEPTH) return [GAP];
  const textsOf = (part: SyntaxNode | undefined): string[] => possibleTexts(lowering, part, depth);
  const anyOf = (values: SyntaxNode[]): string[] =>
    values.length > 0 ? [...new Set(values.flatMap((value) => possibleTexts(lowering, value, depth + 1)))] : [GAP];
  switch (node.type) {
    case "string_content":
      return [node.text];
    case "string":
    case "encapsed_string":
    case "parenthesized_expression":
      return joined(node.children.map(textsOf));
    case "binary_expression":
      return node.tokens.length === 0 ? joined(node.children.map(textsOf)) : [GAP];
    case "variable_name":
      return anyOf(assignmentsIn(lowering.scope.node).get(node.text) ?? []);
    case "name": {
      if (node.text === "__FILE__") return [`/${lowering.path}`];
      if (node.text === "__DIR__") return [posix.dirname(`/${lowering.path}`)];
      if (/^(DIRECTORY_SEPARATOR|DS)$/.test(node.text)) return ["/"];
      const constants = lowering.root.children.flatMap((statement) => definedConstant(statement) ?? []);
      return anyOf(constants.filter(({ name }) => name === node.text).map(({ value }) => value));
    }
    case "function_call_expression": {
      const [path, levels] = argumentNodes(node);
      if (node.field("function")?.text !== "dirname") return [GAP];
      const up = "/..".repeat(Number(/^\d$/.exec(levels?.text ?? "")?.[0] ?? 1));
      return textsOf(path).map((text) => (text.includes(GAP) ? GAP : posix.normalize(text + up)));
    }
    default:
      return [GAP];
  }
}

/** The one name that an expression spells, if it can only be that. */
export function knownName(lowering: PhpLowering, node: SyntaxNode | undefined): string | undefined {
  const [only = "", other] = possibleTexts(lowering, node);
  return other === undefined && /^[a-z_]\w*$/i.test(only) ? only : undefined;
}

function joined(parts: string[][]): string[] {
  return parts.reduce(
    (starts, ends) => starts.flatMap((start) => ends.map((end) => start + end)).slice(0, MAX_TEXTS),
    [""],
  );
}

const assignments = new WeakMap<SyntaxNode, Map<string, SyntaxNode[]>>();

function assignmentsIn(scope: SyntaxNode): Map<string, SyntaxNode[]> {
  const known = assignments.get(scope);
  if (known) return known;
  const values = new Map<string, SyntaxNode[]>();
  const visit = (node: SyntaxNode): void => {
    const [target, value] = node.children;
    if (node.type.endsWith("assignment_expression") && target?.type === "variable_name" && value) {
      values.set(target.text, [
        ...(values.get(target.text) ?? []),
        node.type === "assignment_expression" ? value : node,
      ]);
    }
    if (node.type !== "function_definition" && node.type !== "declaration_list") node.children.forEach(visit);
  };
  scope.children.forEach(visit);
  assignments.set(scope, values);
  return values;
}
