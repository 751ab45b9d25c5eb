// What a call is given, however deep it lies.
import type { Api } from "../state/api";
import { deepTaints, visitContents } from "../state/contents";
import { type HeapObject, isInstance, lineage } from "../state/heap";
import type { Invocation } from "../run";
import type { Store } from "../state/store";
import { isLiveInput, type Taint, isSureInput } from "../state/taint";
import { placeholderOf } from "../state/trace";
import { UNKNOWN, type Value } from "../state/value";

export function operandValues({ receiver, spread, args, named }: Invocation): Value[] {
  return [receiver ?? UNKNOWN, spread ?? UNKNOWN, ...args, ...(named?.values() ?? [])];
}

export function isGiven(store: Store, call: Invocation, isWanted: (held: Value) => boolean): boolean {
  return operandValues(call).some((operand) => visitContents(store, operand, isWanted));
}

export function heldByOperands(store: Store, call: Invocation): Value[] {
  const all: Value[] = [];
  for (const operand of operandValues(call)) visitContents(store, operand, (held) => void all.push(held));
  return all;
}

export function isInputOrRequest({ taints, apis }: Value): boolean {
  return taints.some(isLiveInput) || apis.some(isRequest);
}

export function isRequest({ models }: Api): boolean {
  return models.inputHolders.length > 0;
}

/**
 * The client's input among the operands, or nothing if they hold neither input nor a request to read it from. Beside a
 * request, placeholders are left out.
 */
export function inputAmong(store: Store, call: Invocation): Taint[] | undefined {
  if (!isGiven(store, call, isInputOrRequest)) return undefined;
  const input = operandValues(call).flatMap((operand) => deepTaints(store, operand).filter(isLiveInput));
  const hasRequest = isGiven(store, call, ({ apis }) => apis.some(isRequest));
  return hasRequest ? input.filter(({ trace }) => placeholderOf(trace) === undefined) : input;
}

/** Those of a frozen object's changes that go from call to call: input, and other data in a field of the `holders`.
 * An instance's go only where it is an operand, since a specimen stands for many. */
export function changesPassedOn(store: Store, object: HeapObject, holders: readonly HeapObject[]): [string, Value][] {
  if (isInstance(object)) return [];
  const isField = holders
    .flatMap(lineage)
    .some(
      (holder) =>
        holder.frozen && isInstance(holder) && holder.entries().some(([, { objects }]) => objects.includes(object)),
    );
  if (object.isField && !isField) return [];
  const matters = isField ? (held: Value) => held.taints.length > 0 || isInputOrRequest(held) : holdsSureInput;
  return store.changesTo(object).filter(([, value]) => visitContents(store, value, matters));
}

function holdsSureInput({ taints, apis }: Value): boolean {
  return taints.some(isSureInput) || apis.some(isRequest);
}
