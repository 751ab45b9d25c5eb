// Ends the loading: gives each object that is left a lasting name, and lets none of them change again.
import { groupBy } from "../../core/groupBy";
import type { HeapObject } from "../state/heap";
import { bitOf } from "../state/reach";
import { join, UNKNOWN, type Value } from "../state/value";
import type { SourceFile, World } from "./world";

/** Gives the frozen objects by their home, in the order of their names. */
export function freeze(world: World): Map<SourceFile, HeapObject[]> {
  const objects = reachableObjects(world).sort((a, b) => a.born - b.born);
  forgetAssignedConstants(world, objects);
  const byHome = groupBy(objects, ({ home }) => home);
  for (const [{ path }, own] of byHome) {
    own.forEach((object, position) => {
      const name = `${position} ${path}`;
      object.frozen = { name, bit: bitOf(name), reader: world, lastReadBy: undefined };
    });
  }
  world.isFrozen = true;
  return byHome;
}

function reachableObjects({ files, globals, classes, backlog, tables }: World): HeapObject[] {
  const found = new Set([globals, ...classes, ...backlog.functions]);
  const add = (object: HeapObject | undefined): unknown => object && found.add(object);
  const addAll = (value: Value | undefined): void => value?.objects.forEach(add);
  for (const { scope, exports } of files) {
    add(scope);
    addAll(exports);
  }
  for (const registration of backlog.registrations) add(registration.function);
  tables.extension.forEach(addAll);
  for (const { cells, parents, closure, class: type, specimen } of found) {
    for (const { value } of cells.values()) addAll(value);
    parents.forEach(addAll);
    add(specimen);
    add((closure ?? type)?.scope);
    add(closure?.owner);
    type?.methods.forEach(addAll);
    type?.subclasses.forEach(add);
  }
  return [...found];
}

/** Another entry point may have run first, so what any function assigns is no constant. */
function forgetAssignedConstants({ files }: World, objects: readonly HeapObject[]): void {
  const writes = files.flatMap((file) => file.module.laterWrites.map((write) => ({ file, ...write })));
  const byName = groupBy(writes, ({ name }) => name);
  for (const object of objects) {
    const { shape, home } = object;
    for (const cell of object.cells.values()) {
      if (cell.value?.constant === undefined) continue;
      const isAssigned = byName.get(cell.key)?.some(({ target, file }) => {
        if (target === "sharedField") return true;
        if (target === "variable") return shape === "scope" && file.parts === home.parts;
        return (
          shape !== "scope" && (file.parts === home.parts || file.path === object.parents[0]?.objects[0]?.home.path)
        );
      });
      if (isAssigned) cell.value = join(cell.value, UNKNOWN);
    }
  }
}
