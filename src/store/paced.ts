// The store runs in the extension host, beside every other extension. All its loops share one short slice of each turn.
import { setImmediate as nextTurn } from "node:timers/promises";

const SLICE_MS = 8;

let slice: { end: number; over: Promise<void> } | undefined;

export async function mapPaced<Item, Result>(
  items: readonly Item[],
  transform: (item: Item) => Result,
): Promise<Result[]> {
  const results: Result[] = [];
  for (const item of items) {
    slice ??= { end: performance.now() + SLICE_MS, over: nextTurn().then(() => (slice = undefined)) };
    if (performance.now() > slice.end) await slice.over;
    results.push(transform(item));
  }
  return results;
}
