// A field of a model's instance holds what was stored, however the instance was loaded.
import type { Span } from "../../core/document";
import type { Frame } from "../run";
import type { HeapObject } from "../state/heap";
import { partOf } from "../state/taint";
import { placeholderOf } from "../state/trace";
import { taintedValue, type Value } from "../state/value";
import { mayHoldText, recordTaint } from "./columns";
import { nameOfClass, recordClassOf } from "./recordClasses";

/** Nothing, unless the holder is a record and the run has not given the field another value. */
export function storedField({ file }: Frame, at: Span, holder: Value, field: string): Value | undefined {
  const model = holder.objects[0]?.shape === "object" ? nameOfClass(recordClassOf(holder)) : undefined;
  if (!model || file.isTest || !/^[a-z]\w*$/i.test(field) || !mayHoldText(field)) return undefined;
  const isFromClient = holder.taints.some(
    ({ origin, trace }) => origin === "input" && placeholderOf(trace) === undefined,
  );
  if (isFromClient || holder.objects.every((record) => isSetIn(record, field))) return undefined;
  return taintedValue([partOf(recordTaint(file, at, model), field)]);
}

function isSetIn(record: HeapObject, field: string): boolean {
  const held = record.get(field);
  if (!held || (record.frozen && held === record.frozenValueOf(field))) return false;
  return held.constant !== null && !held.taints.some(({ origin }) => origin === "stored" || origin === "record");
}
