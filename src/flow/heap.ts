import type { ClassDefinition, FunctionDefinition } from "../languages/ir";
import type { SourceFile } from "./run";
import type { Value } from "./value";

/** A variable or a field. */
export interface Cell {
  value: Value | undefined;
  /** That of its object. */
  readonly born: number;
}

export interface Closure {
  readonly definition: FunctionDefinition;
  readonly file: SourceFile;
  readonly scope: HeapObject;
  /** The class or object that it is a method of. */
  owner: HeapObject | undefined;
  /** The key under which that object holds it. */
  heldAs?: string;
  wasCalled: boolean;
  isExported: boolean;
}

export interface Class {
  readonly definition: ClassDefinition;
  readonly file: SourceFile;
  readonly scope: HeapObject;
  readonly methods: Map<string, Value>;
  readonly subclasses: HeapObject[];
}

/** `text` is a string builder; a `collector` is a function that keeps what it is called with, as `resolve` does. */
export type Shape = "object" | "map" | "list" | "text" | "scope" | "function" | "class" | "collector";

/** Holds what was stored under a key that is not constant. */
export const ANY_KEY = "<any>";
/** Holds those keys. */
export const KEYS = "<keys>";
/** A constant for as long as every item of a list has a known position. */
export const LENGTH = "<length>";
/** Holds a string builder's text. */
export const CONTENT = "<content>";

/** An object, a function, a class or the variables of one call. */
export class HeapObject {
  readonly cells = new Map<string, Cell>();
  /** Where a missing member is looked for: its class, its bases, or for a scope the one around it. */
  parents: readonly Value[] = NO_PARENTS;
  closure: Closure | undefined = undefined;
  class: Class | undefined = undefined;
  /** An instance that stands for all those whose making the analysis does not see. */
  specimen: HeapObject | undefined = undefined;
  asValue: Value | undefined = undefined;

  constructor(
    readonly shape: Shape,
    readonly born: number,
  ) {}

  get(key: string): Value | undefined {
    return this.cells.get(key)?.value;
  }

  cell(key: string): Cell {
    let cell = this.cells.get(key);
    if (!cell) this.cells.set(key, (cell = { value: undefined, born: this.born }));
    return cell;
  }

  /** Its fields or items, without the bookkeeping cells. */
  entries(): [string, Value][] {
    const entries: [string, Value][] = [];
    for (const [key, { value }] of this.cells) if (value && key !== LENGTH && key !== KEYS) entries.push([key, value]);
    return entries;
  }
}

const NO_PARENTS: readonly Value[] = [];

/** A function belongs to the first object that holds it. */
export function adopt(owner: HeapObject, key: string, { objects }: Value): void {
  for (const { closure } of objects) if (closure && !closure.owner) Object.assign(closure, { owner, heldAs: key });
}
