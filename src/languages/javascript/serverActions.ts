// React's "use server" makes a function callable by any client. It is lowered as a decorator.
import type { Span } from "../../core/document";
import type { Decorator, Expression, Statement } from "../ir";
import type { SyntaxNode } from "../syntax";
import { callGlobal } from "../build";

export const SERVER_ACTION = "<server-action>";
const DIRECTIVE = /^(["'])use server\1;?$/;

/** Takes a function's body, or a file. */
export function hasServerDirective(body: SyntaxNode | undefined): boolean {
  const first = body?.children[0];
  return first?.type === "expression_statement" && first.children[0]?.type === "string" && DIRECTIVE.test(first.text);
}

export function serverAction({ start }: Span): Decorator {
  return callGlobal({ start, end: start }, SERVER_ACTION);
}

/** At the top of a file, the directive is about each function that the file exports. */
export function markExportedActions(body: readonly Statement[]): void {
  const assignments = body.flatMap((each) =>
    each.kind === "evaluate" && each.value.kind === "assign" ? each.value : [],
  );
  const definitionOf = (value: Expression): Expression | undefined =>
    value.kind === "name"
      ? assignments.find(({ target }) => target.kind === "name" && target.name === value.name)?.value
      : value;
  for (const { target, value } of assignments) {
    const isExport = target.kind === "member" && target.object.kind === "name" && target.object.name === "exports";
    const exported = isExport ? definitionOf(value) : undefined;
    if (exported?.kind === "function") exported.definition.decorators.push(serverAction(exported.definition));
  }
}
