// Instances that stand for all those whose making the analysis does not see.
import { CONSTRUCTOR } from "../../languages/ir";
import type { Closure, HeapObject } from "../state/heap";
import { findMember } from "../state/lookup";
import type { Frame, Run } from "../run";
import { whileLoading } from "./sharedWork";
import { bindUnknownArguments } from "../library/unknownArguments";
import { objectValue, UNKNOWN, type Value } from "../state/value";

/** Enough to fill the fields. What else a constructor does is found when it is called or started. */
const CONSTRUCTOR_STEPS = 1_000;

/** An instance made with unknown arguments, which are a caller's options if the class is exported. */
export function specimenOf(frame: Frame, type: HeapObject): HeapObject {
  type.noteReading();
  if (type.specimen) return type.specimen;
  if (type.frozen) return newInstance(frame.run, type);
  const make = (run: Run): void => {
    run.store.makesSpecimen ||= !run.world.isFrozen;
    const instance = (type.specimen = newInstance(run, type));
    const constructors = type.closure
      ? [type]
      : (findMember(run, objectValue(type), CONSTRUCTOR, "method").found?.objects ?? []);
    const closure = constructors.at(-1)?.closure;
    const args = closure ? bindUnknownArguments(run, closure, closure.isExported ? "option" : undefined) : [];
    const at = closure?.definition.parameters[0] ?? { start: 0, end: 0 };
    const home = { ...frame, run, file: closure?.file ?? frame.file };
    run.evaluator.instantiate(home, type, { at, name: CONSTRUCTOR, args, isFromOutside: true }, instance);
    if (closure && run.isUnfinished && !run.world.isFrozen) closure.wasCalled = false;
  };
  const { world } = frame.run;
  if (world.isFrozen) make(frame.run);
  else whileLoading(world, type.home, CONSTRUCTOR_STEPS, make);
  return type.specimen ?? type;
}

/** What a function is called on, when its caller is not known. */
export function receiverOf(frame: Frame, object: HeapObject, { owner, definition }: Closure): Value {
  if (!definition.receiver) return UNKNOWN;
  if (owner && definition.name === CONSTRUCTOR) return objectValue(newInstance(frame.run, owner));
  if (!owner || (!owner.class && isUsedAsClass(object))) return objectValue(newInstance(frame.run, object));
  const isType = owner.class !== undefined || isUsedAsClass(owner);
  return objectValue(isType && !definition.isStatic ? specimenOf(frame, owner) : owner);
}

export function newInstance({ store }: Run, type: HeapObject): HeapObject {
  const instance = store.allocate("object");
  instance.parents = [objectValue(type)];
  return instance;
}

function isUsedAsClass(object: HeapObject): boolean {
  if (!object.closure) return false;
  const { definition, heldAs = "" } = object.closure;
  const hasMethods = (): boolean => object.entries().some(([, { objects }]) => objects[0]?.closure?.owner === object);
  return /^[A-Z]/.test(definition.name || heldAs) || (definition.name === "" && hasMethods());
}
