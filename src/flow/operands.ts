// What a call is given, as far as it decides whether following the call can find anything.
import type { Api } from "./api";
import { visitContents } from "./contents";
import type { HeapObject } from "./heap";
import type { Invocation } from "./run";
import type { Store } from "./store";
import { isLiveInput, safeKinds, type Taint } from "./taint";
import { UNKNOWN, type Value } from "./value";

export interface Operands {
  /** A client's input, or a request from which it can be read. */
  input: { position: number; field: string; held: Taint | Api }[];
  /** Bits of the positions that hold any other followed data. */
  otherData: number;
  functions: HeapObject[];
}

export function operandValues({ receiver, spread, args, named }: Invocation): Value[] {
  return [receiver ?? UNKNOWN, spread ?? UNKNOWN, ...args, ...(named?.values() ?? [])];
}

/** Quicker than `operandsOf`, since it stops at the first. */
export function isGiven(store: Store, call: Invocation, isWanted: (held: Value) => boolean): boolean {
  return operandValues(call).some((operand) => visitContents(store, operand, isWanted));
}

export function isInputOrRequest({ taints, apis }: Value): boolean {
  return taints.some(isLiveInput) || apis.some(isRequest);
}

function isRequest({ models }: Api): boolean {
  return models.inputHolders.length > 0;
}

export function operandsOf(store: Store, call: Invocation): Operands {
  const operands: Operands = { input: [], otherData: 0, functions: [] };
  operandValues(call).forEach((operand, position) => {
    visitContents(store, operand, ({ taints, apis, objects }, field) => {
      for (const held of taints) {
        if (isLiveInput(held)) operands.input.push({ position, field, held });
        else operands.otherData |= 1 << position;
      }
      for (const held of apis) if (isRequest(held)) operands.input.push({ position, field, held });
      for (const object of objects) if (object.closure) operands.functions.push(object);
    });
  });
  return operands;
}

export function inputTaints({ input }: Operands): Taint[] {
  return input.flatMap(({ held }) => ("origin" in held ? held : []));
}

/** Which kinds of input stand in which argument and field. */
export function describeInput(store: Store, { input }: Operands): string {
  store.spend(input.length);
  const kindOf = (held: Taint | Api) =>
    "origin" in held ? `${safeKinds(held, store.facts)} ${held.marks}` : held.path;
  return [...new Set(input.map(({ position, field, held }) => `${position} ${field} ${kindOf(held)}`))].join();
}
