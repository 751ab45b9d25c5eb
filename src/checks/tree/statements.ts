import type { SyntaxNode } from "../../languages/syntax";
import { invocationOf } from "./expressions";
import { descendants, type SourceTree } from "./source";

/** An `if` with all its `else if`s. */
export interface Branches {
  arms: { node: SyntaxNode; condition?: SyntaxNode; body?: SyntaxNode }[];
  otherwise?: SyntaxNode;
}

export interface LoopParts {
  initializer?: SyntaxNode;
  condition?: SyntaxNode;
  step?: SyntaxNode;
  body: SyntaxNode;
}

const ENDS_THE_PROGRAM = /^(_?exit|Exit|quit|die|abort|panic|Fatal\w*|fail)$/;

/** What a body runs, in order, without its blocks and its handlers. */
export function statementsOf(source: SourceTree, body: SyntaxNode | undefined): SyntaxNode[] {
  if (!body) return [];
  const parts = descendants(body, (node) => source.is(node, "block"));
  return parts.filter((node) => !source.is(node, "block", "inert", "catch", "finally"));
}

export function bodyOf(source: SourceTree, node: SyntaxNode): SyntaxNode | undefined {
  return node.field("body") ?? node.children.find((child) => source.is(child, "block"));
}

/** For a statement that is only an expression, that expression. */
export function expressionOf(source: SourceTree, statement: SyntaxNode): SyntaxNode {
  return source.is(statement, "statement") && statement.children.length === 1
    ? source.unwrap(statement.children[0] ?? statement)
    : statement;
}

/** Nothing for an `if` that continues another. */
export function branchesOf(source: SourceTree, node: SyntaxNode): Branches | undefined {
  if (isElseIf(source, node)) return undefined;
  const branches: Branches = { arms: [] };
  const pending = [node];
  for (const next of pending) {
    const arm = next.type === "else_clause" && source.is(next.children[0], "if") ? next.children[0] : next;
    if (!arm || !source.is(arm, "if")) return { ...branches, otherwise: next };
    const body = arm.field("consequence") ?? arm.field("body");
    branches.arms.push({ node: arm, condition: source.unwrap(arm.field("condition")), body });
    for (const alternative of arm.fields("alternative")) pending.push(alternative);
  }
  return branches;
}

export function isElseIf(source: SourceTree, node: SyntaxNode): boolean {
  return source.is(node, "if") && (node.role === "alternative" || source.parentOf(node)?.type === "else_clause");
}

export function loopOf(source: SourceTree, node: SyntaxNode): LoopParts | undefined {
  const header = node.childOfType("for_clause") ?? node;
  const body = node.field("body");
  const unlabelled = source.is(node, "while") && !node.field("condition") ? node.children.at(-2) : undefined;
  const only = (...roles: string[]) => {
    const found = header.children.filter(({ role }) => role !== undefined && roles.includes(role));
    return found.length === 1 ? source.unwrap(found[0]) : undefined;
  };
  return (
    body && {
      initializer: only("initializer", "initialize", "init"),
      condition: only("condition") ?? source.unwrap(unlabelled),
      step: only("update", "increment"),
      body,
    }
  );
}

/** Whether control never gets past the statement. */
export function alwaysJumps(source: SourceTree, statement: SyntaxNode | undefined): boolean {
  if (!statement) return false;
  if (source.is(expressionOf(source, statement), "return", "throw", "break", "continue")) return true;
  const branches = source.is(statement, "if") ? branchesOf(source, statement) : undefined;
  if (!branches?.otherwise) return false;
  const bodies = [...branches.arms.map(({ body }) => body), branches.otherwise];
  return bodies.every((body) => alwaysJumps(source, statementsOf(source, body).at(-1)));
}

/** Whether anything in a loop can end it, or hand control to other code, apart from its condition. */
export function mayLeave(source: SourceTree, loop: SyntaxNode): boolean {
  return descendants(loop).some(
    (node) =>
      source.is(node, "return", "throw", "break", "goto", "yield", "await") ||
      (source.is(node, "continue") && node.children.length > 0) ||
      (source.is(node, "name") && node.text === "raise") ||
      ENDS_THE_PROGRAM.test(invocationOf(source, node)?.name ?? ""),
  );
}

/** Whether nothing takes the expression's value. */
export function isDiscarded(source: SourceTree, node: SyntaxNode): boolean {
  const parent = source.parentOf(node);
  if (source.description.endsWithValue) {
    const next = source.siblingOf(node, 1);
    return source.is(parent, "block") && next !== undefined && !source.is(next, "catch", "finally", "inert", "block");
  }
  if (parent?.type !== "expression_statement" || parent.children.length > 1) return false;
  const container = source.parentOf(parent);
  const isShownByNotebook = container === source.root && source.masked.options.regions !== undefined;
  return !isShownByNotebook && container?.type !== "switch_rule";
}

/** Whether a `try` in the same function surrounds the node. Code there may be run only to see if it fails. */
export function isTried(source: SourceTree, node: SyntaxNode): boolean {
  return source.is(source.enclosing(node, "try", "function"), "try");
}

/** Whether the node is a whole condition, or is negated. */
export function isCondition(source: SourceTree, node: SyntaxNode): boolean {
  const outer = source.wrapped(node);
  return outer.role === "condition" || /^(!|not)$/.test(source.parentOf(outer)?.tokens.join() ?? "");
}
