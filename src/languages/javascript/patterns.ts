import type { Span } from "../../core/document";
import type { Expression, Statement, AssignmentTarget } from "../ir";
import type { SyntaxNode } from "../syntax";
import { assign, binary, callMethod, evaluate, index, isTarget, literal, name } from "../build";
import type { Lowering } from "../lowering";

/** Turns an assignment to a pattern into plain assignments. */
export function bind(lowering: Lowering, at: Span, pattern: SyntaxNode, value: Expression): Statement[] {
  return destructure(lowering, at, pattern, value, (node) => name(node, node.text));
}

export function declareAndBind(lowering: Lowering, at: Span, pattern: SyntaxNode, value: Expression): Statement[] {
  return destructure(lowering, at, pattern, value, (node) => lowering.declare(node, node.text));
}

function destructure(
  lowering: Lowering,
  at: Span,
  pattern: SyntaxNode,
  value: Expression,
  variable: (node: SyntaxNode) => AssignmentTarget,
): Statement[] {
  const into = (part: SyntaxNode | undefined, partValue: Expression): Statement[] =>
    part ? destructure(lowering, at, part, partValue, variable) : [];
  switch (pattern.type) {
    case "identifier":
    case "shorthand_property_identifier_pattern":
      return [evaluate(assign(at, variable(pattern), value))];
    case "assignment_pattern":
    case "object_assignment_pattern":
      return into(pattern.field("left"), binary("??", value, lowering.expression(pattern.field("right"))));
    case "object_pattern":
      return lowering.withValue(at, value, (whole) =>
        pattern.children.flatMap((part) => {
          if (part.type === "rest_pattern") return into(part.children[0], whole);
          const key = propertyKey(lowering, part.field("key") ?? part.field("left") ?? part);
          return into(part.field("value") ?? part, index(part, whole, key));
        }),
      );
    case "array_pattern":
      return lowering.withValue(at, value, (whole) =>
        pattern.children.flatMap((part) => {
          const position = literal(positionIn(pattern, part));
          return part.type === "rest_pattern"
            ? into(part.children[0], callMethod(part, whole, "slice", position))
            : into(part, index(part, whole, position));
        }),
      );
    default: {
      const target = lowering.expression(pattern);
      return [evaluate(isTarget(target) ? assign(at, target, value) : value)];
    }
  }
}

/** Counts commas, because a hole as in `[, second]` has no node. */
function positionIn(pattern: SyntaxNode, part: SyntaxNode): number {
  let position = 0;
  let from = pattern.start;
  for (const sibling of pattern.children) {
    position += pattern.text.slice(from - pattern.start, sibling.start - pattern.start).split(",").length - 1;
    if (sibling === part) break;
    from = sibling.end;
  }
  return position;
}

export function propertyKey(lowering: Lowering, key: SyntaxNode | undefined): Expression {
  if (key?.type === "computed_property_name") return lowering.expression(key.children[0]);
  return key?.type === "string" ? lowering.expression(key) : literal(key?.text ?? "");
}
