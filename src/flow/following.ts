// Which calls are followed. Within the usual limits all are. Beyond them, only those that may matter, up to the
// outer limits; and input that meets one of those is recorded as cut short.
import type { FunctionDefinition } from "../languages/ir";
import { withType } from "./classes";
import { deepTaints, hasShape } from "./contents";
import type { Closure, HeapObject } from "./heap";
import { carriedByArguments } from "./library";
import {
  describeInput,
  inputTaints,
  isGiven,
  isInputOrRequest,
  operandsOf,
  operandValues,
  type Operands,
} from "./operands";
import { SEEN, type Frame, type Invocation } from "./run";
import { Junction } from "./store";
import { isLiveInput } from "./taint";
import { join, objectValue, UNKNOWN, withApis, type Value } from "./value";

/** What came of following a function beyond the usual limits, by what it was given. */
export type Visits = Map<string, Visit>;

interface Visit {
  /** Input reached a sink, was stored, came from within or was cut short, so nothing can stand in for the call. */
  movesInput: boolean;
  /** Its result, or what it checked, is more than `result` and the arguments say. */
  isInformative: boolean;
  /** The library names and the objects that it gave. */
  result: Value;
}

/** For calls that are given input, other followed data or a callback, or none of those. */
const USUAL_DEPTH = { input: 16, other: 7, none: 4 };
/** A function is followed into itself one level deep, which shows what recursion does to its arguments. */
const MAX_RECURSIONS = 6;
/** Up to this many times the usual steps, a call is followed again just for a more exact result. */
const SPARE_BUDGETS = 2;

export function withinLimits(
  frame: Frame,
  callee: HeapObject,
  closure: Closure,
  call: Invocation,
  follow: () => Value,
): Value {
  const { root } = frame.run;
  const { definition } = closure;
  const isRepeat = isSpentRecursion(frame, definition);
  // Tests call everything, and what they call is analysed on its own.
  const isOutOfTest = frame.file.isTest && definition.name !== "";
  const hasSteps = root.steps <= Math.min(frame.run.limits.usualSteps, root.mostSteps);
  if (hasSteps && !isRepeat && !isOutOfTest && root.calls.length < USUAL_DEPTH.none) return follow();

  if (isRepeat && !bringsNewInput(frame, definition, call)) return unfollowed(frame, call);
  if (hasSteps && isWithinUsualDepth(frame, closure, call)) return follow();
  return root.isTest ? unfollowed(frame, call) : beyondUsualLimits(frame, callee, closure, call, follow);
}

function isSpentRecursion({ run: { root } }: Frame, definition: FunctionDefinition): boolean {
  let running = 0;
  for (const call of root.calls) if (call.definition === definition) running += 1;
  return running > 1 || (running === 1 && ++root.recursions > MAX_RECURSIONS);
}

/** Whether no running call of the function was given input of these kinds in these arguments. */
function bringsNewInput({ run: { root, store } }: Frame, definition: FunctionDefinition, call: Invocation): boolean {
  if (!isGiven(store, call, isInputOrRequest)) return false;
  const kindsIn = ({ input }: Operands) =>
    input.map(({ position, held }) => `${position} ${"origin" in held && held.safeFor}`);
  const running = root.calls.filter((other) => other.definition === definition);
  const known = new Set(running.flatMap(({ invocation }) => kindsIn(operandsOf(store, invocation))));
  return kindsIn(operandsOf(store, call)).some((kind) => !known.has(kind));
}

function isWithinUsualDepth(
  { file, run: { root, store } }: Frame,
  { definition, file: home }: Closure,
  call: Invocation,
): boolean {
  const depth = root.calls.length;
  if (depth >= USUAL_DEPTH.input) return false;
  // A nameless function is a callback, which sees the data of the function around it.
  if (definition.name === "") return true;
  if (depth >= USUAL_DEPTH.other) return isGiven(store, call, isInputOrRequest);
  const takesCallback =
    (!file.isTest || home.isTest) && operandValues(call).some((value) => hasShape(value, "function"));
  return takesCallback || isGiven(store, call, (held) => held.taints.length > 0 || isInputOrRequest(held));
}

function beyondUsualLimits(
  frame: Frame,
  callee: HeapObject,
  closure: Closure,
  call: Invocation,
  follow: () => Value,
): Value {
  const { root, store, limits, visits, cuts } = frame.run;
  const operands = operandsOf(store, call);
  // A function that this root made may see its input, whatever it is given.
  const closesOverInput = root.hasInput && [callee, ...operands.functions].some(({ born }) => born >= root.startedAt);
  const isGivenInput = operands.input.length > 0;
  const hasInput = isGivenInput || closesOverInput;
  const known = visits.get(closure.definition) ?? new Map<string, Visit>();
  const given = isGivenInput ? `${describeInput(store, operands)} ${constantsOf(call)}` : operands.otherData;
  const key = `${store.sharedHoldsInput} ${given}`;
  const visit = closesOverInput ? undefined : known.get(key);
  const hasStepsToSpare = root.hasInput && root.steps <= SPARE_BUDGETS * limits.usualSteps;
  const isWanted = !visit || visit.movesInput || (visit.isInformative && hasStepsToSpare);
  if (!isWanted) return unfollowed(frame, call, visit);

  const cause = root.calls.length >= limits.mostDepth ? "depth" : root.steps > root.mostSteps ? "steps" : undefined;
  if (cause) {
    if (visit ? visit.movesInput : hasInput)
      cuts.add(frame, call.at, cause, inputTaints(operands), [closure.file.path]);
    return unfollowed(frame, call, visit);
  }
  const { wasCalled } = closure;
  const [result, outcome] = observe(frame, isGivenInput, follow);
  // One caller's constants must not keep it from being started on its own.
  closure.wasCalled = wasCalled;
  if (!closesOverInput) visits.set(closure.definition, known.set(key, outcome));
  return result;
}

/** They choose branches, and say what kind of text the input stands in. */
function constantsOf(call: Invocation): string {
  return operandValues(call)
    .map(({ text, objects }) => text ?? objects[0]?.parents[0]?.objects[0]?.class?.definition.name)
    .join();
}

function observe(frame: Frame, isGivenInput: boolean, follow: () => Value): [Value, Visit] {
  const { store, root, cuts, detections } = frame.run;
  const [factsBefore, eventsBefore, seenBefore] = [store.facts, cuts.count + detections.inputFlowCount, root.seen];
  const holdsInput = (value: Value | undefined) => value !== undefined && deepTaints(store, value).some(isLiveInput);
  root.seen &= ~SEEN.input;
  const effects = new Junction(store);
  const result = follow();
  const hasReadInput = (root.seen & SEEN.input) !== 0;
  const hasStored = (hasReadInput || isGivenInput) && effects.changes.some(({ cell }) => holdsInput(cell.value));
  effects.arrive();
  effects.close();
  root.seen |= seenBefore;

  const hasMadeObjects = result.objects.some(({ born }) => born >= 0);
  const hasChecked = isGivenInput && (store.facts !== factsBefore || result.implies !== undefined);
  const visit = {
    movesInput:
      cuts.count + detections.inputFlowCount > eventsBefore || hasStored || (hasReadInput && holdsInput(result)),
    isInformative: hasChecked || hasMadeObjects || (isGivenInput && result !== UNKNOWN),
    result: withApis(result.objects.map((object) => lastingStandIn(frame, object)).reduce(join, UNKNOWN), result.apis),
  };
  return [result, visit];
}

/** An instance that a call made is gone with its root, and the specimen of its class has the same methods. */
function lastingStandIn(frame: Frame, object: HeapObject): Value {
  if (object.born < 0) return objectValue(object);
  const type = object.parents[0]?.objects[0];
  return type?.class && type.born < 0 ? withType(frame, objectValue(type), UNKNOWN) : UNKNOWN;
}

/** The data in the arguments is taken to come out again. */
function unfollowed(frame: Frame, call: Invocation, visit?: Visit): Value {
  frame.run.root.seen |= SEEN.unfollowedCall;
  return join(carriedByArguments(frame, call), visit?.result ?? UNKNOWN);
}
