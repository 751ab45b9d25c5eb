import type { Span } from "../../core/document";
import { CONSTRUCTOR, type Expression } from "../ir";
import type { SyntaxNode } from "../syntax";
import { index, literal, member } from "../build";
import type { PhpLowering } from "./scope";

export function access(at: Span, object: Expression, key: Expression): Expression {
  const isNamed = key.kind === "literal" && typeof key.value === "string";
  return isNamed ? member(at, object, String(key.value)) : index(at, object, key);
}

/** What stands before `::`, or after `new`. */
export function classOf(lowering: PhpLowering, node: SyntaxNode | undefined): Expression {
  const isWritten = node && /^(name|qualified_name|relative_name|relative_scope)$/.test(node.type);
  return isWritten ? lowering.symbol(node, "class", node.text) : lowering.expression(node);
}

export function memberKey(lowering: PhpLowering, node: SyntaxNode | undefined): Expression {
  return node?.type === "name" ? literal(node.text) : lowering.expression(node);
}

export function methodName(written: string): string {
  return written.toLowerCase() === "__construct" ? CONSTRUCTOR : written;
}
