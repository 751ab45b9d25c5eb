// What a host that analyses on every save keeps between calls: a worker for scans, one for reviews, and what
// was made of recent files.
import type { Worker } from "node:worker_threads";
import type { Document } from "../../core/document";
import type { FileOutput } from "../analysisJobs";
import type { Jobs } from "./jobs";

const IDLE_MS = 5 * 60_000;
const MAX_REMEMBERED_CHARACTERS = 5_000_000;

let isWarm = false;
const parked = new Map<string, { worker: Worker; timer: NodeJS.Timeout }>();
/** By path, least recently used first. */
const remembered = new Map<string, { text: string; output: FileOutput }>();
let rememberedCharacters = 0;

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

export function recall({ path, text }: Document): FileOutput | undefined {
  const known = remembered.get(path);
  return known?.text === text ? known.output : undefined;
}

export function remember({ path, text }: Document, output: FileOutput): void {
  if (!isWarm) return;
  forget(path);
  remembered.set(path, { text, output });
  rememberedCharacters += text.length;
  for (const oldest of remembered.keys()) {
    if (rememberedCharacters <= MAX_REMEMBERED_CHARACTERS) break;
    forget(oldest);
  }
}

function forget(path: string): void {
  rememberedCharacters -= remembered.get(path)?.text.length ?? 0;
  remembered.delete(path);
}

/** A worker is quick only at the jobs that it has done before. */
function placeFor(job: keyof Jobs): "scan" | "review" {
  return job === "readFile" || job === "analyze" ? "scan" : "review";
}

async function coolDown(job: keyof Jobs): Promise<void> {
  if (placeFor(job) === "scan") for (const path of remembered.keys()) forget(path);
  await takeParked(job)?.terminate();
}
