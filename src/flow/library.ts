// Calls and reads of what lies outside the project, as the rules describe them.
import type { Span } from "../core/document";
import type { Behaviour } from "../rules/framework";
import type { Guard, Source } from "../rules/schema";
import { type BehaviourName, HOLE, MARKS } from "../rules/vocabulary";
import { combineModels, NO_MODELS, type Api, type Models } from "./api";
import { BEHAVIOURS } from "./behaviours";
import { callBack } from "./calls";
import { holds, select } from "./conditions";
import { asText, deepTaints, hasShape, partsOf } from "./contents";
import { fill } from "./filling";
import { register } from "./handlers";
import { SEEN, stepAt, type Frame, type Invocation } from "./run";
import { checkCall } from "./sinks";
import { pasted } from "./sites";
import { kindsOf, unionOfTaints, withFacts, type Fact, type Taint } from "./taint";
import { factsAbout, join, madeSafe, mapTaints, renamed, taintedValue, UNKNOWN, withApis, type Value } from "./value";

const TEXT_LOSES = MARKS.structured | MARKS.normalized;
const BUILDS_TEXT = new Set<BehaviourName>(["combine", "concatenate", "format", "join", "replace"]);

/** Reads library names. `carried` is the data that the value holds in any case. */
export function readApis(frame: Frame, at: Span, apis: readonly Api[], carried: Value): Value {
  if (apis.length === 0) return carried;
  let value = carried;
  for (const api of apis) {
    const { models, result } = api;
    if (models === NO_MODELS) continue;
    if (models.authentication.length > 0) frame.run.root.seen |= SEEN.authentication;
    const source = [...models.sources, ...result.models.sources].find(({ when, into }) => !when && into === undefined);
    if (source) value = join(sourceValue(frame, at, source, `${api.path}/`), value);
    for (const sanitizer of models.sanitizers) if (!sanitizer.when) value = madeSafe(value, kindsOf(sanitizer.for));
  }
  return renamed(
    value,
    apis.map(({ result }) => result),
  );
}

export function callLibrary(frame: Frame, apis: readonly Api[], call: Invocation, written: Api | undefined): Value {
  const names = written ? [...apis, written] : apis;
  const models = combineModels(names.map((api) => api.models));
  const results = apis.map(({ result }) => result);
  if (written && written.result !== written) results.push(written.result);
  const isRegistered = models.registrations.length > 0 && register(frame, models.registrations, call);

  return applyModels(frame, models, call, (isSink, data) => {
    if (data) return withCallbacks(frame, call, withApis(data, results));
    for (const behaviour of models.behaviours) {
      // A sink's result is what it fetched or did, unless a rule for that very function says otherwise.
      if (isSink && behaviour.api.startsWith("**") && behaviour.does !== "nothing") continue;
      // `app.get` looks nothing up, and its handler is started later.
      if (isRegistered && behaviour.does === "lookup") continue;
      const value =
        holds(frame, behaviour.when, call) &&
        BEHAVIOURS[behaviour.does](frame, asMethod(call, behaviour.subject), results);
      if (!value) continue;
      const given = marked(BUILDS_TEXT.has(behaviour.does) ? pasted(frame, call.at, value) : value, behaviour);
      return behaviour.into === undefined ? given : fill(frame, call, behaviour.into, given);
    }
    if (isRegistered) return withApis(UNKNOWN, results);
    const carried = isSink ? UNKNOWN : join(carriedByReceiver(frame, call), carriedByArguments(frame, call));
    const value = withApis(carried, results);
    // A parameter with methods that take callbacks is another library's object, and what it hands out is no caller's text.
    const isForeign = call.receiver?.taints.some(({ origin }) => origin === "parameter" || origin === "option");
    withCallbacks(frame, call, isForeign ? withApis(UNKNOWN, results) : value);
    // A library function that is given just a function mostly wraps it.
    const [first] = call.args;
    return first && call.args.length === 1 && hasShape(first, "function")
      ? { ...value, objects: first.objects }
      : value;
  });
}

function marked(value: Value, behaviour: Behaviour): Value {
  const marks = behaviour.marks ? MARKS[behaviour.marks] : 0;
  if (!marks && !behaviour.decodes) return value;
  const decoded = behaviour.decodes ? partsOf(value, "<decoded>", 0, MARKS.normalized) : value;
  return mapTaints(decoded, (taint) => ({
    ...taint,
    marks: taint.marks | marks,
    safeFor: behaviour.decodes ? 0 : taint.safeFor,
  }));
}

/** Surrounds a call with what the rules say of it. `perform` is told whether it is a sink, and what it gives as a source. */
export function applyModels(
  frame: Frame,
  models: Models,
  call: Invocation,
  perform: (isSink: boolean, data?: Value) => Value,
): Value {
  if (models === NO_MODELS) return perform(false);
  const { store, root } = frame.run;
  if (models.authentication.length > 0) root.seen |= SEEN.authentication;
  const source = models.sources.find(({ when, read }) => !read && holds(frame, when, call));
  const data = source && sourceValue(frame, call.at, source, `${callStep(call)}/`);
  let result = perform(checkCall(frame, models, call), data);
  if (data && source.into === undefined) result = { ...data, apis: result.apis };
  else if (data) result = fill(frame, call, source.into, data);
  for (const sanitizer of models.sanitizers) {
    if (result.taints.length + result.objects.length === 0 || !holds(frame, sanitizer.when, call)) continue;
    const flat = {
      ...result,
      taints: deepTaints(store, result),
      objects: [],
      text: sanitizer.for ? result.text : HOLE,
    };
    result = madeSafe(flat, kindsOf(sanitizer.for));
  }
  for (const guard of models.guards)
    if (holds(frame, guard.when, call)) result = applyGuard(frame, guard, call, result);
  return result;
}

export function carriedByReceiver({ run }: Frame, call: Invocation): Value {
  const text = asText(run.store, call.receiver ?? UNKNOWN);
  return text.taints.length > 0 ? partsOf(text, callStep(call), 0, TEXT_LOSES) : UNKNOWN;
}

export function carriedByArguments({ run }: Frame, call: Invocation): Value {
  let taints: readonly Taint[] = [];
  for (const value of select(call, { argument: "any" })) taints = unionOfTaints(taints, deepTaints(run.store, value));
  if (taints.length === 0) return UNKNOWN;
  return partsOf(taintedValue(taints), `${call.name}@${call.at.start}`, MARKS.guessed, TEXT_LOSES);
}

/** Calls the functions among the arguments with what the call gives, and returns that. */
export function withCallbacks(frame: Frame, call: Invocation, result: Value): Value {
  for (const callback of call.args) {
    const parameters = callback.objects[0]?.closure?.definition.parameters;
    if (!parameters) continue;
    const args = parameters.map(({ name }) => withApis(partsOf(result, name, MARKS.element), result.apis));
    callBack(frame, callback, call, args);
  }
  return result;
}

/** The call as if it were made on one of its arguments. */
function asMethod(call: Invocation, subject: number | undefined): Invocation {
  if (subject === undefined) return call;
  const object = call.site?.args[subject]?.value;
  const site: Invocation["site"] = object &&
    call.site && {
      ...call.site,
      callee: { ...call.at, kind: "member", object, name: call.name },
      args: call.site.args.toSpliced(subject, 1),
    };
  return { ...call, site, receiver: call.args[subject], args: call.args.toSpliced(subject, 1) };
}

/** Two calls with the same constant arguments give the same data. */
function callStep({ name, args, at }: Invocation): string {
  const isConstant = args.every(({ constant }) => constant !== undefined);
  return isConstant ? `${name}(${args.map(({ text }) => text).join()})` : `${name}@${at.start}`;
}

function sourceValue(frame: Frame, at: Span, { origin = "input", structured, whole }: Source, label: string): Value {
  const { root } = frame.run;
  if (origin === "input") [root.seen, root.hasInput] = [root.seen | SEEN.input, true];
  const marks = (structured ? MARKS.structured : 0) | (whole ? MARKS.whole : 0);
  return taintedValue([{ origin, label, safeFor: 0, marks, trace: stepAt(frame, at) }]);
}

function applyGuard(frame: Frame, guard: Guard, call: Invocation, result: Value): Value {
  const { store, root } = frame.run;
  const kinds = kindsOf(guard.for);
  const operands = select(call, { argument: ["receiver", "any"] });
  if (operands.some((operand) => asText(store, operand).text?.includes("__proto__"))) root.seen |= SEEN.prototypeCheck;
  const facts: Fact[] =
    guard.argument === "everything"
      ? [{ label: "", kinds }]
      : select(call, guard).flatMap((value) => factsAbout(taintedValue(deepTaints(store, value)), kinds));
  if (guard.safeWhen === "returns") {
    store.facts = withFacts(store.facts, facts);
    return result;
  }
  const { whenTrue = [], whenFalse = [] } = result.implies ?? {};
  const implies = guard.safeWhen
    ? { whenTrue: [...whenTrue, ...facts], whenFalse }
    : { whenTrue, whenFalse: [...whenFalse, ...facts] };
  return { ...result, implies };
}
