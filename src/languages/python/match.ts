import type { Expression, Statement } from "../ir";
import type { SyntaxNode } from "../syntax";
import { assign, binary, evaluate, index, literal, member, UNKNOWN } from "../build";
import type { PythonLowering } from "./scope";

/** A `match` becomes a chain of `if`s. Literal patterns are compared, and a captured name holds its part of the subject. */
export function matchStatement(lowering: PythonLowering, node: SyntaxNode): Statement[] {
  const clauses = node.field("body")?.childrenOfType("case_clause") ?? [];
  return lowering.withValue(node, lowering.expression(node.field("subject")), (subject) =>
    clauses.reduceRight<Statement[]>((otherwise, clause) => {
      const patterns = clause.childrenOfType("case_pattern");
      const captures = patterns.flatMap((pattern) =>
        capturesOf(lowering, pattern, patterns.length > 1 ? anyItemOf(subject) : subject),
      );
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

function capturesOf(lowering: PythonLowering, pattern: SyntaxNode, subject: Expression): Statement[] {
  const [first, ...others] = pattern.children;
  const inParts = (parts: SyntaxNode[], valueOf: (part: SyntaxNode, position: number) => Expression): Statement[] =>
    parts.flatMap((part, position) => capturesOf(lowering, part, valueOf(part, position)));
  switch (pattern.type) {
    case "identifier":
      return [evaluate(assign(pattern, lowering.assigned(pattern, pattern.text), subject))];
    case "dotted_name":
      return others.length === 0 ? inParts(pattern.children, () => subject) : [];
    case "keyword_pattern":
      return inParts(others, (part) => member(part, subject, first?.text ?? ""));
    case "class_pattern":
      return inParts(others, (part, position) => {
        const isOfWhole = part.childOfType("keyword_pattern") || MATCHES_ITSELF.test(first?.text ?? "");
        return isOfWhole ? subject : index(part, subject, literal(position));
      });
    case "dict_pattern":
      return inParts(pattern.children, (part, position) => {
        const key = pattern.children[position - 1];
        return part.role === "value" ? index(part, subject, lowering.expression(key)) : subject;
      });
    case "list_pattern":
    case "tuple_pattern":
      return inParts(pattern.children, () => anyItemOf(subject));
    default:
      return inParts(pattern.children, () => subject);
  }
}

/** In `str(name)`, the name is the subject and no part of it. */
const MATCHES_ITSELF = /^(str|bytes|int|float|bool|list|tuple|dict|set)$/;

function anyItemOf(collection: Expression): Expression {
  return { kind: "element", collection, part: "items" };
}
