import { CONSTRUCTOR, INITIALIZER } from "../languages/ir";
import type { ClassDefinition, FunctionDefinition } from "../languages/ir";
import { callValue } from "./calls";
import { evaluate } from "./expressions";
import { checkDecorators } from "./handlers";
import type { Closure, HeapObject } from "./heap";
import { callLibrary } from "./library";
import { findMember } from "./members";
import { asSharedWork } from "./modules";
import { bindUnknownArguments, suppliedByDecorator } from "./parameters";
import type { Frame, Invocation } from "./run";
import { INJECTIONS, kindsOf } from "./taint";
import { join, madeSafe, MAX_OBJECTS, objectValue, UNKNOWN, withApis, type Value } from "./value";

const MAX_LINEAGE = 16;

export function defineFunction(
  { run, file, scope }: Frame,
  definition: FunctionDefinition,
  owner?: HeapObject,
): HeapObject {
  const object = run.store.allocate("function");
  object.closure = { definition, file, scope, owner, heldAs: undefined, wasCalled: false, isExported: false };
  run.root.backlog.functions.push(object);
  if (definition.isExtension) {
    run.extensions.set(definition.name, join(run.extensions.get(definition.name) ?? UNKNOWN, objectValue(object)));
  }
  return object;
}

export function defineClass(frame: Frame, definition: ClassDefinition): HeapObject {
  const object = frame.run.store.allocate("class");
  const methods = new Map<string, Value>();
  object.class = { definition, file: frame.file, scope: frame.scope, methods, subclasses: [] };
  object.parents = definition.bases.map((base) => evaluate(frame, base));
  for (const method of definition.methods) {
    const value = objectValue(defineFunction(frame, method, object));
    const overloads = method.isOverload ? methods.get(method.name) : undefined;
    methods.set(method.name, overloads ? join(overloads, value) : value);
  }
  if (!definition.isAbstract && !frame.definition) {
    for (const ancestor of lineage(object).slice(1)) ancestor.class?.subclasses.push(object);
    frame.run.classes.push(object);
  }
  checkDecorators(frame, definition.decorators);
  return object;
}

/** The object, then its class and bases, as far as the project defines them. */
export function lineage(object: HeapObject): HeapObject[] {
  const all = new Set([object]);
  for (const { parents } of all) {
    for (const parent of parents) for (const ancestor of parent.objects) if (all.size < MAX_LINEAGE) all.add(ancestor);
  }
  return [...all];
}

/** Takes a class, or a function that is used as one. */
export function instantiate(
  frame: Frame,
  type: HeapObject,
  call: Invocation,
  instance = newInstance(frame, type),
): Value {
  const receiver = objectValue(instance);
  if (type.closure) {
    const result = callValue(frame, objectValue(type), { ...call, receiver });
    // A constructor that was called without `new` often makes up for that by returning another instance.
    const isOther = result.objects.some(({ parents }) => parents[0]?.objects[0] !== type);
    return isOther ? result : receiver;
  }
  for (const ancestor of lineage(type).reverse()) {
    const initializer = ancestor.class?.methods.get(INITIALIZER);
    if (initializer) callValue(frame, initializer, { at: call.at, name: INITIALIZER, receiver, args: [] });
  }
  const { found, libraries } = findMember(frame, objectValue(type), CONSTRUCTOR, "method");
  if (found) {
    callValue(frame, found, { ...call, receiver });
    return receiver;
  }
  const { store } = frame.run;
  type.class?.definition.recordFields?.forEach((field, position) => {
    if (call.args[position]) store.write(instance.cell(field), call.args[position]);
  });
  call.named?.forEach((value, field) => store.write(instance.cell(field), value));
  if (libraries.length > 0) callLibrary(frame, libraries, call, undefined);
  return receiver;
}

/** An instance made with unknown arguments, which are a caller's options if the class is exported. */
function specimenOf(frame: Frame, type: HeapObject): HeapObject {
  if (type.specimen) return type.specimen;
  const make = (): void => {
    const instance = (type.specimen = newInstance(frame, type));
    const constructors = type.closure
      ? [type]
      : (findMember(frame, objectValue(type), CONSTRUCTOR, "method").found?.objects ?? []);
    const closure = constructors.at(-1)?.closure;
    const args = closure ? bindUnknownArguments(frame.run, closure, closure.isExported ? "option" : undefined) : [];
    const home = closure ? { ...frame, file: closure.file } : frame;
    instantiate(
      home,
      type,
      { at: closure?.definition.parameters[0] ?? { start: 0, end: 0 }, name: CONSTRUCTOR, args },
      instance,
    );
  };
  // A class that a call made may close over that call's variables, and must not outlive it.
  if (type.born < 0) asSharedWork(frame.run, frame.file, make);
  else make();
  return type.specimen ?? type;
}

/** What a function is called on, when its caller is not known. */
export function receiverOf(frame: Frame, object: HeapObject, { owner, definition }: Closure): Value {
  if (!definition.receiver) return UNKNOWN;
  if (owner && definition.name === CONSTRUCTOR) return objectValue(newInstance(frame, owner));
  if (!owner || (!owner.class && isUsedAsClass(object))) return objectValue(newInstance(frame, object));
  const isType = owner.class !== undefined || isUsedAsClass(owner);
  return objectValue(isType && !definition.isStatic ? specimenOf(frame, owner) : owner);
}

function isUsedAsClass(object: HeapObject): boolean {
  if (!object.closure) return false;
  const { definition, heldAs = "" } = object.closure;
  const hasMethods = (): boolean => object.entries().some(([, { objects }]) => objects[0]?.closure?.owner === object);
  return /^[A-Z]/.test(definition.name || heldAs) || (definition.name === "" && hasMethods());
}

/** A declared type names a value's library, or finds the project's methods for a value that came from outside. */
export function withType(frame: Frame, type: Value, value: Value): Value {
  const [declared] = type.objects;
  if (declared?.class?.definition.isEnumeration) return madeSafe(value, INJECTIONS);
  if (declared?.class) {
    if (value.objects.length > 0 || value.constant !== undefined) return value;
    const { definition } = declared.class;
    const subclasses = definition.requires ? implementationsOf(frame, declared) : declared.class.subclasses;
    const concrete = definition.isAbstract && subclasses.length > 0 ? subclasses.slice(0, MAX_OBJECTS) : [declared];
    return { ...value, objects: concrete.map((implementation) => specimenOf(frame, implementation)) };
  }
  let typed = value;
  for (const api of value.taints.length > 0 ? type.apis : []) {
    for (const sanitizer of api.models.sanitizers) if (!sanitizer.when) typed = madeSafe(typed, kindsOf(sanitizer.for));
  }
  return withApis(typed, type.apis);
}

const knownImplementations = new WeakMap<HeapObject, { among: number; found: HeapObject[] }>();

/** The classes outside tests that have every method of an interface. */
function implementationsOf({ run: { classes } }: Frame, wanted: HeapObject): HeapObject[] {
  const known = knownImplementations.get(wanted);
  if (known?.among === classes.length) return known.found;
  const names = lineage(wanted).flatMap((type) => type.class?.definition.requires ?? []);
  const hasMethods = (type: HeapObject): boolean => {
    const holders = lineage(type);
    return names.every((name) => holders.some((holder) => holder.get(name) ?? holder.class?.methods.get(name)));
  };
  const found = names.length > 0 ? classes.filter((type) => !type.class?.file.isTest && hasMethods(type)) : [];
  knownImplementations.set(wanted, { among: classes.length, found });
  return found;
}

export function withFieldType(frame: Frame, object: Value, name: string, value: Value): Value {
  const [instance] = object.objects;
  if (!instance || value.objects.length > 0 || (instance.parents.length === 0 && !instance.class)) return value;
  for (const { class: holder } of lineage(instance)) {
    const field = holder?.definition.fieldTypes.find((candidate) => candidate.name === name);
    if (!holder || !field) continue;
    const home: Frame = { run: frame.run, file: holder.file, scope: holder.scope, loops: [] };
    const held = value.constant === null ? UNKNOWN : value;
    const supplied = field.decorators && suppliedByDecorator(home, name, field.decorators);
    return withType(frame, evaluate(home, field.type), supplied ? join(supplied, held) : held);
  }
  return value;
}

function newInstance({ run }: Frame, type: HeapObject): HeapObject {
  const instance = run.store.allocate("object");
  instance.parents = [objectValue(type)];
  return instance;
}
