// What the options and the middleware of a route establish before its handler runs.
import type { Span } from "../../core/document";
import { NEXT_HANDLER } from "../../rules/constraint";
import { HTTP_REQUEST } from "../../rules/vocabulary";
import { traitsOf } from "../../program/functionTraits";
import { type Allowance, allOf, ANYTHING, saysNothing } from "./allowance";
import type { Api } from "../state/api";
import { capturedBy } from "../state/captures";
import { exactItems } from "../state/contents";
import type { Closure, HeapObject } from "../state/heap";
import { allowanceOfJsonSchema } from "./jsonSchema";
import { factsIfWithin } from "./narrowing";
import type { Frame, Invocation, Registration } from "../run";
import { SchemaReader } from "./schemaReader";
import { allowanceOfRoute } from "./routePatterns";
import { isSchema, schemaIn } from "./schemaValues";
import { findVariable } from "../state/scopes";
import { readApis } from "../library/sources";
import { commonFacts, type Fact } from "../state/facts";
import { inTrial } from "./trials";
import { objectValue, renamed, UNKNOWN, type Value } from "../state/value";

/** The keys under which a route's options hold its schemas. */
const SCHEMA_PATHS = [["schema"], ["options", "validate"]];
/** Where a request's property is named otherwise than its schema. */
const REQUEST_PARTS = new Map([["querystring", "query"]]);
/** Where a tool's description holds the schema of its arguments. */
const ARGUMENT_SCHEMAS = ["inputSchema", "parameters", "schema"];

export type RouteValidation = Pick<Registration, "facts" | "firstArgument">;

/** Takes the call that registers the handler. */
export function validationOfRoute(frame: Frame, call: Invocation, handler: HeapObject): RouteValidation {
  const operands = call.args.flatMap((argument) => exactItems(argument) ?? argument);
  const position = operands.findIndex(({ objects }) => objects.includes(handler));
  const facts = [
    ...operands.flatMap((operand) => factsOfOptions(frame, call, operand)),
    ...operands.slice(0, Math.max(position, 0)).flatMap((operand) => factsOfMiddleware(frame, call, operand)),
  ];
  const described = operands.flatMap(({ objects }) => objects).map((object) => allowanceOfTool(frame, object));
  const firstArgument = allOf([schemaIn(call.receiver)?.gives ?? ANYTHING, ...described]);
  return {
    facts: facts.length > 0 ? facts : undefined,
    firstArgument: saysNothing(firstArgument) ? undefined : firstArgument,
  };
}

/** Takes a tool's description, or the schemas of its arguments by their names. A JSON schema there is only advice. */
export function allowanceOfTool(frame: Frame, description: HeapObject): Allowance {
  if (description.shape !== "object") return ANYTHING;
  const [held = objectValue(description)] = ARGUMENT_SCHEMAS.flatMap((key) => description.get(key) ?? []);
  const hasSchemas = isSchema(held) || held.objects[0]?.entries().some(([, field]) => isSchema(field));
  return hasSchemas ? new SchemaReader(frame, 1).ofValue(held).gives : ANYTHING;
}

/** What holds if that property of the request is within the allowance. */
export function factsOfRequest(frame: Frame, at: Span, part: string, allowance: Allowance): Fact[] {
  const request = frame.file.rules.named(HTTP_REQUEST);
  return factsOfProperty(frame, at, request.member(REQUEST_PARTS.get(part) ?? part), allowance);
}

export function factsOfProperty(frame: Frame, at: Span, property: Api, allowance: Allowance): Fact[] {
  // The code itself has not read it.
  const { seen } = frame.run;
  const facts = factsIfWithin(readApis(frame, at, [property], UNKNOWN), allowance);
  frame.run.seen = seen;
  return facts;
}

function factsOfOptions(frame: Frame, { at }: Invocation, options: Value): Fact[] {
  const fieldOf = (holder: Value | undefined, key: string): Value | undefined =>
    holder?.objects.length === 1 ? holder.objects[0]?.get(key) : undefined;
  const schemas = SCHEMA_PATHS.flatMap((path) => path.reduce(fieldOf, options)?.objects[0]?.entries() ?? []);
  return schemas.flatMap(([part, schema]) => factsOfRequest(frame, at, part, allowanceOfJsonSchema(schema)));
}

/** A library's middleware is the schema of the whole request. One of the project's is run, if it has a schema in sight. */
function factsOfMiddleware(outer: Frame, { at }: Invocation, middleware: Value): readonly Fact[] {
  const parts = Object.entries(schemaIn(middleware)?.gives.fields ?? {});
  const [object, other] = middleware.objects;
  if (!object?.closure || other || !seesSchema(outer, object.closure))
    return parts.flatMap(([part, allowance]) => factsOfRequest(outer, at, part, allowance));
  const tried = inTrial(outer, (frame) => {
    const { run, file } = frame;
    const args = [HTTP_REQUEST, "HttpResponse", NEXT_HANDLER].map((name) => renamed(UNKNOWN, [file.rules.named(name)]));
    run.evaluator.call(frame, objectValue(object), { at, name: "", args });
    const [first, ...others] = run.factsOnProceeding;
    return first && others.reduce(commonFacts, first);
  });
  return tried ?? [];
}

function seesSchema({ run }: Frame, closure: Closure): boolean {
  const named = traitsOf(closure.definition).outerNames.map((name) => findVariable(closure.scope, name)?.value);
  return named.some(isSchema) || capturedBy(run.store, closure).some(isSchema);
}

/** A function that serves several routes is started once for each way in which they check its input. */
export function validationKeyOf({ route = "", facts, firstArgument }: RouteValidation & { route?: string }): string {
  const byRoute = allowanceOfRoute(route);
  return JSON.stringify([facts, firstArgument, saysNothing(byRoute) ? undefined : byRoute]);
}
