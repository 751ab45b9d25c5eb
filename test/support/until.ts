import { setTimeout as sleep } from "node:timers/promises";

/** Resolves to the first truthy value that `get` gives. */
export async function until(get, { patienceMs = 20_000, everyMs = 50 } = {}) {
  for (const deadline = Date.now() + patienceMs; ; await sleep(everyMs)) {
    const value = await get();
    if (value) return value;
    if (Date.now() > deadline) throw new Error(`Never came true: ${get}`);
  }
}
