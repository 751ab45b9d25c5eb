// Expressions that make an object, a collection or a tuple.
import type { Argument, ObjectEntry, Expression, Name, Statement } from "../ir";
import type { SyntaxNode } from "../syntax";
import { assign, block, call, callMethod, evaluate, index, literal, member, UNKNOWN } from "../build";
import { argumentsOf } from "./arguments";
import { declareAs } from "./patterns";
import type { CSharpLowering } from "./scope";
import { constructorOf } from "./types";

/** `type` is the one written after `new`, or else the one that the place expects. */
export function objectCreation(lowering: CSharpLowering, node: SyntaxNode, type: SyntaxNode | undefined): Expression {
  const args = argumentsOf(lowering, node.childOfType("argument_list"));
  const created = { ...call(node, constructorOf(lowering, type) ?? UNKNOWN, args), isNew: true };
  const initializer = node.childOfType("initializer_expression");
  if (!initializer) return created;
  const instance = lowering.temporary(node);
  const filled = initializer.children.map((item) => initializerItem(lowering, instance, item));
  return block([evaluate(assign(node, instance, created)), ...filled], instance);
}

export function anonymousObject(lowering: CSharpLowering, node: SyntaxNode): Expression {
  const entries: ObjectEntry[] = [];
  let key: SyntaxNode | undefined;
  for (const [position, part] of node.children.entries()) {
    const between = node.text.slice(part.end - node.start, (node.children[position + 1]?.start ?? 0) - node.start);
    if (!key && /^\s*=/.test(between)) key = part;
    else {
      const { start, text } = key ?? part.field("name") ?? part;
      entries.push({ key: literal(text), value: lowering.expression(part), start, end: part.end });
      key = undefined;
    }
  }
  return { kind: "object", entries };
}

/** What follows `with`. */
export function changedFields(lowering: CSharpLowering, node: SyntaxNode): Expression {
  const entries = node.childrenOfType("with_initializer").map(({ children: [key, value], start, end }) => {
    return { key: literal(key?.text ?? ""), value: lowering.expression(value), start, end };
  });
  return { kind: "object", entries };
}

/** An array's initializer, or `[first, ..others]`. */
export function list(lowering: CSharpLowering, node: SyntaxNode | undefined): Expression {
  const items = (node?.children ?? []).map((child): Argument => {
    const item = /^(argument|collection_element|expression_element)$/.test(child.type) ? child.children.at(-1) : child;
    const spread = item?.text.startsWith("..") ? item.children.at(-1) : undefined;
    return { value: lowering.expression(spread ?? item), spread: spread && "items" };
  });
  return { kind: "list", items };
}

/** An item goes by its position, and by its name if it has one. */
export function tuple(lowering: CSharpLowering, node: SyntaxNode): Expression {
  const entries = node.children.flatMap((item, position) => {
    const value = lowering.expression(item.children.at(-1));
    const keys = [position, item.field("name")?.text].filter((key) => key !== undefined);
    return keys.map((key) => ({ key: literal(key), value, start: item.start, end: item.end }));
  });
  return { kind: "object", entries };
}

/** A query gives a list of what it selects. */
export function query(lowering: CSharpLowering, node: SyntaxNode): Expression {
  let selected: Expression = UNKNOWN;
  const body = node.children.flatMap((clause): Statement[] => {
    const value = lowering.expression(clause.children.at(-1));
    if (clause.type === "select_clause") selected = value;
    if (clause.type !== "from_clause" && clause.type !== "let_clause") return [evaluate(value)];
    const bound: Expression =
      clause.type === "let_clause" ? value : { kind: "element", collection: value, part: "items" };
    return declareAs(lowering, clause.field("name") ?? clause.children[0] ?? clause, clause.field("type"), bound);
  });
  return block(body, { kind: "list", items: [{ value: selected }] });
}

function initializerItem(lowering: CSharpLowering, instance: Name, item: SyntaxNode): Statement {
  const key = item.type === "assignment_expression" ? item.field("left") : undefined;
  if (!key) {
    const values = item.type === "initializer_expression" ? item.children : [item];
    return evaluate(callMethod(item, instance, "Add", ...values.map((value) => lowering.expression(value))));
  }
  const target =
    key.type === "identifier"
      ? member(key, instance, key.text)
      : index(key, instance, lowering.expression(key.children[0]?.children.at(-1)));
  return evaluate(assign(item, target, lowering.expression(item.field("right"))));
}
