import type { Span } from "../../core/document";
import { CONSTRUCTOR } from "../../languages/ir";
import { isMadeUp, lastNameOf, type NameReference, type Term } from "../symbols";
import { firstOf } from "./terms";

/** A file's references, each once, although lowering may repeat one. */
export class ReferenceList {
  /** A name that is called has no entry of its own beside the call's. */
  private readonly byPlace = new Map<string, NameReference | "called">();
  private readonly definedNameStarts = new Set<number>();

  constructor(private readonly textLength: number) {}

  add({ start, end }: Span, use: Omit<NameReference, "name" | "start" | "end">): void {
    const name = lastNameOf(use.term);
    const isInText = start < end && end <= this.textLength;
    if (!name || !isInText || (isMadeUp(name) && name !== CONSTRUCTOR)) return;
    const key = keyOf({ start, end }, name);
    const known = this.byPlace.get(key);
    if (use.isCall || !known) this.byPlace.set(key, { ...use, name, start, end });
    else if (known !== "called" && !known.isCall && known.term.kind !== use.term.kind) {
      // A front end that cannot tell what a name is lowers it in each way.
      known.term = firstOf(known.term, use.term);
    }
  }

  /** Unless the code at that place has already been read. */
  addMention({ start, end }: Span, name: string, term: Term): void {
    const key = keyOf({ start, end }, name);
    if (!this.byPlace.has(key) && end <= this.textLength) this.byPlace.set(key, { name, term, start, end });
  }

  noteCallee(at: Span, term: Term): void {
    const key = keyOf(at, lastNameOf(term));
    if (!this.byPlace.has(key)) this.byPlace.set(key, "called");
  }

  /** The name in a definition refers to nothing. */
  noteDefinedName(start: number): void {
    this.definedNameStarts.add(start);
  }

  inOrder(): NameReference[] {
    return [...this.byPlace.values()]
      .filter((reference) => reference !== "called")
      .filter(({ start, isCall }) => isCall || !this.definedNameStarts.has(start))
      .sort((a, b) => a.start - b.start || a.end - b.end);
  }
}

function keyOf({ start, end }: Span, name: string | undefined): string {
  return `${start} ${end} ${name}`;
}
