// Where a run puts data that outlives it. A summary hands each such write on, and its callers say what the data was.
import type { Span } from "../../core/document";
import type { Write } from "../observations/observations";
import type { Frame } from "../run";
import { safeKinds } from "../state/facts";
import type { HeapObject } from "../state/heap";
import type { Store } from "../state/store";
import { firstStepOf, isData, isRecordData, type Taint, withSafety, withTrace } from "../state/taint";
import { placeholderOf, sourceOf, stepIn } from "../state/trace";
import type { Value } from "../state/value";
import { modelKey } from "./columns";
import { checksOf, type FieldChecks, onlyFields } from "./fieldChecks";
import type { NamedModel } from "./modelNames";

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

/** With `fields`, nothing is written to any other. */
export function destinationAt(
  { file }: Frame,
  at: Span,
  model: NamedModel | undefined,
  fields?: string[],
): Destination {
  const checked = fields ? onlyFields(fields) : {};
  const arrive = (taint: Taint): Taint => withTrace(taint, stepIn(file, at, taint.trace));
  return { model: model && modelKey(model.name), checked, arrive };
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

export function addField(frame: Frame, to: Destination, field: string, given: Taint): void {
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

export function fieldsSetIn(store: Store, object: HeapObject): [string, Value][] {
  return object.frozen ? store.changesTo(object) : object.entries();
}
