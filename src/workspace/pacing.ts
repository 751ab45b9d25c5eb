import { setImmediate } from "node:timers/promises";
import { throwIfAborted } from "../core/errors";

const SLICE_MS = 10;

/** Lets a long run of synchronous work give way now and then, so that it can be stopped and holds up no other call. */
export class Pacer {
  private sliceEnd = performance.now() + SLICE_MS;

  constructor(private readonly signal: AbortSignal | undefined) {
    if (signal) throwIfAborted(signal);
  }

  get isDue(): boolean {
    return performance.now() > this.sliceEnd;
  }

  async giveWay(): Promise<void> {
    await setImmediate();
    if (this.signal) throwIfAborted(this.signal);
    this.sliceEnd = performance.now() + SLICE_MS;
  }
}

export async function mapPaced<Item, Result>(
  items: readonly Item[],
  signal: AbortSignal | undefined,
  transform: (item: Item) => Result | Promise<Result>,
): Promise<Result[]> {
  const pacer = new Pacer(signal);
  const results: Result[] = [];
  for (const item of items) {
    if (pacer.isDue) await pacer.giveWay();
    results.push(await transform(item));
  }
  return results;
}
