// Finds out what one of the project's own validating functions lets through, by running it on any input.
import type { Span } from "../../core/document";
import { type Allowance, allOf, ANYTHING, anyOf, HARMLESS, NO_SCHEMA, type Schema } from "./allowance";
import { deepTaints } from "../state/contents";
import { ANY_KEY } from "../state/heap";
import { allowanceShownBy, assume } from "./narrowing";
import { type Frame, Run } from "../run";
import { Junction, type Store } from "../state/store";
import { withFacts } from "../state/facts";
import { isData, type Taint } from "../state/taint";
import { stepIn } from "../state/trace";
import { impliedBy, taintedValue, truthOf, UNKNOWN, type Value } from "../state/value";

const ANY_INPUT = "<tried>/";
const MAX_DEPTH = 3;

export interface Trial {
  at: Span;
  callee: Value;
  receiver?: Value;
  /** What the input is known to be within already. */
  given?: Allowance;
}

/** For a function that answers whether its argument is valid. */
export function acceptedBy(frame: Frame, trial: Trial): Allowance {
  const read = (store: Store, result: Value): Allowance =>
    truthOf(result) === undefined
      ? allowanceShownBy(withFacts(store.facts, impliedBy(result, true)), ANY_INPUT)
      : ANYTHING;
  return tryOnAnyInput(frame, trial, read) ?? ANYTHING;
}

/** For a function that throws unless its argument is valid, and gives what is to be used in its place. */
export function schemaOfFunction(frame: Frame, trial: Trial): Schema {
  const read = (store: Store, result: Value): Schema => ({
    accepts: allowanceShownBy(store.facts, ANY_INPUT),
    gives: allowanceOfResult(store, result, 0),
  });
  return tryOnAnyInput(frame, trial, read) ?? NO_SCHEMA;
}

/** Nothing that the work does or finds is kept, and it starts with no facts and steps of its own. Trials do not nest. */
export function inTrial<Result>(frame: Frame, work: (frame: Frame) => Result): Result | undefined {
  const { world, store, lastStep, isValidating } = frame.run;
  if (isValidating || !store.isReachable) return undefined;
  const run = Object.assign(new Run(world, store), { lastStep, isTrial: true, isValidating: true });
  const effects = new Junction(store);
  const { steps } = store;
  store.facts = [];
  store.steps = 0;
  try {
    return work({ ...frame, run });
  } finally {
    effects.discard();
    store.steps = steps;
  }
}

function tryOnAnyInput<Result>(
  outer: Frame,
  { at, callee, receiver = UNKNOWN, given = ANYTHING }: Trial,
  read: (store: Store, result: Value) => Result,
): Result | undefined {
  if (callee.objects.length + callee.apis.length === 0) return undefined;
  return inTrial(outer, (frame) => {
    const { store, evaluator } = frame.run;
    const trace = stepIn(frame.file, at);
    const input = taintedValue([{ origin: "input", label: ANY_INPUT, safeFor: 0, marks: 0, trace }]);
    assume(store, input, given);
    const result = evaluator.call(frame, callee, { at, name: "", receiver, args: [input] });
    return store.isReachable ? read(store, result) : undefined;
  });
}

function allowanceOfResult(store: Store, result: Value, depth: number): Allowance {
  const ofData = ({ label, safeFor }: Taint): Allowance => allOf([{ safeFor }, allowanceShownBy(store.facts, label)]);
  const [object] = result.objects;
  if (object?.shape !== "object" || result.objects.length > 1 || result.taints.length > 0 || depth >= MAX_DEPTH) {
    const data = deepTaints(store, result).filter(isData).map(ofData);
    const parts = object ? data.map(({ safeFor }) => ({ safeFor })) : data;
    return parts.length > 0 ? anyOf(parts) : HARMLESS;
  }
  const parts = object.entries().map(([key, held]) => [key, allowanceOfResult(store, held, depth + 1)] as const);
  const spread = parts.find(([key]) => key === ANY_KEY)?.[1];
  const fields = { ...spread?.fields, ...Object.fromEntries(parts.filter(([key]) => key !== ANY_KEY)) };
  return { safeFor: 0, fields, isClosed: !spread || spread.isClosed };
}
