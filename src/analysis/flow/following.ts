// Which calls are followed. Within the usual limits all are. Beyond them, only those that may matter, up to the
// outer limits; and input that meets one of those is recorded as cut short.
import type { FunctionDefinition } from "../ir";
import { deepTaints } from "./contents";
import type { Closure, HeapObject } from "./heap";
import { carriedByArguments } from "./library";
import { describeInput, inputTaints, operandsOf, operandValues, type Operands } from "./operands";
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
  /** The library names and the lasting objects that it gave. */
  result: Value;
}

/** For calls that are given input, other followed data or a callback, or none of those. */
const USUAL_DEPTH = { input: 16, other: 7, none: 4 };
/** A function is followed into itself one level deep, which shows what recursion does to its arguments. */
const MAX_RECURSIONS = 6;

export function withinLimits(
  frame: Frame,
  callee: HeapObject,
  closure: Closure,
  call: Invocation,
  follow: () => Value,
): Value {
  const { root, store } = frame.run;
  const { definition } = closure;
  const isRepeat = isSpentRecursion(frame, definition);
  // Tests call everything, and what they call is analysed on its own.
  const isOutOfTest = frame.file.isTest && definition.name !== "";
  const hasSteps = root.steps <= Math.min(frame.run.limits.usualSteps, root.mostSteps);
  if (hasSteps && !isRepeat && !isOutOfTest && root.calls.length < USUAL_DEPTH.none) return follow();

  const operands = operandsOf(store, call);
  if (isRepeat && !bringsNewInput(frame, definition, operands)) return unfollowed(frame, call);
  if (hasSteps && root.calls.length < usualDepth(frame, closure, operands)) return follow();
  return root.isTest ? unfollowed(frame, call) : beyondUsualLimits(frame, callee, closure, call, operands, follow);
}

function isSpentRecursion({ run: { root } }: Frame, definition: FunctionDefinition): boolean {
  let running = 0;
  for (const call of root.calls) if (call.definition === definition) running += 1;
  return running > 1 || (running === 1 && ++root.recursions > MAX_RECURSIONS);
}

/** Whether no running call of the function was given input of these kinds in these arguments. */
function bringsNewInput({ run: { root, store } }: Frame, definition: FunctionDefinition, operands: Operands): boolean {
  if (operands.input.length === 0) return false;
  const kindsIn = ({ input }: Operands) =>
    input.map(({ position, held }) => `${position} ${"origin" in held && held.safeFor}`);
  const running = root.calls.filter((call) => call.definition === definition);
  const known = new Set(running.flatMap(({ invocation }) => kindsIn(operandsOf(store, invocation))));
  return kindsIn(operands).some((kind) => !known.has(kind));
}

function usualDepth({ file }: Frame, { definition, file: home }: Closure, operands: Operands): number {
  // A nameless function is a callback, which sees the data of the function around it.
  if (definition.name === "" || operands.input.length > 0) return USUAL_DEPTH.input;
  const takesCallback = operands.functions.length > 0 && (!file.isTest || home.isTest);
  return operands.otherData !== 0 || takesCallback ? USUAL_DEPTH.other : 0;
}

function beyondUsualLimits(
  frame: Frame,
  callee: HeapObject,
  closure: Closure,
  call: Invocation,
  operands: Operands,
  follow: () => Value,
): Value {
  const { root, store, limits, visits, cuts } = frame.run;
  // A function that this root made may see its input, whatever it is given.
  const closesOverInput = root.hasInput && [callee, ...operands.functions].some(({ born }) => born >= root.startedAt);
  const isGivenInput = operands.input.length > 0;
  const hasInput = isGivenInput || closesOverInput;
  // Where no client is served, what is given no data can only fetch input for nobody.
  if (root.takesShortcuts && !root.hasInput && !hasInput && operands.otherData === 0) return unfollowed(frame, call);
  const known = visits.get(closure.definition) ?? new Map<string, Visit>();
  const given = isGivenInput ? `${describeInput(store, operands)} ${constantsOf(call)}` : operands.otherData;
  const key = `${store.sharedHoldsInput} ${given}`;
  const visit = closesOverInput ? undefined : known.get(key);
  const isWanted = !visit || visit.movesInput || (visit.isInformative && root.hasInput);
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

  const lasting = result.objects.filter(({ born }) => born < 0);
  const hasChecked = isGivenInput && (store.facts !== factsBefore || result.implies !== undefined);
  const visit = {
    movesInput:
      cuts.count + detections.inputFlowCount > eventsBefore || hasStored || (hasReadInput && holdsInput(result)),
    isInformative: hasChecked || lasting.length < result.objects.length || (isGivenInput && result !== UNKNOWN),
    result: withApis(lasting.map(objectValue).reduce(join, UNKNOWN), result.apis),
  };
  return [result, visit];
}

/** The data in the arguments is taken to come out again. */
function unfollowed(frame: Frame, call: Invocation, visit?: Visit): Value {
  frame.run.root.seen |= SEEN.unfollowedCall;
  return join(carriedByArguments(frame, call), visit?.result ?? UNKNOWN);
}
