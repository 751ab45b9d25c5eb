// Calls a step as its framework does.
import { writtenName } from "../../flow/evaluator/names";
import type { HeapObject } from "../../flow/state/heap";
import { objectValue, UNKNOWN, type Value } from "../../flow/state/value";
import type { FunctionDefinition, Parameter } from "../../languages/ir";
import { CREDENTIAL_SCHEMES, DECIDING_METHODS, STEP_METHODS } from "../../rules/access/libraryGuards";
import { isNextParameter } from "../../rules/access/requests";
import { matchesPattern } from "../../rules/pattern";
import type { Step } from "../endpoint";
import { follow } from "./following";
import { sentParameter, suppliedParameter } from "./parameters";
import { CONTROLLER, controller, leaveOn, request } from "./requestParts";
import * as terms from "./terms";
import type { FunctionTerm, Term } from "./terms";
import { placeIn, type Walk } from "./walk";
import { functionTerm, termOf, worldMember } from "./worldTerms";

/** Where a dependency's value is kept for the parameter that it fills. */
export const DEPENDENCIES = "<dependencies>";
/** A middleware can be a function that gives a function that gives the one which runs. */
const MAX_WRAPPINGS = 3;
const WRAPPED_PARAMETER = /^(h|f|fn|func|view|inner)$/;

export function functionOfStep(walk: Walk, { kind, means, value, receiver }: Step): FunctionTerm | undefined {
  const object = value.objects.find(({ closure }) => closure) ?? value.objects[0];
  if (!object || means || kind === "annotation") return undefined;
  if (object.closure) return functionTerm(object, controller(receiver ?? ownerOf(object)));
  const instance = objectValue(object.specimen ?? object);
  const self = receiver ? controller(receiver) : termOf(instance, "", object.shape !== "class");
  for (const name of [...DECIDING_METHODS, ...STEP_METHODS]) {
    const method = worldMember(walk, instance, name, "method").value.objects.find(({ closure }) => closure);
    if (method) return functionTerm(method, self);
  }
  return undefined;
}

export function ownerOf({ closure }: HeapObject): Value {
  const owner = closure?.owner;
  return owner ? objectValue(owner.specimen ?? owner) : UNKNOWN;
}

/** Says whether it was given something to call for the request to go on. */
export function callStep(walk: Walk, step: Step, first: FunctionTerm): boolean {
  const isPredicate = step.isPredicate ?? DECIDING_METHODS.includes(first.definition.name);
  const extra = step.expression?.kind === "call" ? [] : step.args.map((value) => termOf(value, "", true));
  let [result, wasGivenNext]: [Term, boolean] = [first, false];
  for (let round = 0; result.kind === "function" && round < MAX_WRAPPINGS; round++) {
    const callee: FunctionTerm = result;
    const { parameters, body } = callee.definition;
    const wraps =
      round === 0 &&
      (step.kind === "wrapper" ||
        (WRAPPED_PARAMETER.test(parameters.map(({ name }) => name).join()) && body.at(-1)?.kind === "return"));
    const args = parameters.flatMap((parameter, position): Term[] => {
      const isNext =
        (wraps && position === 0) || (step.kind === "middleware" && !isPredicate && isNextParameter(parameter.name));
      if (isNext) return [terms.NEXT];
      const supplied = dependencyOf(walk, callee, parameter, []) ?? suppliedParameter(walk, callee, position);
      if (supplied) return [supplied];
      if (parameter.rest) return extra.length > 0 ? extra.splice(0) : [request()];
      if (step.kind !== "middleware") return [sentParameter(walk, callee, parameter)];
      const fallback = parameter.fallback && walk.evaluate(callee.scope, parameter.fallback);
      return [extra.shift() ?? fallback ?? (position < 2 ? request() : terms.OPAQUE)];
    });
    wasGivenNext ||= args.includes(terms.NEXT);
    result = follow(walk, callee, { name: "", at: step.place, args });
  }
  if (step.parameter) for (const path of [DEPENDENCIES, CONTROLLER]) leaveOn(walk, path, step.parameter, result);
  const at = placeIn(first.scope, first.definition);
  if (isPredicate) walk.branch(terms.not(result), at, () => walk.note({ kind: "deny", denial: "forbidden", at }));
  return wasGivenNext;
}

export function libraryDependency(value: Value, name: string): Term {
  return value.apis.some(({ path }) => matchesPattern(CREDENTIAL_SCHEMES, path))
    ? terms.caller()
    : terms.known(value, name);
}

/** For a parameter of a dependency that is filled by another. That one is a step of its own, so only its value is wanted. */
function dependencyOf(
  walk: Walk,
  { scope }: FunctionTerm,
  parameter: Parameter,
  outer: FunctionDefinition[],
): Term | undefined {
  const marker = parameter.decorators.find((decorator) => /^(Depends|Security)$/.test(writtenName(decorator) ?? ""));
  const given = marker?.args[0]?.value;
  if (!given) return undefined;
  const { value } = walk.evaluate(scope, given);
  const callee = value.objects[0] && functionTerm(value.objects[0]);
  if (!callee || outer.includes(callee.definition)) return libraryDependency(value, parameter.name);
  const { definition } = callee;
  const args = definition.parameters.map(
    (inner, position) =>
      dependencyOf(walk, callee, inner, [...outer, definition]) ??
      suppliedParameter(walk, callee, position) ??
      sentParameter(walk, callee, inner),
  );
  let result = terms.OPAQUE;
  walk.apart(
    () => void (result = follow(walk, callee, { name: definition.name, at: placeIn(scope, parameter), args })),
  );
  walk.ending = undefined;
  return result;
}
