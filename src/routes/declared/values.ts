// Reads the texts, lists and tables that declarations are made of.
import { ANY_KEY, type HeapObject } from "../../flow/state/heap";
import { objectValue, type Value } from "../../flow/state/value";
import { HOLE } from "../../rules/vocabulary";

export function constantText(value: Value | undefined): string | undefined {
  return typeof value?.constant === "string" ? value.constant : undefined;
}

/** With `HOLE` for what only the running program knows. */
export function textWithHoles(value: Value): string {
  return constantText(value) ?? (value.text?.includes(HOLE) ? value.text : HOLE);
}

export function isList(value: Value | undefined): boolean {
  return value?.objects.some(({ shape }) => shape === "list") ?? false;
}

/** A list's items. Anything else is its own only item. */
export function itemsOf(value: Value | undefined): Value[] {
  if (!value || !isList(value)) return value ? [value] : [];
  return value.objects.flatMap((list) =>
    list
      .entries()
      .flatMap(([key, item]) => (key === ANY_KEY && item.objects[0] ? item.objects.map(objectValue) : item)),
  );
}

/** The constant texts among the values and their items. */
export function textsIn(...values: readonly (Value | undefined)[]): string[] {
  return values.flatMap(itemsOf).flatMap((item) => constantText(item) ?? []);
}

export function fieldOf(value: Value | undefined, key: string): Value | undefined {
  return value?.objects[0]?.get(key);
}

export function entriesOf(value: Value | undefined): [string, Value][] {
  return value?.objects[0]?.entries() ?? [];
}

export function functionIn(value: Value | undefined): HeapObject | undefined {
  return value?.objects.find(({ closure }) => closure);
}

export function classIn(value: Value | undefined): HeapObject | undefined {
  return value?.objects.find((object) => object.class);
}

/** `GET` for the library's `HttpMethod.GET`, and for the text `"get"`. */
export function upperCaseNames(value: Value | undefined): string[] {
  return itemsOf(value).flatMap((item) => {
    const name = constantText(item) ?? item.apis[0]?.path.split(".").at(-1);
    return name && /^\w+$/.test(name) ? name.toUpperCase() : [];
  });
}
