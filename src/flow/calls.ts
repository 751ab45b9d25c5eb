import type { Call, FunctionDefinition } from "../languages/ir";
import type { Handler } from "../rules/framework";
import { MARKS } from "../rules/vocabulary";
import { NO_MODELS, type Api } from "./api";
import { instantiate, receiverOf, withType } from "./classes";
import { addAnywhere, newList, partsOf } from "./contents";
import { unlessExhausted } from "./costlyCalls";
import { evaluate, evaluateArguments } from "./expressions";
import { withinLimits } from "./following";
import type { Closure, HeapObject } from "./heap";
import { unlessIdle } from "./idleCalls";
import { applyModels, callLibrary } from "./library";
import { findMember, readIndex, readMember, replaceAt } from "./members";
import { methodsMeantBy } from "./methodsByName";
import { writtenName } from "./names";
import { inputTaints, operandsOf } from "./operands";
import { bindParameters, writeBack } from "./parameters";
import { passingThrough, SEEN, type Frame, type Invocation } from "./run";
import { execute } from "./statements";
import { Junction } from "./store";
import { summarized } from "./summaries";
import { checkCallIntoUnread } from "./unreadFiles";
import { constantValue, isFull, mapTaints, objectValue, renamed, UNKNOWN, type Value } from "./value";

export function evaluateCall(frame: Frame, site: Call): Value {
  const { callee } = site;
  const isMethod = callee.kind === "member" || callee.kind === "index";
  const holder = isMethod ? evaluate(frame, callee.object) : undefined;
  const key = callee.kind === "index" ? evaluate(frame, callee.key) : undefined;
  const name = typeof key?.constant === "string" ? key.constant : key ? "[]" : (writtenName(callee) ?? "");
  if (site.orField && holder?.objects.some((object) => object.get(name))) {
    return readMember(frame, site, holder, name);
  }
  let target: Value;
  if (!holder) target = evaluate(frame, callee);
  else if (key && name === "[]") target = readIndex(frame, site, holder, key);
  else {
    const { found = UNKNOWN, libraries } = findMember(frame, holder, name, "method");
    target = libraries.length > 0 ? renamed(found, found.apis.concat(libraries.map((api) => api.member(name)))) : found;
  }
  const receiver = site.receiver ? evaluate(frame, site.receiver) : holder;
  const { args, named, spread } = evaluateArguments(frame, site.args);
  const call: Invocation = { at: site, name, receiver, args, named, spread, site };
  const written = frame.file.rules.written(isMethod ? (writtenName(callee.object) ?? "") : undefined, name);
  if (isFull(holder ?? target) || isFull(target)) checkLostCallees(frame, call);

  if (!target.objects.some(isCallable)) {
    checkCallIntoUnread(frame, target.apis, call);
    const extension = holder && frame.run.extensions.get(name);
    if (extension && ![...target.apis, written].some(isModelled)) {
      return callValue(frame, extension, { ...call, receiver: undefined, args: [holder, ...call.args] });
    }
    for (const method of holder ? methodsMeantBy(frame, holder, call, written) : []) callByGuess(frame, method, call);
    const result = callLibrary(frame, target.apis, call, written);
    for (const { value, isOutput } of site.args) if (isOutput) replaceAt(frame, value, outputOf(result));
    return result;
  }
  if (written.models.authentication.length > 0) frame.run.root.seen |= SEEN.authentication;
  const models = written.projectModels;
  const follow = (): Value => callValue(frame, target, call, site.isNew);
  return models === NO_MODELS ? follow() : applyModels(frame, models, call, follow);
}

/** Calls each of the project's functions that the value may be, or else the library function that it is. */
export function callValue(frame: Frame, target: Value, call: Invocation, isNew = false): Value {
  const callees = chooseOverloads(target.objects.filter(isCallable), call);
  const [only] = callees;
  if (!only) return callLibrary(frame, target.apis, call, undefined);
  if (callees.length === 1) return callObject(frame, only, call, isNew);
  const after = new Junction(frame.run.store);
  for (const callee of callees) {
    after.arrive(callObject(frame, callee, call, isNew));
    after.rewind();
  }
  return after.close();
}

/** Calls a function that a library was given, which the library may also never call. */
export function callBack(frame: Frame, callback: Value, call: Invocation, args: Value[]): Value {
  const { store } = frame.run;
  const after = new Junction(store);
  after.arrive();
  const result = callValue(frame, callback, { at: call.at, name: "", args });
  after.arrive();
  after.close();
  return result;
}

/** Runs the function's body on these arguments. */
export function enter(caller: Frame, closure: Closure, call: Invocation, handler?: Handler): Value {
  const { run } = caller;
  const { definition, file } = closure;
  const exit = new Junction(run.store);
  const scope = run.store.allocate("scope");
  scope.parents = [objectValue(closure.scope)];
  for (const local of definition.locals) scope.cell(local);
  const generated = definition.isGenerator ? newList(run.store, []) : undefined;
  const frame: Frame = { run, file, scope, definition, exit, loops: [], yielded: generated?.objects[0], handler };

  closure.wasCalled = true;
  const { loopDepth } = run.root;
  run.root.calls.push({ definition, invocation: call, path: caller.file.path });
  bindParameters(frame, definition, call, (value) => passingThrough(caller, call.at, value));
  execute(frame, definition.body);
  run.root.calls.pop();
  run.root.loopDepth = loopDepth;
  exit.arrive(definition.body.length > 0 ? constantValue(null) : UNKNOWN);
  const result = exit.close();
  if (definition.parameters.some(({ isReference }) => isReference)) writeBack(caller, frame, call);
  // A body that only throws is a placeholder for one that a subclass supplies.
  if (definition.body[0]?.kind === "throw" && definition.receiver && closure.owner?.class) run.store.isReachable = true;
  return generated ?? (result.constant === null ? UNKNOWN : result);
}

/** Looks for sinks in a method that the call may mean. Nothing else that the method does is kept. */
function callByGuess(frame: Frame, method: HeapObject, call: Invocation): void {
  if (!method.closure) return;
  const guessed = (value: Value): Value =>
    mapTaints(value, (taint) => ({ ...taint, marks: taint.marks | MARKS.guessed }));
  const named = call.named && new Map([...call.named].map(([name, value]) => [name, guessed(value)]));
  const receiver = receiverOf(frame, method, method.closure);
  const effects = new Junction(frame.run.store);
  callObject(frame, method, { ...call, receiver, args: call.args.map(guessed), named }, false);
  effects.discard();
}

function checkLostCallees(frame: Frame, call: Invocation): void {
  const operands = operandsOf(frame.run.store, { ...call, receiver: undefined });
  if (operands.input.length > 0) frame.run.cuts.add(frame, call.at, "alternatives", inputTaints(operands));
}

function isModelled({ models }: Api): boolean {
  const isDescribed = models.behaviours.some(({ does }) => does !== "lookup" && does !== "nothing");
  return isDescribed || models.sources.length + models.sanitizers.length + models.guards.length > 0;
}

/** Under a name of its own, so that a test of one result says nothing of the other. */
function outputOf(result: Value): Value {
  return { ...result, taints: partsOf(result, "<output>").taints, constant: undefined, implies: undefined };
}

function isCallable({ shape }: HeapObject): boolean {
  return shape === "function" || shape === "class" || shape === "collector";
}

function chooseOverloads(callees: HeapObject[], { args }: Invocation): HeapObject[] {
  if (callees.length < 2) return callees;
  const fits = ({ isOverload, parameters }: FunctionDefinition): boolean =>
    !isOverload || parameters.length === args.length || parameters.at(-1)?.rest !== undefined;
  const fitting = callees.filter(({ closure }) => !closure || fits(closure.definition));
  return fitting.length > 0 ? fitting : callees;
}

function callObject(frame: Frame, callee: HeapObject, call: Invocation, isNew: boolean): Value {
  const { store } = frame.run;
  const { closure } = callee;
  if (!store.isReachable) return UNKNOWN;
  if (callee.shape === "collector") {
    addAnywhere(store, callee, call.args[0] ?? UNKNOWN);
    return UNKNOWN;
  }
  if (callee.class?.definition.converts && !isNew) return withType(frame, objectValue(callee), call.args[0] ?? UNKNOWN);
  if (!closure || isNew) return instantiate(frame, callee, call);
  frame.run.checkTime();
  const run = (): Value => summarized(frame, callee, call, (given) => enter(frame, closure, given));
  const follow = (): Value => unlessIdle(frame, callee, call, () => unlessExhausted(frame, closure, call, run));
  return withinLimits(frame, callee, closure, call, follow);
}
