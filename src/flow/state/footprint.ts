import type { HeapObject } from "./heap";
import { Reach } from "./reach";
import type { Pair } from "../summaries/table";

/** All that one run has read beyond its arguments. While none of it changes, the run would go the same way. */
export class Footprint {
  /** With that of its callees. */
  readonly reach = new Reach();
  /** Frozen ones, with repeats. */
  readonly objects: HeapObject[] = [];
  /** The names of anything else, such as a row of one of the world's tables. */
  readonly names: string[] = [];
  /** The frozen functions whose bodies it ran. */
  readonly entered: HeapObject[] = [];
  /** The summaries that it used. One that depends on itself gets a new footprint in each round. */
  readonly callees = new Set<Pair>();

  addAll(other: Footprint): void {
    this.reach.addAll(other.reach);
    for (const object of other.objects) this.objects.push(object);
    for (const name of other.names) this.names.push(name);
    for (const object of other.entered) this.entered.push(object);
    for (const pair of other.callees) this.callees.add(pair);
  }
}
