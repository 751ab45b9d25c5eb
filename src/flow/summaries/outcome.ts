// What a summary gives back: its result, and what it added to the objects that the caller knows.
import { visitContents } from "../state/contents";
import { type HeapObject, isInstance, LENGTH } from "../state/heap";
import { CELL_COST } from "../limits";
import { type CellValues, type SketchedObject, type Sketch, Sketcher } from "./sketch";
import type { Change, Store } from "../state/store";
import { blurred, type Taint, unionOfTaints } from "../state/taint";
import { join, objectValue, taintedValue, UNKNOWN, withObjects, withTaints, type Value } from "../state/value";
import { changesPassedOn } from "../evaluator/operands";

/** Further ones are folded into the values that hold them. */
const MOST_OBJECTS = { inAll: 24, inOneValue: 4 };
/** An object with more cells keeps only those that hold data, an object or a library's name. */
const MOST_PLAIN_CELLS = 24;

export class OutcomeSketcher extends Sketcher {
  private readonly additions = new Map<HeapObject, CellValues>();

  /** `given` are the objects in the arguments: copies, and frozen ones. */
  constructor(
    store: Store,
    private readonly given: readonly HeapObject[],
  ) {
    super(store);
  }

  /** Of the changes, it keeps all those to what the call was given, and the input that went anywhere else. */
  sketch(values: readonly Value[], changes: readonly Change[]): Sketch {
    const kept = values.map((value) => this.take(value));
    for (const { cell, before } of changes) {
      const { owner, key, value } = cell;
      if (
        !value ||
        value === before ||
        !(
          this.given.includes(owner) ||
          changesPassedOn(this.store, owner, this.given).some(([changed]) => changed === key)
        )
      )
        continue;
      const added = before?.taints.length
        ? value.taints.filter((taint) => !before.taints.includes(taint))
        : value.taints;
      this.addPart(owner);
      this.additions.set(owner, [...(this.additions.get(owner) ?? []), [key, withTaints(value, added)]]);
    }
    return this.finish(kept);
  }

  protected isKnown(object: HeapObject): boolean {
    return object.frozen !== undefined || this.given.includes(object);
  }

  protected take(value: Value): Value {
    let room = MOST_OBJECTS.inOneValue;
    const left: HeapObject[] = [];
    for (const object of value.objects) {
      if (this.isKnown(object) || this.partOf(object)) continue;
      const isCode = object.shape === "function" || object.shape === "class";
      if (isCode || (this.parts.length < MOST_OBJECTS.inAll && room-- > 0)) this.addPart(object);
      else left.push(object);
    }
    return left.length > 0 ? this.folded(value, left) : value;
  }

  protected fill(part: SketchedObject): void {
    const { object, isKnown, cells } = part;
    if (isKnown) {
      for (const [key, value] of this.additions.get(object) ?? []) cells.push([key, this.take(value)]);
      return;
    }
    const all = object.cells;
    const isLarge = all.size > MOST_PLAIN_CELLS;
    this.store.steps += all.size * CELL_COST;
    for (const { key, value } of all.values())
      if (value && !(isLarge && isPlain(value))) cells.push([key, this.take(value)]);
    part.parents = object.parents.map((parent) => this.take(parent));
  }

  /** The value holds the objects' data and library names itself, and the specimen of its class stands in for an instance. */
  private folded(value: Value, left: readonly HeapObject[]): Value {
    let taints: readonly Taint[] = [];
    visitContents(this.store, withObjects(UNKNOWN, left), (held) => void (taints = unionOfTaints(taints, held.taints)));
    const specimens = left.flatMap(({ parents }) => parents[0]?.objects[0]?.specimen ?? []);
    const kept = withObjects(
      value,
      value.objects.filter((object) => !left.includes(object)),
    );
    const standIns = specimens.filter(({ frozen }) => frozen).map(objectValue);
    return standIns.reduce(join, join(kept, taintedValue(left.some(isInstance) ? taints.map(blurred) : taints)));
  }
}

function isPlain({ taints, apis, objects }: Value): boolean {
  return taints.length + apis.length === 0 && objects.every(isEmptyCollection);
}

function isEmptyCollection(object: HeapObject): boolean {
  if (object.frozen) return false;
  return object.shape === "list"
    ? object.get(LENGTH)?.constant === 0
    : object.shape === "map" && object.cells.size === 0;
}
