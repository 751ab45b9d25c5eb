// What a framework has checked by the time that it calls a handler.
import type { Parameter } from "../../languages/ir";
import { matchesPattern } from "../../rules/pattern";
import { type Allowance, allOf, ANYTHING, fieldIn, safetyOfWhole } from "./allowance";
import { kindsSafeWhenMatching } from "../library/alphabet";
import { type Closure, lineage } from "../state/heap";
import { findMember } from "../state/lookup";
import { inheritsMarker } from "./markers";
import { writtenName } from "../evaluator/names";
import { assume, factsIfWithin, narrowed } from "./narrowing";
import { allowanceOfRoute } from "./routePatterns";
import { allowanceOfTool, factsOfProperty, factsOfRequest } from "./routes";
import { allowanceOfRules, factsOfReaders } from "./ruleWords";
import { frameAround, type Frame, type Registration, type Run } from "../run";
import { SchemaReader } from "./schemaReader";
import { withFacts } from "../state/facts";
import { inTrial } from "./trials";
import { madeSafe, objectValue, UNKNOWN, type Value } from "../state/value";

const MAX_DEPTH = 3;
/** The argument of a route's decorator that holds a pattern for each parameter. */
const REQUIREMENTS = "requirements";

/** Gives the arguments as validation leaves them, and lets the run know the rest. */
export function validatedArguments(run: Run, closure: Closure, args: Value[], registration?: Registration): Value[] {
  const { store } = run;
  const frame = frameAround(run, closure);
  const { definition } = closure;
  const byRoute = allOf([allowanceOfRoute(registration?.route ?? ""), requirementsOf(frame, closure)]);
  const ofParameters = byRoute.fields ? factsOfRequest(frame, definition, "params", byRoute) : [];
  store.facts = withFacts(store.facts, [...(registration?.facts ?? []), ...ofParameters]);
  const { steps } = store;
  const validated = definition.parameters.flatMap((parameter, position) => {
    const value = position === 0 ? asDescribed(frame, closure, args[0], registration) : args[position];
    if (registration && closure.file.rules.ruleWords) assumeFormRequest(frame, parameter);
    if (!value?.taints.some(({ origin }) => origin === "input")) return value ?? [];
    const reader = new SchemaReader(frame, MAX_DEPTH);
    const annotated = reader.ofAnnotations(parameter);
    const isRefused = annotated === ANYTHING || refusesInvalid(frame, closure, position);
    if (!isRefused) run.deferredFacts.push(...factsIfWithin(value, annotated));
    // A class narrows its own fields as they are read.
    const typed = new SchemaReader(frame, Number(parameter.allows !== undefined)).ofType(parameter);
    const allowance = allOf([typed, fieldIn(byRoute, parameter.name) ?? ANYTHING, isRefused ? annotated : ANYTHING]);
    const safe = madeSafe(value, safetyOfWhole(allowance));
    assume(store, safe, allowance);
    return safe;
  });
  // Reading declarations takes none of the handler's own steps.
  store.steps = steps;
  return validated;
}

/** A procedure or a tool declares the schema of its first argument beside its function. */
function asDescribed(
  frame: Frame,
  { owner, definition }: Closure,
  first = UNKNOWN,
  registration?: Registration,
): Value {
  const isBeside = registration?.handler.heldBeside && owner;
  const allowance = isBeside ? allowanceOfTool(frame, owner) : registration?.firstArgument;
  if (!allowance) return first;
  const { store } = frame.run;
  for (const [name, part] of first.taints.length === 0 ? Object.entries(allowance.fields ?? {}) : []) {
    const facts = first.apis.flatMap((api) => factsOfProperty(frame, definition, api.member(name), part));
    store.facts = withFacts(store.facts, facts);
  }
  return narrowed(store, first, allowance);
}

function refusesInvalid(frame: Frame, { definition, owner, file }: Closure, position: number): boolean {
  const { refusesWith, reportsTo } = file.rules.annotations;
  const next = definition.parameters[position + 1]?.type;
  const nextApis = next && reportsTo ? frame.run.evaluator.evaluate(frame, next).apis : [];
  if (nextApis.some(({ path }) => matchesPattern(reportsTo ?? "", path))) return false;
  const decorators = (owner ? lineage(owner) : []).flatMap((type) => type.class?.definition.decorators ?? []);
  return !refusesWith || decorators.some((decorator) => writtenName(decorator) === refusesWith);
}

function requirementsOf(frame: Frame, { definition }: Closure): Allowance {
  const routes = definition.decorators.filter((decorator) => writtenName(decorator) === "Route");
  const written = routes.length === 1 ? routes[0]?.args.find(({ name }) => name === REQUIREMENTS) : undefined;
  const [patterns] = written ? frame.run.evaluator.evaluate(frame, written.value).objects : [];
  if (!patterns) return ANYTHING;
  const reader = new SchemaReader(frame, 0);
  const fields = patterns.entries().map(([name, pattern]): [string, Allowance] => {
    const { constant } = pattern;
    return [
      name,
      typeof constant === "string" ? { safeFor: kindsSafeWhenMatching(constant) } : reader.ofValue(pattern).gives,
    ];
  });
  return { safeFor: 0, fields: Object.fromEntries(fields) };
}

function assumeFormRequest(outer: Frame, parameter: Parameter): void {
  const { run } = outer;
  const [type] = parameter.type ? run.evaluator.evaluate(outer, parameter.type).objects : [];
  if (!type || !inheritsMarker(type, "formRequest")) return;
  const request = lineage(type).flatMap(({ parents }) => parents.flatMap(({ apis }) => apis));
  const receiver = objectValue(type.specimen ?? type);
  const facts = inTrial(outer, (frame) => {
    const method = findMember(frame.run, receiver, "rules", "method").found;
    if (!method) return [];
    const rules = run.evaluator.call(frame, method, { at: parameter, name: "rules", receiver, args: [] });
    return factsOfReaders(frame, parameter, request, allowanceOfRules(frame, rules));
  });
  run.store.facts = withFacts(run.store.facts, facts ?? []);
}
