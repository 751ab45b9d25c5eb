import type { Span } from "../core/document";
import type { Expression } from "../languages/ir";
import { MARKS } from "../rules/vocabulary";
import type { Api } from "./api";
import { callValue } from "./calls";
import { withFieldType } from "./classes";
import { addAnywhere, addTo, anyItem, lengthOf, partsOf } from "./contents";
import { evaluate } from "./expressions";
import { adopt, ANY_KEY, LENGTH, type HeapObject } from "./heap";
import { readApis } from "./library";
import type { Frame } from "./run";
import { checkKeyedWrite } from "./sinks";
import { EVERY_KIND, isData, kindsOf, safeKinds, withFacts } from "./taint";
import { factsAbout, join, joinAll, madeSafe, objectValue, taintedValue, UNKNOWN, withApis, type Value } from "./value";
import { changeable, writeVariable } from "./variables";

/** Deeper than this, a search remembers where it has been, since ancestors can form a circle. */
const USUAL_ANCESTORS = 8;
const PROTOTYPE = kindsOf(["prototype"]);

export function readMember(frame: Frame, at: Span, object: Value, name: string): Value {
  if (object.objects.length + object.apis.length + object.taints.length === 0) return UNKNOWN;
  const { found, libraries } = findMember(frame, object, name, "field");
  const getter = found?.objects[0]?.closure?.definition.isGetter;
  const own = getter ? callValue(frame, found, { at, name, receiver: object, args: [] }) : found;
  const apis = libraries.map((api) => api.member(name));
  for (const api of object.taints.length > 0 ? apis : []) {
    // Reading a field can be a check too, as looking at the host of an address is.
    const guard = api.models.guards.find(({ argument, safeWhen }) => argument === "receiver" && safeWhen === "returns");
    if (guard) frame.run.store.facts = withFacts(frame.run.store.facts, factsAbout(object, kindsOf(guard.for)));
  }
  // A field that the code has set on followed data no longer holds what the client sent.
  const isOverwritten = found && object.objects.every((holder) => holder.parents.length === 0 && holder.get(name));
  const inherited = readApis(frame, at, apis, isOverwritten ? UNKNOWN : partsOf(object, name));
  const value = own && inherited === UNKNOWN ? own : join(own ?? UNKNOWN, inherited);
  const isNumeric = value.taints.length > 0 && name === "length";
  return withFieldType(frame, object, name, isNumeric ? madeSafe(value, kindsOf(undefined)) : value);
}

export function readIndex(frame: Frame, at: Span, object: Value, key: Value): Value {
  if (typeof key.constant === "string") return readMember(frame, at, object, key.constant);
  if (typeof key.constant === "number") return readPosition(frame, object, key.constant);
  const item = object.objects.some(({ shape }) => shape === "scope") ? UNKNOWN : anyItem(frame.run.store, object);
  if (key.taints.length === 0) return item;
  const hasPrototype = object.objects.length === 0 || object.objects.some(({ shape }) => shape !== "map");
  const keys = key.taints.filter(
    (taint) => hasPrototype && isData(taint) && !(safeKinds(taint, frame.run.store.facts) & PROTOTYPE),
  );
  const picked = keys.map((taint) => ({
    ...taint,
    safeFor: EVERY_KIND & ~PROTOTYPE,
    marks: taint.marks | MARKS.picked,
  }));
  // Finding the key in a table of the project's own shows that it is one of the table's.
  const isTable = object.objects.length > 0 && object.taints.length === 0;
  const whenTrue = isTable ? factsAbout(key, kindsOf(undefined) & ~PROTOTYPE) : [];
  // What a predictable number picks is predictable too, as a letter of a token is.
  const predictable = key.taints.filter(({ origin }) => origin === "random");
  return { ...join(item, taintedValue([...predictable, ...picked])), implies: { whenTrue, whenFalse: [] } };
}

export interface FoundMember {
  /** What the project's own objects hold. */
  found: Value | undefined;
  /** The library names that the member belongs to, where those objects lack it. */
  libraries: readonly Api[];
}

/** Some languages let a field and a method share a name, so it matters which one is wanted. */
export function findMember(frame: Frame, object: Value, name: string, wanted: "field" | "method"): FoundMember {
  if (object.objects.length === 0) return { found: undefined, libraries: object.apis };
  const values: Value[] = [];
  const libraries: Api[] = [];
  let searched: Set<HeapObject> | undefined;
  const search = (holder: HeapObject, depth: number): boolean => {
    if (depth > USUAL_ANCESTORS && (searched ??= new Set()).has(holder)) return false;
    searched?.add(holder);
    const field = holder.get(name);
    const method = holder.class?.methods.get(name);
    const isCallable =
      field &&
      field.objects.length + field.apis.length > 0 &&
      !(method && method.objects[0]?.closure?.definition.isOverload);
    const value = wanted === "field" ? (field ?? method) : isCallable ? field : method;
    if (value) values.push(holder.born < frame.run.root.startedAt ? changeable(name, value) : value);
    if (value || holder.shape === "scope") return value !== undefined;
    if (holder.parents.some(({ objects }) => objects.some((parent) => search(parent, depth + 1)))) return true;
    libraries.push(...holder.parents.flatMap(({ apis }) => apis));
    return false;
  };
  let isMissing = false;
  for (const holder of object.objects) {
    searched = undefined;
    const isFound = search(holder, 0);
    const unkeyed = wanted === "field" ? holder.get(ANY_KEY) : undefined;
    if (unkeyed) values.push({ ...unkeyed, taints: partsOf(unkeyed, name).taints });
    isMissing ||= !isFound;
  }
  if (isMissing && values.length > 0) values.push(UNKNOWN);
  return {
    found: values.length > 0 ? joinAll(values) : undefined,
    libraries: isMissing ? [...object.apis, ...libraries] : [],
  };
}

export function writeMember(
  frame: Frame,
  holder: Expression | undefined,
  object: Value,
  name: string,
  value: Value,
): void {
  const { store } = frame.run;
  const targets = object.objects.length > 0 ? object.objects : materialize(frame, holder, object);
  for (const target of targets) {
    adopt(target, name, value);
    if (target.shape === "list" && !target.get(name)) store.write(target.cell(LENGTH), UNKNOWN);
    if (targets.length === 1) store.write(target.cell(name), value);
    else addTo(store, target, name, value);
  }
}

export function writeIndex(
  frame: Frame,
  at: Span,
  holder: Expression | undefined,
  object: Value,
  key: Value,
  value: Value,
): void {
  if (key.constant !== undefined) return writeMember(frame, holder, object, String(key.constant), value);
  checkKeyedWrite(frame, at, object, key);
  const isWorthKeeping = value.taints.length + value.objects.length + key.taints.length > 0;
  const targets = object.objects.length === 0 && isWorthKeeping ? materialize(frame, holder, object) : object.objects;
  for (const target of targets) addAnywhere(frame.run.store, target, value, key);
}

/** Puts a value in the place that an expression names, as a method that changes its receiver does. */
export function replaceAt(frame: Frame, holder: Expression | undefined, value: Value): void {
  if (holder?.kind === "name") writeVariable(frame, holder.name, value);
  else if (holder?.kind === "member" && isPlainPath(holder.object)) {
    writeMember(frame, holder.object, evaluate(frame, holder.object), holder.name, value);
  }
}

function readPosition({ run: { store } }: Frame, object: Value, position: number): Value {
  const items = object.objects.map((list) => {
    const length = lengthOf(list);
    if (position < 0 && length === undefined) return anyItem(store, objectValue(list));
    const item = list.get(`${position < 0 ? (length ?? 0) + position : position}`) ?? UNKNOWN;
    const unkeyed = list.get(ANY_KEY);
    return unkeyed ? join(item, unkeyed) : item;
  });
  if (object.taints.length > 0 || items.length === 0) items.push(partsOf(object, `${position}`, MARKS.element));
  return withApis(joinAll(items), object.objects.length === 0 ? object.apis : []);
}

/** Gives an object that the analysis did not see being made a place for its fields, from the first write on. */
function materialize(frame: Frame, holder: Expression | undefined, unseen: Value): readonly HeapObject[] {
  if (!holder || !isPlainPath(holder)) return [];
  const object = frame.run.store.allocate("object");
  replaceAt(frame, holder, { ...unseen, objects: [object], constant: undefined });
  return [object];
}

function isPlainPath(node: Expression): boolean {
  return node.kind === "name" || (node.kind === "member" && isPlainPath(node.object));
}
