// Which call gave a value. The name and arguments of `requireRole("admin")` are wanted wherever its result is used.
import type { Invocation } from "../../flow/run";
import { type Value, withObjects } from "../../flow/state/value";
import type { SourceFile } from "../../flow/world/world";

export interface Making {
  file: SourceFile;
  call: Invocation;
  /** What was called, and what it gave. */
  target: Value;
  result: Value;
  /** The call inside it whose result it gave on. */
  inner?: Making;
}

/** A value is copied when it gains a type, but its list of objects is not. So each result gets a list of its own. */
const makings = new WeakMap<Value["objects"], Making>();

export function madeBy(file: SourceFile, target: Value, call: Invocation, given: Value): Value {
  const isPassedOn = (operand: Value | undefined): boolean =>
    operand?.objects === given.objects && (given.objects.length > 0 || makings.has(given.objects));
  if (given.text !== undefined || given.constant === null || [call.receiver, ...call.args].some(isPassedOn))
    return given;
  const result = withObjects(given, [...given.objects]);
  makings.set(result.objects, { file, call, target, result, inner: makingOf(given) });
  return result;
}

export function makingOf({ objects }: Value): Making | undefined {
  return makings.get(objects);
}
