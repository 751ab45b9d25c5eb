import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { builtFile } from "./assets";

export const MAX_WORKERS = Math.min(availableParallelism(), 4);

const STACK_SIZE_MB = 64;
/** Trees and values die young, and the default space for them is collected too often. */
const YOUNG_GENERATION_MB = 48;
/** Under 2 GB, V8 lets a heap grow to twice what is alive in it, and not to four times. */
const OLD_GENERATION_MB = 1900;

const spares: Worker[] = [];

/** A worker takes as long to start as the program does, so the two can overlap. Unused, it keeps nothing alive. */
export function startSpareWorker(): void {
  const worker = start();
  worker.unref();
  // Then the pool starts another, and reports what goes wrong with that.
  worker.once("error", () => spares.splice(0));
  spares.push(worker);
}

export function newWorker(): Worker {
  const spare = spares.pop();
  spare?.ref();
  return spare ?? start();
}

function start(): Worker {
  return new Worker(builtFile("analysisWorker.js"), {
    // The host's loaders and debugger flags are not meant for a bundle.
    execArgv: [],
    resourceLimits: {
      stackSizeMb: STACK_SIZE_MB,
      maxYoungGenerationSizeMb: YOUNG_GENERATION_MB,
      maxOldGenerationSizeMb: OLD_GENERATION_MB,
    },
  });
}
