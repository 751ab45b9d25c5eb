// Variables and fields, with a record of their changes, so that both sides of a branch can start from one state.
import type { HeapObject } from "../../flow/state/heap";
import type { SourceFile } from "../../flow/world/world";

export interface Slot<Held> {
  term: Held | undefined;
  /** It belongs to one call, and a field outlives that. */
  readonly isVariable: boolean;
}

/** The variables of one call, inside those of the calls around it, and at last those that the world holds. */
export interface Variables<Held> {
  readonly file: SourceFile;
  readonly own: Map<string, Slot<Held>>;
  readonly outer?: Variables<Held>;
  readonly world: HeapObject;
}

export class Journal<Held> {
  private readonly entries: { slot: Slot<Held>; before: Held | undefined }[] = [];

  get length(): number {
    return this.entries.length;
  }

  write(slot: Slot<Held>, term: Held | undefined): void {
    this.entries.push({ slot, before: slot.term });
    slot.term = term;
  }

  /** Undoes the writes since the journal had this length, and gives what they had left. */
  undoTo(length: number): Map<Slot<Held>, Held | undefined> {
    const left = new Map<Slot<Held>, Held | undefined>();
    for (const { slot, before } of this.entries.splice(length).reverse()) {
      if (!left.has(slot)) left.set(slot, slot.term);
      slot.term = before;
    }
    return left;
  }
}
