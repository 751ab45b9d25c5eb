// The entry of dist/jobs.js.
import { parentPort } from "node:worker_threads";
import { isTooMuch } from "../../core/tooMuch";
import { JOBS } from "./jobs";
import { loadRuntime } from "./parser";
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
      outcomes.push({ failure: isTooMuch(error) ? "tooComplex" : "internalError", detail: String(error) });
    }
  }
  parentPort?.postMessage(outcomes);
}
