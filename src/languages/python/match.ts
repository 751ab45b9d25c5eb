import type { Expression, Statement } from "../ir";
import type { SyntaxNode } from "../syntax";
import { assign, binary, evaluate, literal, UNKNOWN } from "../build";
import type { PythonLowering } from "./scope";

/** A `match` becomes a chain of `if`s. Literal patterns are compared; a captured name may hold any part of the subject. */
export function matchStatement(lowering: PythonLowering, node: SyntaxNode): Statement[] {
  const clauses = node.field("body")?.childrenOfType("case_clause") ?? [];
  return lowering.withValue(node, lowering.expression(node.field("subject")), (subject) =>
    clauses.reduceRight<Statement[]>((otherwise, clause) => {
      const patterns = clause.childrenOfType("case_pattern");
      const captures = patterns
        .flatMap(capturedNames)
        .map((variable) => evaluate(assign(variable, lowering.assigned(variable, variable.text), subject)));
      const matches = patterns.length === 1 && patterns[0] ? patternTest(lowering, patterns[0], subject) : UNKNOWN;
      const guard = clause.field("guard")?.children[0];
      const test = guard ? binary("&&", matches, lowering.expression(guard)) : matches;
      return [...captures, { kind: "if", test, then: lowering.statement(clause.field("consequence")), otherwise }];
    }, []),
  );
}

function patternTest(lowering: PythonLowering, pattern: SyntaxNode, subject: Expression): Expression {
  switch (pattern.type) {
    case "case_pattern":
    case "union_pattern":
      if (pattern.tokens.includes("_")) return literal(true);
      if (pattern.tokens.includes("-")) return UNKNOWN;
      return pattern.children
        .map((choice) => patternTest(lowering, choice, subject))
        .reduce((left, right) => binary("||", left, right), literal(false));
    case "string":
    case "integer":
    case "true":
    case "false":
    case "none":
      return binary("==", subject, lowering.expression(pattern));
    default:
      return UNKNOWN;
  }
}

function capturedNames(pattern: SyntaxNode): SyntaxNode[] {
  if (pattern.type === "identifier") return [pattern];
  if (pattern.type === "dotted_name") return pattern.children.length === 1 ? pattern.children : [];
  const startsWithName = pattern.type === "class_pattern" || pattern.type === "keyword_pattern";
  return pattern.children.slice(startsWithName ? 1 : 0).flatMap(capturedNames);
}
