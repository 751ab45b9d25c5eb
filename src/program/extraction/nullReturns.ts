import type { Span } from "../../core/document";
import type { Expression, FunctionDefinition, Statement } from "../../languages/ir";
import type { FileText } from "./fileText";

/** The form has null also for a bare `return`, and leaves out the error that Go gives beside it. */
const RETURNS_NULL = /^return\s+(null|undefined|None|nil(\s*,\s*nil)*)\s*;?$/i;

/** The first `return` that the function writes to say that it has no result. */
export function nullReturnOf({ body, parameters, isGenerator }: FunctionDefinition, text: FileText): Span | undefined {
  const isParameter = (node: Expression) => node.kind === "name" && parameters.some(({ name }) => name === node.name);
  const testsForNoArgument = (test: Expression): boolean => {
    if (test.kind === "not") return isParameter(test.operand) || testsForNoArgument(test.operand);
    if (test.kind !== "binary") return false;
    if (test.operator === "||") return testsForNoArgument(test.left) && testsForNoArgument(test.right);
    return (
      test.operator === "==" && isParameter(test.left) && test.right.kind === "literal" && test.right.value === null
    );
  };
  const within = (statements: readonly Statement[]): Span[] =>
    statements.flatMap((statement) => {
      switch (statement.kind) {
        case "return":
          return RETURNS_NULL.test(text.of(statement)) ? { start: statement.start, end: statement.end } : [];
        case "if":
          return testsForNoArgument(statement.test) ? [] : within([...statement.then, ...statement.otherwise]);
        case "loop":
          return within(statement.body);
        case "try":
          return within([...statement.body, ...statement.handlers.flatMap((handler) => handler.body)]);
        default:
          return [];
      }
    });
  return isGenerator ? undefined : within(body)[0];
}

export function isAsync({ start, header }: FunctionDefinition, text: FileText): boolean {
  return header !== undefined && /\basync\b/.test(text.of({ start: Math.min(start, header.start), end: header.end }));
}
