import { parentPort } from "node:worker_threads";
import { JOBS } from "./jobs";
import { loadRuntime, TooComplexError } from "./parser";
import type { Outcome, Request } from "./pool";

// The first parse meets the same failure, and reports it.
loadRuntime().catch(() => undefined);
parentPort?.on("message", (request: Request) => void answer(request));

async function answer({ job, inputs }: Request): Promise<void> {
  const run = JOBS[job] as (input: unknown) => unknown;
  const outcomes: Outcome<unknown>[] = [];
  for (const input of inputs) {
    try {
      outcomes.push({ output: await run(input) });
    } catch (error) {
      const isTooComplex = error instanceof TooComplexError || error instanceof RangeError;
      outcomes.push({ failure: isTooComplex ? "tooComplex" : "crashed", detail: String(error) });
    }
  }
  parentPort?.postMessage(outcomes);
}
