// What a run puts into records. A summary hands each write on, and its callers say what the data was.
import type { Span } from "../../core/document";
import { withFieldType } from "../evaluator/declaredTypes";
import type { Write } from "../observations/observations";
import type { Frame } from "../run";
import { anyItem, deepTaints, isContainer, partsOf } from "../state/contents";
import { safeKinds } from "../state/facts";
import { ANY_KEY, type HeapObject, isInstance, lineage, PLAIN_FIELDS } from "../state/heap";
import type { Store } from "../state/store";
import { firstStepOf, INJECTIONS, isData, isRecordData, type Taint, withSafety, withTrace } from "../state/taint";
import { placeholderOf, sourceOf, stepIn } from "../state/trace";
import { objectValue, UNKNOWN, type Value, withObjects } from "../state/value";
import { bothChecks, checksOf, checksOfFields, type FieldChecks, onlyFields } from "./fieldChecks";
import { declaredChecksOf } from "./declarations";
import { fieldKey, mayHoldText, modelKey, recordTaint } from "./columns";
import { type NamedModel, modelOfRecord } from "./modelNames";
import { nameOfClass, ownClassOf, recordClassOf } from "./recordClasses";

/** Where data is going. */
export interface Destination {
  /** A key. Without one, the class of the record decides. */
  model: string | undefined;
  /** For a template's variables, which may hold records and other objects: the call that hands them over. */
  view?: Span;
  /** By field, what has been established on the way there. */
  checked: FieldChecks;
  /** Adds that way to the data. */
  arrive(taint: Taint): Taint;
}

/** Of the objects in a template's variables. */
const MAX_VIEW_DEPTH = 3;

/** With `fields`, nothing is written to any other. */
export function destinationAt(
  { file }: Frame,
  at: Span,
  model: NamedModel | undefined,
  fields?: string[],
): Destination {
  const checked = bothChecks(declaredChecksOf(model?.type), fields ? onlyFields(fields) : {});
  const arrive = (taint: Taint): Taint => withTrace(taint, stepIn(file, at, taint.trace));
  return { model: model && modelKey(model.name), checked, arrive };
}

/** Many libraries store a change to a record that exists without being asked. A new one waits for its `save`. */
export function noteAssignment(frame: Frame, holder: Value, field: string, value: Value): void {
  if (value.taints.length + value.objects.length === 0 || !/^[a-z]\w*$/i.test(field)) return;
  const exists = holder.taints.some(isRecordData) || holder.objects.some(isSpecimenOrCopy);
  const model = exists ? modelOfRecord(holder) : undefined;
  if (!model) return;
  // The assignment is the last step of the data already.
  const to = {
    model: modelKey(model.name),
    checked: declaredChecksOf(model.type),
    arrive: (taint: Taint) => taint,
  };
  // Rails assigns many fields at once to this one.
  if (field === "attributes") writeRecord(frame, to, value);
  else writeField(frame, to, field, value);
}

/** Takes records, maps of fields, or a list of either. */
export function writeRecord(frame: Frame, to: Destination, given: Value): void {
  const { store } = frame.run;
  const lists = given.objects.filter(({ shape }) => shape === "list");
  for (const value of lists.length > 0 ? [given, anyItem(store, withObjects(UNKNOWN, lists))] : [given]) {
    const records = value.objects.filter(({ shape }) => shape === "object" || shape === "map");
    for (const record of records) writeObject(frame, to, record, value);
    if (records.length === 0) writeWhole(frame, to, value.taints);
  }
}

export function writeField(frame: Frame, to: Destination, field: string, value: Value): void {
  if (to.view) return writeVariable(frame, to, [field], value);
  // An instance in a field is a record of its own.
  if (!mayHoldText(field) || value.objects.some(isInstance)) return;
  for (const taint of deepTaints(frame.run.store, value)) addField(frame, to, fieldKey(field), taint);
}

export function addWrite({ run, file }: Frame, write: Write): void {
  const { model, field, taint } = write;
  if (!run.store.isReachable || file.isTest) return;
  const { trace, marks, safeFor, label } = taint;
  const source = sourceOf(trace);
  const part = placeholderOf(trace) !== undefined ? firstStepOf(taint) : isRecordData(taint) ? label : "";
  const key = `write ${model} ${field} ${source.path} ${source.start} ${part} ${trace.path} ${trace.start} ${safeFor} ${marks} ${write.entry}`;
  run.observations.add({ kind: "write", key, write });
}

function writeObject(frame: Frame, to: Destination, record: HeapObject, holder: Value): void {
  const type = ownClassOf(record);
  const ownName = nameOfClass(to.model === undefined || recordClassOf(objectValue(record)) ? type : undefined);
  const own =
    ownName && !to.view
      ? { ...to, model: modelKey(ownName), checked: bothChecks(to.checked, declaredChecksOf(type)) }
      : to;
  const fields = fieldsSetIn(frame.run.store, record);
  const named = fields.filter(([key]) => !key.startsWith("<"));
  for (const [field, value] of named) writeField(frame, own, field, value);

  const others = [holder, ...fields.flatMap(([key, value]) => (key === ANY_KEY || key === PLAIN_FIELDS ? value : []))];
  const rest = {
    ...own,
    checked: bothChecks(own.checked, Object.fromEntries(named.map(([key]) => [fieldKey(key), INJECTIONS]))),
  };
  const declared = type ? declaredFieldsOf(type) : [];
  for (const value of others) {
    const isSent = declared.length > 0 && value.taints.some(({ trace }) => placeholderOf(trace) === undefined);
    if (!isSent) writeWhole(frame, rest, value.taints);
    for (const field of isSent ? declared : []) {
      writeField(frame, rest, field, withFieldType(frame, objectValue(record), field, partsOf(value, field)));
    }
  }
}

/** For data whose own fields become the record's. */
function writeWhole(frame: Frame, to: Destination, taints: readonly Taint[]): void {
  const { facts } = frame.run.store;
  for (const given of taints.filter((taint) => isWritten(to.view !== undefined, taint))) {
    const checked = bothChecks(to.checked, checksOfFields(given, facts));
    const taint = to.arrive(withSafety(given, safeKinds(given, facts)));
    addWrite(frame, { model: to.model, field: undefined, taint, checked, isView: to.view !== undefined });
  }
}

/** A template's field is the path to it, with dots. */
function writeVariable(frame: Frame, to: Destination, path: string[], value: Value): void {
  const { store } = frame.run;
  const field = path.map(fieldKey).join(".");
  const model = value.taints.some(isRecordData) ? undefined : nameOfClass(recordClassOf(value));
  const ofRecord = model === undefined || !to.view ? [] : [recordTaint(frame.file, to.view, model)];
  for (const taint of [...value.taints, ...ofRecord]) addField(frame, to, field, taint);
  for (const object of path.length < MAX_VIEW_DEPTH ? value.objects : []) {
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

function addField(frame: Frame, to: Destination, field: string, given: Taint): void {
  if (to.model === undefined || !isWritten(to.view !== undefined, given)) return;
  const safeFor = safeKinds(given, frame.run.store.facts) | checksOf(to.checked, field);
  addWrite(frame, {
    model: to.model,
    field,
    taint: to.arrive(withSafety(given, safeFor)),
    checked: {},
    isView: to.view !== undefined,
  });
}

export function isWritten(isView: boolean, taint: Taint): boolean {
  const { origin } = taint;
  return isData(taint) && (origin === "input" || origin === "archive" || (isView && origin === "record"));
}

function fieldsSetIn(store: Store, object: HeapObject): [string, Value][] {
  return object.frozen ? store.changesTo(object) : object.entries();
}

function isSpecimenOrCopy(object: HeapObject): boolean {
  return (
    object.shape === "object" && (object.frozen !== undefined || object.parents[0]?.objects[0]?.shape === "object")
  );
}

function declaredFieldsOf(type: HeapObject): string[] {
  const declared = lineage(type).flatMap(({ class: each }) =>
    each ? [...(each.definition.recordFields ?? []), ...each.definition.fieldTypes.map(({ name }) => name)] : [],
  );
  return [...new Set(declared)];
}
