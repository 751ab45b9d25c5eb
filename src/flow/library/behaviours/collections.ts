import { MARKS } from "../../../rules/vocabulary";
import { selectWritten } from "../conditions";
import { withOptionsSettled } from "../commandLine";
import * as contents from "../../state/contents";
import { addAnywhere, anyItem, anyKey, exactItems, hasShape, newList, replaceItems } from "../../state/contents";
import { CONTENT, type HeapObject } from "../../state/heap";
import { readIndex, replaceAt, writeIndex } from "../../evaluator/members";
import { concatenate } from "../../evaluator/operators";
import { passingThrough, type Frame, type Invocation } from "../../run";
import { pasted } from "../../observations/sites";
import { isData, withMarks } from "../../state/taint";
import {
  constantValue,
  join,
  joinAll,
  objectValue,
  taintedValue,
  UNKNOWN,
  withApis,
  type Value,
  renamed,
  withTaints,
} from "../../state/value";
import type { Implementation } from ".";

export const COLLECTION_BEHAVIOURS = {
  /** A list of the arguments. */
  newList: ({ run }, { args, spread }) => {
    const [only] = args;
    return only && args.length === 1 && hasShape(only, "list") ? only : newList(run.store, args, spread);
  },

  /** A map that starts with the entries of a first argument, with keyword arguments, or with keys and values in turn. */
  newMap: (frame, { at, args, named, spread }, apis) => {
    const { store } = frame.run;
    const [first] = args;
    if (first && args.length === 1 && first.objects.length === 0 && first.taints.length > 0) return first;
    const map = objectValue(store.allocate("map"));
    const put = (key = UNKNOWN, value = UNKNOWN): void => writeIndex(frame, at, undefined, map, key, value);
    if (args.length > 1) args.forEach((key, position) => position % 2 === 0 && put(key, args[position + 1]));
    else if (first && hasShape(first, "list")) {
      for (const pair of exactItems(first) ?? [anyItem(frame.run.store, first)])
        put(...(exactItems(pair) ?? [anyItem(frame.run.store, pair), anyItem(frame.run.store, pair)]));
    } else if (first?.objects.length) for (const object of map.objects) contents.copyEntries(store, first, object);
    named?.forEach((value, key) => put(constantValue(key), value));
    if (spread) put(UNKNOWN, spread);
    return withApis(map, apis);
  },

  /** A new collection with the items of the receiver or of the first argument. */
  copy: ({ run: { store } }, call) => {
    const original = subjectOf(call);
    if (original.objects.length === 0)
      return original.taints.length > 0 ? original : newList(store, [], unseenItems(call));
    const copy = store.allocate(hasShape(original, "list") ? "list" : "map");
    contents.copyEntries(store, original, copy);
    return objectValue(copy);
  },

  /** Adds the arguments to a list, or their text to a string builder. */
  append: (frame, call): Value | undefined => {
    const { store } = frame.run;
    const items = withOptionsSettled(call.args).map((item) => passingThrough(frame, call.at, item));
    const isInsertion = items.length === 2 && typeof items[0]?.constant === "number";
    if (isInsertion && hasShape(call.receiver, "list")) return COLLECTION_BEHAVIOURS.prepend(frame, call);
    return change(frame, call, joinAll([...items, call.spread ?? UNKNOWN]), (object) => {
      if (object.shape === "text")
        store.write(
          object.cell(CONTENT),
          pasted(frame, call.at, concatenate(store, [object.get(CONTENT) ?? UNKNOWN, ...items])),
        );
      else for (const item of items) contents.append(store, object, item);
      if (call.spread) addAnywhere(store, object, call.spread);
    });
  },

  /** Puts the last argument first, or at the position that an argument before it gives. */
  prepend: (frame, call): Value | undefined => {
    const item = passingThrough(frame, call.at, call.args.at(-1) ?? UNKNOWN);
    const position = call.args.length > 1 ? call.args[0]?.constant : 0;
    return change(frame, call, item, (list) => {
      const items = exactItems(objectValue(list));
      if (items && typeof position === "number")
        replaceItems(frame.run.store, list, items.toSpliced(position, 0, item));
      else shuffle(frame, list, item);
    });
  },

  /** Adds the items or entries of the first argument. */
  extend: (frame, call) => {
    const { store } = frame.run;
    const [added = UNKNOWN] = call.args;
    return change(frame, call, anyItem(frame.run.store, added), (object) => {
      const items = exactItems(added);
      if (object.shape !== "list") contents.copyEntries(store, added, object);
      else if (items) for (const item of items) contents.append(store, object, item);
      else addAnywhere(store, object, anyItem(frame.run.store, added));
      call.named?.forEach((value, key) => store.write(object.cell(key), value));
    });
  },

  put: (frame, call) => {
    const [key = UNKNOWN, given] = call.args;
    if (!given) return undefined;
    const value = passingThrough(frame, call.at, given);
    return change(frame, call, value, (object) =>
      writeIndex(frame, call.at, undefined, objectValue(object), key, value),
    );
  },

  /** Puts the value unless the key has one, and gives what the key then has. */
  putDefault: (frame, call): Value | undefined => {
    const value = COLLECTION_BEHAVIOURS.get(frame, call);
    return value && COLLECTION_BEHAVIOURS.put(frame, { ...call, args: [call.args[0] ?? UNKNOWN, value] }) && value;
  },

  /** The value of a key, or else a second argument. With no key, the next item. */
  get: (frame, { at, receiver, args: [key, fallback] }) => {
    if (!receiver || !isCollection(receiver)) return undefined;
    const found = key ? readIndex(frame, at, renamed(receiver, []), key) : anyItem(frame.run.store, receiver);
    const value = withTaints(found, found.taints.filter(isData), found.implies);
    return fallback ? join(value, fallback) : value;
  },

  /** Any one item. */
  take: (frame, call) => (isCollection(subjectOf(call)) ? anyItem(frame.run.store, subjectOf(call)) : undefined),

  /** Removes and gives the first item, or the one that an argument selects. */
  takeFirst: (frame, call) => remove(frame, call, 0),
  takeLast: (frame, call) => remove(frame, call, -1),

  slice: ({ run }, { receiver, args }) => {
    if (!receiver || !hasShape(receiver, "list")) return undefined;
    const bounds = args.map(({ constant }) => constant).filter((bound) => typeof bound === "number");
    const items = bounds.length === args.length && args.length < 3 ? exactItems(receiver) : undefined;
    return items ? newList(run.store, items.slice(...bounds)) : newList(run.store, [], anyItem(run.store, receiver));
  },

  /** The same items, and those of any arguments, in an order that is not known. */
  reorder: ({ run }, call) => {
    const given = [call.receiver ?? UNKNOWN, ...call.args];
    if (!given.some((value) => hasShape(value, "list"))) return undefined;
    const items = given
      .filter((value) => !hasShape(value, "function"))
      .map((value) => (isCollection(value) ? anyItem(run.store, value) : UNKNOWN));
    return newList(run.store, [], joinAll(items));
  },

  clear: ({ run }, { receiver }) => {
    const [only, other] = receiver?.objects ?? [];
    if (only && !other && hasShape(receiver, "list", "map", "object")) replaceItems(run.store, only, []);
    return UNKNOWN;
  },

  keys: ({ run }, call) => newList(run.store, [], anyKey(subjectOf(call))),
  values: ({ run }, call) => newList(run.store, [], anyItem(run.store, subjectOf(call))),
  entries: ({ run: { store } }, call) =>
    newList(store, [], newList(store, [anyKey(subjectOf(call)), anyItem(store, subjectOf(call))])),
  /** Pairs of a number and an item. */
  numbered: ({ run: { store } }, call) =>
    newList(store, [], newList(store, [UNKNOWN, anyItem(store, subjectOf(call))])),
} satisfies Record<string, Implementation>;

/** The collection that a call works on: its receiver, or for a function such as `Object.keys` its first argument. */
function subjectOf({ receiver, args: [first] }: Invocation): Value {
  return (receiver && isCollection(receiver) ? receiver : first) ?? UNKNOWN;
}

function isCollection({ objects, taints }: Value): boolean {
  return (
    taints.length > 0 ||
    objects.some(({ shape, parents }) => shape !== "scope" && shape !== "class" && parents.length === 0)
  );
}

function unseenItems({ args, receiver }: Invocation): Value | undefined {
  const isEmpty = args.every(({ constant }) => typeof constant === "number") && (!receiver || args.length > 0);
  return isEmpty ? undefined : UNKNOWN;
}

/** Changes each collection that the receiver may be. One that the analysis cannot see into takes on the data. */
function change(frame: Frame, call: Invocation, added: Value, apply: (object: HeapObject) => void): Value | undefined {
  const { receiver } = call;
  if (!receiver) return undefined;
  const collections = receiver.objects.filter((object) => isCollection(objectValue(object)));
  collections.forEach(apply);
  if (receiver.objects.length > 0) return collections.length > 0 ? receiver : undefined;
  const taints = contents
    .deepTaints(frame.run.store, added)
    .map((taint) => withMarks(taint, taint.marks | MARKS.built));
  const changed = join(receiver, taintedValue(taints));
  if (taints.length > 0) replaceAt(frame, selectWritten(call, "receiver")[0], changed);
  return changed;
}

function shuffle({ run }: Frame, list: HeapObject, added: Value): void {
  if (list.shape === "text") contents.addTo(run.store, list, CONTENT, added);
  else addAnywhere(run.store, list, join(anyItem(run.store, objectValue(list)), added));
}

function remove(frame: Frame, call: Invocation, usualPosition: number): Value | undefined {
  const {
    receiver,
    args: [selector],
  } = call;
  if (!receiver || !isCollection(receiver)) return undefined;
  if (!hasShape(receiver, "list")) {
    const value = COLLECTION_BEHAVIOURS.get(frame, call);
    const [only, other] = receiver.objects;
    if (only && !other && selector?.constant) frame.run.store.write(only.cell(String(selector.constant)), undefined);
    return value;
  }
  const position = selector ? selector.constant : usualPosition;
  const [items, [list]] = [exactItems(receiver), receiver.objects];
  if (list && items && typeof position === "number") {
    replaceItems(frame.run.store, list, items.toSpliced(position, 1));
    return join(items.at(position) ?? UNKNOWN, UNKNOWN);
  }
  for (const object of receiver.objects) shuffle(frame, object, UNKNOWN);
  return anyItem(frame.run.store, receiver);
}
