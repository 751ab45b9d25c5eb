// What a class has and inherits.
import { groupBy } from "../../core/groupBy";
import { newInstance } from "../../flow/evaluator/specimens";
import type { Class, HeapObject } from "../../flow/state/heap";
import { objectValue, type Value } from "../../flow/state/value";
import type { SourceFile } from "../../flow/world/world";
import { matchesPattern } from "../../rules/pattern";
import type { Inspector } from "../inspector";

export type ClassObject = HeapObject & { class: Class };

export function isClass(object: HeapObject | undefined): object is ClassObject {
  return object?.class !== undefined;
}

/** Outside tests. */
export function classesOf({ world }: Inspector): ClassObject[] {
  return world.classes.filter(isClass).filter((type) => !type.class.file.isTest);
}

const byName = new WeakMap<Inspector, Map<string, ClassObject[]>>();

export function classesNamed(inspector: Inspector, name: string): ClassObject[] {
  const known = byName.get(inspector) ?? groupBy(classesOf(inspector), (type) => type.class.definition.name);
  byName.set(inspector, known);
  return known.get(name) ?? [];
}

/** The class, then what it inherits from, in the order in which a member is looked for. */
export function ancestry(type: HeapObject, found = new Set<ClassObject>()): ClassObject[] {
  if (isClass(type)) found.add(type);
  for (const { objects } of type.parents) {
    for (const parent of objects) if (isClass(parent) && !found.has(parent)) ancestry(parent, found);
  }
  return [...found];
}

/** The names of the libraries' classes that it inherits from. */
export function libraryBases(type: HeapObject): string[] {
  return [...new Set([type, ...ancestry(type)])].flatMap(({ parents }) =>
    parents.flatMap(({ apis }) => apis.map(({ path }) => path)),
  );
}

export function inheritsFrom(type: HeapObject, pattern: string): boolean {
  return libraryBases(type).some((base) => matchesPattern(pattern, base));
}

export function ownMethod(type: ClassObject, name: string): HeapObject | undefined {
  return (type.class.methods.get(name) ?? type.get(name))?.objects.find(({ closure }) => closure);
}

export function methodOf(type: HeapObject, name: string): HeapObject | undefined {
  for (const holder of ancestry(type)) {
    const method = ownMethod(holder, name);
    if (method) return method;
  }
  return undefined;
}

export function attributeOf(type: HeapObject, name: string): Value | undefined {
  return ancestry(type)
    .map((holder) => holder.get(name))
    .find(Boolean);
}

export function ownMethods({ class: { methods } }: ClassObject): HeapObject[] {
  return [...methods.values()].flatMap(({ objects }) => objects);
}

/** What a framework calls the class's methods on. */
export function instanceOf({ run }: Inspector, type: HeapObject): Value {
  return objectValue(type.specimen ?? newInstance(run, type));
}

/** Of things in several applications of one repository, the one whose file shares the most folders with `path`. */
export function nearest<Item>(
  items: readonly Item[],
  path: string,
  fileOf: (item: Item) => SourceFile,
): Item | undefined {
  const shared = (item: Item): number => {
    const folders = fileOf(item).path.split("/");
    return path.split("/").findIndex((folder, position) => folder !== folders[position]) >>> 0;
  };
  return items.toSorted((a, b) => shared(b) - shared(a))[0];
}
