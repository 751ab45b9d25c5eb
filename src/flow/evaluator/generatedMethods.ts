// The methods that a compiler or an annotation processor writes: a record's accessors, and a builder.
import { classOf, type HeapObject, lineage } from "../state/heap";
import { readMember, writeMember } from "./members";
import { passingThrough, type Frame, type Invocation } from "../run";
import { newInstance } from "./specimens";
import { objectValue, renamed, withObjects, type Value } from "../state/value";

/** For a method that the project does not write. A builder is taken for the instance that it builds. */
export function callGenerated(frame: Frame, holder: Value, call: Invocation): Value | undefined {
  const [object] = holder.objects;
  if (!object || object.parents.length + Number(object.shape === "class") === 0) return undefined;
  if (!classOf(object)?.class?.definition.hasGeneratedMethods) return undefined;
  const { at, name, args } = call;
  const [value] = args;
  if (!value && name === "builder") return objectValue(newInstance(frame.run, object));
  if (!value && name === "toBuilder") return withObjects(holder, [newInstance(frame.run, object)]);
  if (!value && name === "build") return holder;
  if (args.length > 1 || !declaresField(object, name)) return undefined;
  if (!value) return readMember(frame, at, renamed(holder, []), name);
  writeMember(frame, undefined, holder, name, passingThrough(frame, at, value));
  return holder;
}

function declaresField(object: HeapObject, name: string): boolean {
  return lineage(object).some((type) => type.class?.definition.fieldTypes.some((field) => field.name === name));
}
