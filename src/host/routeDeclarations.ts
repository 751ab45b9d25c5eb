// What looks like a route, whatever the framework. One that the flow analysis finds no entry point for is a gap.
import type { Span } from "../core/document";
import type { Call, Expression, FunctionDefinition, Module } from "../languages/ir";
import { walkStatements } from "../languages/walk";
import { writtenName } from "../flow/evaluator/names";

const ROUTE_METHOD = /^(get|post|put|patch|delete|route)$/i;
/** These send a request with the same words, and are given a function for its answer. */
const SENDS_REQUESTS = /^\$|jquery|client|http|ajax|request|agent|axios|needle|fetch|mock|cache/i;

/** The functions that are declared with an HTTP method and a path, as in `.get("/notes", …)` or `@get("/notes")`. */
export function routeHandlersIn({ body, package: part }: Module): Span[] {
  const handlers: Span[] = [];
  walkStatements([...(part?.stages.flat() ?? []), ...body], (node) => {
    const handler = handlerOf(node);
    if (handler) handlers.push({ start: handler.start, end: handler.end });
  });
  return handlers;
}

function handlerOf(node: Expression): Span | undefined {
  if (node.kind === "function") return isDecoratedHandler(node.definition) ? node.definition : undefined;
  if (node.kind !== "call" || node.callee.kind !== "member" || !namesRoute(node)) return undefined;
  const last = node.args.at(-1)?.value;
  const isSent = SENDS_REQUESTS.test(writtenName(node.callee.object) ?? "");
  return last?.kind === "function" && !isSent ? last.definition : undefined;
}

/** With no code of its own, it describes a request that a generated client sends. */
function isDecoratedHandler({ decorators, body }: FunctionDefinition): boolean {
  let callsAnything = false;
  if (decorators.some(namesRoute)) walkStatements(body, ({ kind }) => void (callsAnything ||= kind === "call"));
  return callsAnything;
}

function namesRoute({ callee, args: [first] }: Call): boolean {
  const path = first?.value.kind === "literal" ? first.value.value : undefined;
  return typeof path === "string" && path.startsWith("/") && ROUTE_METHOD.test(writtenName(callee) ?? "");
}
