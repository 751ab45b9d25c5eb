import type { Expression, Statement } from "../ir";
import type { SyntaxNode } from "../syntax";
import { assign, evaluate, index, literal, typed } from "../build";
import { classOf, typeOf } from "./definitions";
import type { JavaLowering } from "./scope";

/** Gives each variable of a type pattern or a record pattern its part of the subject. */
export function bindPattern(lowering: JavaLowering, pattern: SyntaxNode | undefined, subject: Expression): Statement[] {
  const [type, rest] = pattern?.children ?? [];
  if (!pattern || !type || !rest) return [];
  if (pattern.type !== "record_pattern") {
    const declared = typeOf(lowering, type);
    return [evaluate(assign(rest, lowering.declareVariable(rest, rest.text, declared), typed(declared, subject)))];
  }
  return lowering.withValue(pattern, typed(classOf(lowering, type), subject), (record) =>
    rest.children.flatMap((part, position) => bindPattern(lowering, part, index(part, record, literal(position)))),
  );
}
