import type { ObjectEntry, Expression } from "../ir";
import type { SyntaxNode } from "../syntax";
import { impliedCall, literal, member, name, positional, unknown } from "../build";
import type { Lowering } from "../lowering";

/** An element is a call of its component with its attributes. A built-in tag such as `a` is called as `JSX.a`. */
export function jsxElement(lowering: Lowering, node: SyntaxNode): Expression {
  const opening = node.childOfType("jsx_opening_element") ?? node;
  const tag = opening.field("name");
  const children = node === opening ? [] : node.children.filter((child) => CHILDREN.has(child.type));
  const content = children.map((child) => lowering.expression(child));
  if (!tag) return unknown(content);
  const entries = opening.fields("attribute").map((attribute) => property(lowering, attribute));
  const isBuiltIn = tag.type === "identifier" && /^[a-z]/.test(tag.text);
  const component = isBuiltIn ? member(tag, name(tag, "JSX"), tag.text) : lowering.expression(tag);
  if (isBuiltIn && entries.length === 0) return unknown(content);
  return unknown([impliedCall(opening, component, positional([{ kind: "object", entries }])), ...content]);
}

const CHILDREN = new Set(["jsx_element", "jsx_self_closing_element", "jsx_expression"]);

function property(lowering: Lowering, attribute: SyntaxNode): ObjectEntry {
  const { start, end } = attribute;
  if (attribute.type !== "jsx_attribute") return { value: lowering.expression(attribute), start, end };
  const [key, value] = attribute.children;
  return { key: literal(key?.text ?? ""), value: value ? lowering.expression(value) : literal(true), start, end };
}
