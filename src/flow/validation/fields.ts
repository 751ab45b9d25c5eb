// What declared validation says of a field that is read.
import type { FieldDeclaration } from "../../languages/ir";
import { safetyOfWhole } from "./allowance";
import type { Api } from "../state/api";
import type { HeapObject } from "../state/heap";
import { inheritsMarker, isMarked } from "./markers";
import { assume, narrowed } from "./narrowing";
import type { Frame } from "../run";
import { SchemaReader } from "./schemaReader";
import { isLiveInput } from "../state/taint";
import { placeholderOf } from "../state/trace";
import { answer, madeSafe, type Value } from "../state/value";

const FORM_DEPTH = 3;

/** `home` is the frame of the class that declares the field. */
export function withinDeclaration(home: Frame, instance: HeapObject, field: FieldDeclaration, value: Value): Value {
  const input = value.taints.filter(isLiveInput);
  if (input.length === 0) return value;
  // An instance narrows its own fields as they are read, but the items of a list have no class.
  const readsItems = field.allows !== undefined && input.some(({ trace }) => placeholderOf(trace) === undefined);
  const reader = new SchemaReader(home, Number(readsItems));
  const isModel = inheritsMarker(instance, "model");
  if (!isModel && (!field.allows || home.file.rules.annotations.typesAreHints)) return value;
  const allowance = isModel ? reader.ofModelField(instance, field) : reader.ofType(field);
  if (readsItems && allowance.items) assume(home.run.store, value, allowance);
  return madeSafe(value, safetyOfWhole(allowance));
}

/** For a library's property that gives a form's data, or says whether the request was valid. */
export function asValidatedProperty(frame: Frame, holder: Value, apis: readonly Api[], value: Value): Value {
  if (isMarked(apis, "isValid")) return answer(frame.run.deferredFacts, []);
  const [form, other] = holder.objects;
  if (!form || other || !isMarked(apis, "cleaned")) return value;
  return narrowed(frame.run.store, value, new SchemaReader(frame, FORM_DEPTH).ofForm(form));
}
