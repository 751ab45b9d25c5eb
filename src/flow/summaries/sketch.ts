// A bounded picture of some values and of the objects that they lead to. Arguments go into a summary as one, and its
// result comes back as one.
import { traitsOf } from "../../program/functionTraits";
import { addTo } from "../state/contents";
import type { Class, Closure, HeapObject } from "../state/heap";
import { CELL_COST } from "../limits";
import { outerScope } from "../state/scopes";
import type { Store } from "../state/store";
import { UNKNOWN, withObjects, type Value } from "../state/value";

export type CellValues = [key: string, value: Value][];

export interface Sketch {
  readonly values: readonly Value[];
  readonly parts: readonly SketchedObject[];
}

/** An object as it was then. Of one that both sides know, only what has been added to it. */
export interface SketchedObject {
  readonly object: HeapObject;
  readonly isKnown: boolean;
  readonly cells: CellValues;
  parents: readonly Value[];
  closure: Closure | undefined;
  class: Class | undefined;
}

/** Draws functions and classes. What is kept of values and of other objects is its subclasses' to say. */
export abstract class Sketcher {
  protected readonly parts: SketchedObject[] = [];

  constructor(protected readonly store: Store) {}

  /** Whether the other side has the object too. */
  protected abstract isKnown(object: HeapObject): boolean;
  /** Gives what is kept of the value, and makes a part for each object in that which needs one. */
  protected abstract take(value: Value): Value;
  protected abstract fill(part: SketchedObject): void;

  /** Nearer objects come first. */
  protected finish(values: readonly Value[]): Sketch {
    for (const part of this.parts) {
      if (!part.isKnown && part.object.shape !== "scope") this.fillCode(part);
      if (part.isKnown || part.object.shape !== "scope") this.fill(part);
    }
    return { values, parts: this.parts };
  }

  protected partOf(object: HeapObject): SketchedObject | undefined {
    for (const part of this.parts) if (part.object === object) return part;
    return undefined;
  }

  protected addPart(object: HeapObject): SketchedObject {
    let part = this.partOf(object);
    if (!part) {
      part = { object, isKnown: this.isKnown(object), cells: [], parents: [], closure: undefined, class: undefined };
      this.parts.push(part);
    }
    return part;
  }

  private fillCode(part: SketchedObject): void {
    const { closure, class: type } = part.object;
    if (closure) {
      const { owner, scope, definition } = closure;
      this.takeVariables(scope, traitsOf(definition).outerNames);
      part.closure = { ...closure, owner: owner && (owner.frozen || this.partOf(owner)) ? owner : undefined };
    } else if (type) {
      this.takeVariables(type.scope, []);
      part.class = { ...type, methods: new Map(Array.from(type.methods, ([name, held]) => [name, this.take(held)])) };
    }
  }

  /** Of the scopes around a function, only the variables that it names. */
  private takeVariables(innermost: HeapObject, names: readonly string[]): void {
    let wanted = names;
    for (let scope: HeapObject | undefined = innermost; scope && !this.isKnown(scope); scope = outerScope(scope)) {
      const part = this.addPart(scope);
      part.parents = scope.parents;
      wanted = wanted.filter((name) => {
        const cell = part.object.find(name);
        if (cell && !part.cells.some(([key]) => key === name))
          part.cells.push([name, this.take(cell.value ?? UNKNOWN)]);
        return !cell;
      });
    }
  }
}

export interface Realized {
  values: Value[];
  /** For each part, the first of its counterparts. */
  objects: HeapObject[];
}

/**
 * Makes the sketch's objects anew, and adds to the known ones. `counterparts` are this side's objects for those of the
 * other, and `translate` puts a value into this side's terms.
 */
export function realize(
  store: Store,
  { values, parts }: Sketch,
  counterparts: Map<HeapObject, readonly HeapObject[]>,
  translate: (value: Value) => Value,
): Realized {
  for (const { object, isKnown } of parts) if (!isKnown) counterparts.set(object, [store.allocate(object.shape)]);
  const allFor = (object: HeapObject): readonly HeapObject[] => counterparts.get(object) ?? [object];
  const firstFor = (object: HeapObject): HeapObject => counterparts.get(object)?.[0] ?? object;
  const realized = (value: Value): Value =>
    translate(
      value.objects.some((object) => counterparts.has(object))
        ? withObjects(value, value.objects.flatMap(allFor))
        : value,
    );
  const objects = parts.map(({ object: original, isKnown, cells, parents, closure, class: type }) => {
    const object = firstFor(original);
    store.steps += cells.length * CELL_COST;
    for (const [key, value] of cells) {
      const held = realized(value);
      if (!isKnown) object.cell(key).value = held;
      else for (const known of allFor(original)) addToKnown(store, known, key, held);
    }
    if (!isKnown && parents.length > 0)
      object.parents = parents.map((parent) => (parent.objects[0]?.frozen ? parent : realized(parent)));
    if (closure) {
      const { scope, owner } = closure;
      // The summary has started it, unless it had called it.
      object.closure = {
        ...closure,
        scope: firstFor(scope),
        owner: owner && firstFor(owner),
        facts: store.facts,
        wasCalled: true,
      };
    } else if (type) {
      const methods = new Map(Array.from(type.methods, ([name, held]) => [name, realized(held)]));
      object.class = { ...type, scope: firstFor(type.scope), methods };
    }
    return object;
  });
  return { values: values.map(realized), objects };
}

/** The other side did not see what the cell held, and may have written to it on some paths only. */
function addToKnown(store: Store, object: HeapObject, key: string, value: Value): void {
  if (object.get(key)) addTo(store, object, key, value);
  else store.write(object.cell(key), value);
}
