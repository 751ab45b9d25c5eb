import type { SyntaxNode } from "../../languages/syntax";
import { descendants, type SourceTree } from "./source";

export interface Binary {
  left: SyntaxNode;
  /** `and`, `or`, `is` and `is not` are given as `&&`, `||`, `===` and `!==`. */
  operator: string;
  right: SyntaxNode;
}

export interface WrittenCall {
  /** For a construction, the class. */
  name: string;
  /** The code before the dot. */
  receiverText?: string;
  /** Absent also where the grammar gives the receiver no node, as for `this` in C#. */
  receiver?: SyntaxNode;
  arguments: SyntaxNode[];
}

export const EQUAL = /^===?$/;
export const UNEQUAL = /^!==?$/;
export const COMPARISON = /^([=!]==?|[<>]=?)$/;

const SPELLINGS: Record<string, string> = { and: "&&", or: "||", is: "===", "is not": "!==", "<>": "!=" };
const READS_ONLY =
  /^(get[A-Z]\w*|is[A-Z_]\w*|len|length|size|count|equals|isinstance|isset|empty|strlen|[sS]tarts[wW]ith|\w+\?)$/;
const ADVANCES =
  /next|random|rand$|sample|read|pop|shift|time|now|^gets?c?$|get(And|Int|Long|Short|Char|Byte|Token)|!$/i;

export function binaryOf(source: SourceTree, wrapped: SyntaxNode | undefined): Binary | undefined {
  const node = source.unwrap(wrapped);
  const [left, right, third] = node?.children ?? [];
  if (!node || !source.is(node, "binary") || !left || !right || third) return undefined;
  const operator = node.tokens.join(" ");
  return { left: source.unwrap(left), operator: SPELLINGS[operator] ?? operator, right: source.unwrap(right) };
}

/** The operands of a whole run of `&&` or of `||`. Nothing for a part of such a run. */
export function logicalRunOf(
  source: SourceTree,
  node: SyntaxNode,
): { operator: string; operands: SyntaxNode[] } | undefined {
  const operator = binaryOf(source, node)?.operator;
  if (operator !== "&&" && operator !== "||") return undefined;
  const continues = (part?: SyntaxNode) => part?.type === node.type && binaryOf(source, part)?.operator === operator;
  if (continues(source.parentOf(node))) return undefined;
  const operands = descendants(node, continues).filter((part) => !continues(part));
  return { operator, operands: operands.map((operand) => source.unwrap(operand)) };
}

/** A plain `=`, as target and value. */
export function assignmentOf(
  source: SourceTree,
  node: SyntaxNode,
): { target: SyntaxNode; value: SyntaxNode } | undefined {
  const [target, value] = [node.field("left"), node.field("right")];
  if (!source.is(node, "assignment") || !node.tokens.includes("=") || !target || !value) return undefined;
  return { target: source.unwrap(target), value: source.unwrap(value) };
}

export function invocationOf(source: SourceTree, node: SyntaxNode | undefined): WrittenCall | undefined {
  if (!node || !source.is(node, "call", "new")) return undefined;
  const list = node.field("arguments") ?? node.childOfType("arguments");
  const given = list ? (list.type.includes("argument") ? list.children : [list]) : [];
  const callee = source.is(node, "new")
    ? (node.field("constructor") ?? node.field("type") ?? node.children[0])
    : node.field("function");
  if (callee && !source.is(callee, "member")) return { name: typeNameOf(callee) ?? "", arguments: given };

  const holder = callee ?? node;
  const name = callee ? callee.children.at(-1) : (node.field("name") ?? node.field("method"));
  if (!name) return undefined;
  const receiver = holder.children[0] === name ? undefined : holder.children[0];
  const receiverText = receiver?.text ?? /^\w+(?=\.)/.exec(holder.text.slice(0, name.start - holder.start))?.[0];
  return { name: /[#$\w\P{ASCII}]+[?!]?/u.exec(name.text)?.[0] ?? "", receiverText, receiver, arguments: given };
}

/** The callee as written: `os.Open`, `File.open`, `sorted`. */
export function calleeOf({ name, receiverText }: WrittenCall): string {
  return receiverText === undefined ? name : `${receiverText}.${name}`;
}

/** `a.b.C<T>` gives `C`. Nothing for what is not a plain name, such as an array type or a union. */
export function typeNameOf(node: SyntaxNode | undefined): string | undefined {
  return /^[:*?\s\\]*(?:\w+(?:\.|\\|::))*([$\w\P{ASCII}]+)(?:<.*>|\[.+\])?\??$/su.exec(node?.text ?? "")?.[1];
}

/** `a[i]`, and the calls that do the same for lists and strings. */
export function elementOf(
  source: SourceTree,
  node: SyntaxNode,
): { sequence: SyntaxNode; index: SyntaxNode } | undefined {
  const call = invocationOf(source, node);
  const isAccessor = call !== undefined && source.description.elementAccessor?.test(call.name) === true;
  const parts = source.is(node, "index") ? node.children : isAccessor ? [call.receiver, ...call.arguments] : [];
  const [sequence, index, extra] = parts;
  return sequence && index && !extra ? { sequence, index: source.unwrap(index) } : undefined;
}

/** For the length of a sequence, the code of that sequence. */
export function measuredBy(source: SourceTree, node: SyntaxNode | undefined): string | undefined {
  return node && source.is(node, "member", "call") ? source.description.length.exec(node.text)?.[1] : undefined;
}

/** Equal for two pieces of code that differ in nothing but layout. */
export function fingerprintOf(source: SourceTree, node: SyntaxNode): string {
  const shape = descendants(node).map((part) => (source.is(part, "string") ? part.text : part.children.length));
  return JSON.stringify([node.text.replace(/\s/g, ""), shape]);
}

export function isSameCode(source: SourceTree, left: SyntaxNode | undefined, right: SyntaxNode | undefined): boolean {
  if (!left || !right || left.type !== right.type || left.children.length !== right.children.length) return false;
  return fingerprintOf(source, left) === fingerprintOf(source, right);
}

/** Whether the same text stands a second time in the function around it. */
export function isRepeatedNearby(source: SourceTree, node: SyntaxNode): boolean {
  const { text } = source.enclosing(node, "function") ?? source.root;
  return text.includes(node.text, text.indexOf(node.text) + 1);
}

/** Whether evaluating it changes nothing, so that it gives the same value twice. */
export function isStable(source: SourceTree, node: SyntaxNode): boolean {
  const { callsWithoutBrackets = false } = source.description;
  return descendants(node).every((part) => {
    if (callsWithoutBrackets && part.type === "identifier") return !ADVANCES.test(part.text);
    if (!source.is(part, "call")) return !source.is(part, "assignment", "update", "new", "await", "yield", "function");
    const name = invocationOf(source, part)?.name ?? "";
    return !ADVANCES.test(name) && (READS_ONLY.test(name) || (callsWithoutBrackets && !part.field("arguments")));
  });
}

export function isLiteral(source: SourceTree, node: SyntaxNode | undefined): boolean {
  if (!node || !source.is(node, "string", "number", "constant")) return false;
  return !descendants(node).some((part) => source.is(part, "interpolation"));
}

export function isNull(source: SourceTree, node: SyntaxNode): boolean {
  return source.is(node, "constant") && /^(null|nil|none|undefined)$/i.test(node.text);
}

/** Whether the node is what an assignment or an update writes to. */
export function isWritten(source: SourceTree, node: SyntaxNode): boolean {
  const outer = source.wrapped(node);
  const parent = source.parentOf(outer);
  return source.is(parent, "assignment", "update") && parent?.children[0] === outer;
}

/** A literal's value as text, so that `'a'` and `"a"` are equal. */
export function literalKeyOf(source: SourceTree, node: SyntaxNode): string {
  const isPlainString = source.is(node, "string") && /^(["'])[^\\]*\1$/.test(node.text);
  return isPlainString ? `"${node.text.slice(1, -1)}"` : node.text;
}
