// What a host that analyses on every save keeps between calls: a worker for scans, and one for reviews.
import type { Worker } from "node:worker_threads";
import type { Jobs } from "./jobs";

const IDLE_MS = 5 * 60_000;

let isWarm = false;
const parked = new Map<string, { worker: Worker; timer: NodeJS.Timeout }>();

/** Neither a parked worker nor its timer keeps the process alive. Gives a function that lets go of everything. */
export function keepWorkersWarm(): () => Promise<void> {
  isWarm = true;
  return async () => {
    isWarm = false;
    await Promise.all([coolDown("analyze"), coolDown("inspect")]);
  };
}

/** Says whether the worker was taken. */
export function park(worker: Worker, job: keyof Jobs): boolean {
  if (!isWarm || parked.has(placeFor(job))) return false;
  worker.unref();
  const timer = setTimeout(() => void coolDown(job), IDLE_MS).unref();
  parked.set(placeFor(job), { worker, timer });
  return true;
}

export function takeParked(job: keyof Jobs): Worker | undefined {
  const { worker, timer } = parked.get(placeFor(job)) ?? {};
  parked.delete(placeFor(job));
  clearTimeout(timer);
  worker?.ref();
  return worker;
}

/** A worker is quick only at the jobs that it has done before. */
function placeFor(job: keyof Jobs): "scan" | "review" {
  return job === "readFile" || job === "analyze" ? "scan" : "review";
}

async function coolDown(job: keyof Jobs): Promise<void> {
  await takeParked(job)?.terminate();
}
