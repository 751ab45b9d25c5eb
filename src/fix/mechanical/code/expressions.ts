// The forms that JavaScript, Python and Java share, under one name each.
import type { SyntaxNode } from "../../../languages/syntax";

export const FUNCTION =
  /^((generator_)?function(_declaration|_expression|_definition)?|arrow_function|method_definition|lambda)$/;
export const CLASS = /^(abstract_)?class(_declaration|_definition)?$/;
export const NOTHING = /^(null|undefined|none)$/;

const CALL = /^(call|call_expression|new_expression|method_invocation)$/;
const WRAPPER = /^(await|(await|parenthesized|non_null|as|satisfies)_expression|type|type_annotation)$/;
const UNESCAPED_LITERAL = /^(["'`])((?:(?!\1|\$\{)[^\\])*)\1$/;

export interface CallSyntax {
  node: SyntaxNode;
  callee: SyntaxNode;
  /** The last name of the callee: `query` in `pool.query`. */
  name: SyntaxNode;
  /** What stands before that name. */
  receiver?: SyntaxNode;
  args: SyntaxNode[];
}

export function callOf(node: SyntaxNode): CallSyntax | undefined {
  const list = node.field("arguments");
  if (!CALL.test(node.type) || (list && !list.type.startsWith("argument"))) return undefined;
  const callee = node.field("function") ?? node.field("constructor") ?? node;
  const name = callee.field("property") ?? callee.field("attribute") ?? callee.field("name") ?? callee;
  return { node, callee, name, receiver: callee.field("object"), args: list?.children ?? [] };
}

/** `a.b` and `a["b"]` alike. A computed key has no name. */
export function memberOf(node: SyntaxNode): { object: SyntaxNode; key?: string } | undefined {
  const object = node.type === "subscript" ? node.field("value") : (node.field("object") ?? node.field("module"));
  if (!object || CALL.test(node.type)) return undefined;
  const name = node.field("property") ?? node.field("attribute") ?? node.field("name");
  return { object, key: name?.text ?? literalText(node.field("index") ?? node.field("subscript")) };
}

/** Without the brackets, `await` and type assertions around it. */
export function unwrapped(node: SyntaxNode): SyntaxNode {
  const [inner] = node.children;
  return inner && isWrapper(node) ? unwrapped(inner) : node;
}

export function isWrapper({ type }: SyntaxNode): boolean {
  return WRAPPER.test(type);
}

/** The operands of a conditional or a logical operator, one of which is its value. */
export function alternativesOf({ type, tokens, children }: SyntaxNode): SyntaxNode[] | undefined {
  if (type === "ternary_expression") return children.slice(1);
  if (type === "conditional_expression") return children.toSpliced(1, 1);
  return tokens.some((token) => ["||", "??", "&&", "or", "and"].includes(token)) ? children : undefined;
}

export function literalText(node: SyntaxNode | undefined): string | undefined {
  return node?.type.includes("string") ? UNESCAPED_LITERAL.exec(node.text)?.[2] : undefined;
}

/** The value of a keyword argument, or of an object's entry. */
export function entryOf(entries: SyntaxNode[], key: string): SyntaxNode | undefined {
  const entry = entries.findLast((candidate) => keyOf(candidate) === key);
  return entry?.field("value") ?? entry;
}

export function keyOf(entry: SyntaxNode): string | undefined {
  if (entry.type.startsWith("shorthand_property_identifier")) return entry.text;
  const key = /^(pair|keyword_argument|method_definition)/.test(entry.type) ? entry.children[0] : undefined;
  return key?.type.endsWith("identifier") ? key.text : literalText(key);
}

/** Whether an argument or an entry can supply names that the code does not show. */
export function isOpenEnded({ type, children }: SyntaxNode): boolean {
  return /spread|splat/.test(type) || children[0]?.type === "computed_property_name";
}
