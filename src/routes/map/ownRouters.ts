// Tells a router that the project has written from a thin wrapper around a library's, whose code is followed.
import { frameAround, type Frame } from "../../flow/run";
import { classOf, type HeapObject, lineage } from "../../flow/state/heap";
import type { Frameworks } from "./frameworks";
import { methodInName } from "./methods";

const FEWEST_METHODS = 3;

const known = new WeakMap<HeapObject, boolean>();

/** It has a function for several HTTP methods, and keeps its routes or its groups by itself. */
export function isOwnRouter({ run }: Frame, object: HeapObject, frameworks: Frameworks): boolean {
  const type = classOf(object);
  const declared = type?.class;
  if (!type || !declared) return false;
  if (!known.has(type)) {
    const names = lineage(type).flatMap((each) => [...(each.class?.methods.keys() ?? []), ...each.cells.keys()]);
    const wrapsLibrary = (): boolean =>
      declared.definition.fieldTypes
        .flatMap((field) => run.evaluator.evaluate(frameAround(run, declared), field.type).apis)
        .some((api) => frameworks.rulesFor(declared.file, api).unseen.length > 0);
    const runsGroupsItself = type.get("Group")?.objects[0]?.closure?.definition.parameters.length === 3;
    known.set(
      type,
      new Set(names.filter(methodInName)).size >= FEWEST_METHODS && (runsGroupsItself || !wrapsLibrary()),
    );
  }
  return known.get(type) ?? false;
}
