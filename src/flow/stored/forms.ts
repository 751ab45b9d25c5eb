// A form for a model stores its input in the fields that it lists, and a generic view saves such a form by itself.
import type { Span } from "../../core/document";
import { USER_INPUT } from "../../rules/vocabulary";
import { readMember } from "../evaluator/members";
import { libraryValue } from "../library/unknownArguments";
import { type Frame, frameAround, type Run } from "../run";
import { partsOf } from "../state/contents";
import type { HeapObject } from "../state/heap";
import { findMember } from "../state/lookup";
import { objectValue, UNKNOWN, type Value } from "../state/value";
import { fieldsListedIn } from "./declarations";
import { modelOfRecord } from "./modelNames";
import { inheritsFrom } from "./recordClasses";
import { destinationAt } from "./destinations";
import { writeField } from "./writes";

/** `input` is the form's member that holds what the client sent. */
export function saveForm(frame: Frame, at: Span, form: Value, input: string): void {
  const [meta] = findMember(frame.run, form, "Meta", "field").found?.objects ?? [];
  if (meta) writeListedFields(frame, at, meta, () => readMember(frame, at, form, input));
}

/** While the world loads, once every class has its specimen. */
export function noteGenericView(run: Run, view: HeapObject): void {
  const { class: type } = view;
  for (const { savedBy } of type?.file.rules.recordClasses ?? []) {
    if (!type || !savedBy || !inheritsFrom(view, savedBy.inherits)) continue;
    const frame = frameAround(run, type);
    const at = type.definition.header ?? type.definition;
    const form = findMember(run, objectValue(view), savedBy.form, "field").found?.objects[0]?.specimen;
    if (form) saveForm(frame, at, objectValue(form), savedBy.input);
    else writeListedFields(frame, at, view, () => libraryValue(frame, { ...at, name: "form" }, USER_INPUT));
  }
}

function writeListedFields(frame: Frame, at: Span, holder: HeapObject, readInput: () => Value): void {
  const model = modelOfRecord(holder.get("model") ?? UNKNOWN);
  const readOnly = fieldsListedIn(holder, "read_only_fields") ?? [];
  const fields = fieldsListedIn(holder, "fields")?.filter((field) => !readOnly.includes(field));
  if (!model || !fields) return;
  const [sent, to] = [readInput(), destinationAt(frame, at, model)];
  for (const field of fields) writeField(frame, to, field, partsOf(sent, field));
}
