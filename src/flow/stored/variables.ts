// What a call hands to a template. Unlike a record's fields, its variables may hold records and other objects.
import type { Frame } from "../run";
import { isContainer } from "../state/contents";
import { isRecordData } from "../state/taint";
import type { Value } from "../state/value";
import { fieldKey, recordTaint } from "./columns";
import { addField, type Destination, fieldsSetIn } from "./destinations";
import { nameOfClass, recordClassOf } from "./recordClasses";

const MAX_DEPTH = 3;

/** A template's field is the path to it, with dots. */
export function writeVariable(frame: Frame, to: Destination, path: string[], value: Value): void {
  const { store } = frame.run;
  const field = path.map(fieldKey).join(".");
  const model = value.taints.some(isRecordData) ? undefined : nameOfClass(recordClassOf(value));
  const ofRecord = model === undefined || !to.view ? [] : [recordTaint(frame.file, to.view, model)];
  for (const taint of [...value.taints, ...ofRecord]) addField(frame, to, field, taint);
  for (const object of path.length < MAX_DEPTH ? value.objects : []) {
    const isKeyed = object.shape === "object" || object.shape === "map";
    for (const [key, held] of isContainer(object) ? fieldsSetIn(store, object) : []) {
      if (isKeyed && !key.startsWith("<")) writeVariable(frame, to, [...path, key], held);
      else writeItem(frame, to, path, held);
    }
  }
}

/** An item stands where its list does. */
function writeItem(frame: Frame, to: Destination, path: string[], item: Value): void {
  const records = item.objects.filter(({ shape }) => shape === "object" || shape === "map");
  for (const taint of item.taints) addField(frame, to, path.map(fieldKey).join("."), taint);
  for (const [key, held] of records.flatMap((record) => fieldsSetIn(frame.run.store, record))) {
    if (!key.startsWith("<")) writeVariable(frame, to, [...path, key], held);
  }
}
