// What a callee puts into an argument that has no copy in its summary, and so no cells that the outcome could show.
import { addAnywhere, addTo, deepTaints, isContainer } from "../state/contents";
import { CONTENT, type HeapObject, isInstance, PLAIN_FIELDS } from "../state/heap";
import type { Store } from "../state/store";
import { blurred, type Taint } from "../state/taint";
import { placeholderOf } from "../state/trace";
import { mapTaints, type Value, withObjects } from "../state/value";

export interface Filling {
  /** That of the argument. */
  readonly position: number;
  /** Without one, it may have gone anywhere in the argument. */
  readonly field: string | undefined;
  readonly taints: readonly Taint[];
}

/** `held` is what the parameter holds when the callee ends. */
export function fillingsOf(store: Store, position: number, argument: Value, held: Value): Filling[] {
  const [placeholder] = argument.taints;
  if (argument.objects.length > 0 && !placeholder) return [];
  const own = placeholder && placeholderOf(placeholder.trace);
  const filling = (field: string | undefined, value: Value): Filling => ({
    position,
    field,
    taints: deepTaints(store, value).filter(({ trace }) => own === undefined || placeholderOf(trace) !== own),
  });
  const instances = held.objects.filter(isInstance);
  const fields = instances.flatMap((instance) => (instance.frozen ? store.changesTo(instance) : instance.entries()));
  const byField = fields.map(([key, value]) => filling(key.startsWith("<") ? undefined : key, value));
  const isInstanceOnly = instances.length > 0 && instances.length === held.objects.length;
  const others = held.objects.filter((object) => !instances.includes(object));
  const all = isInstanceOnly ? byField : [...byField, filling(undefined, withObjects(held, others))];
  return all.filter(({ taints }) => taints.length > 0);
}

export function fillIn(store: Store, object: HeapObject, field: string | undefined, data: Value): void {
  if (object.shape === "text") addTo(store, object, CONTENT, data);
  else if (object.frozen || !isContainer(object)) return;
  else if (isInstance(object)) addTo(store, object, field ?? PLAIN_FIELDS, field ? data : mapTaints(data, blurred));
  else addAnywhere(store, object, data);
}
