import { once } from "node:events";
import type { Worker } from "node:worker_threads";
import { abortReason, throwIfAborted } from "../../core/errors";
import type { Jobs } from "./jobs";
import { park, takeParked } from "./warmth";
import { MAX_WORKERS, newWorker } from "./workers";

export { keepWorkersWarm } from "./warmth";

export type JobName = keyof Jobs;
export type JobInput<Job extends JobName> = Parameters<Jobs[Job]>[0];
export type JobOutput<Job extends JobName> = Awaited<ReturnType<Jobs[Job]>>;

/** One input's failure leaves the others' results whole. */
export type Outcome<Output> = { output: Output } | Failure;

export interface Failure {
  failure: "tooComplex" | "internalError" | "outOfTime";
  detail?: string;
}

export interface Request {
  job: JobName;
  inputs: unknown[];
}

export interface MapOptions {
  /** How long one batch of inputs may take. */
  timeoutMs?: number;
  /** How many inputs a worker is given at once. */
  batchSize?: number;
  /** Once it aborts, no more is started, and what does not finish soon after is `outOfTime`. */
  deadline?: AbortSignal;
  onProgress?(finished: number): void;
}

/** Runs `use` with a pool of its own. When this settles, or the signal aborts, every worker has been ended or parked. */
export async function withPool<Result>(
  signal: AbortSignal,
  use: (pool: WorkerPool) => Promise<Result>,
): Promise<Result> {
  const pool = new WorkerPool(signal);
  try {
    return await use(pool);
  } finally {
    await pool.close();
  }
}

/** A worker that was given more files than this is not kept, so that its memory is returned. */
const MAX_INPUTS_TO_KEEP = 500;
const DEFAULT_BATCH_SIZE = 32;
const DEFAULT_TIMEOUT_MS = 30_000;
const WRAP_UP_MS = 1_500;
const OUT_OF_TIME: Failure = { failure: "outOfTime" };
const TOO_SLOW = "too slow";

export class WorkerPool {
  private readonly workers = new Set<Worker>();
  private readonly idle: Worker[] = [];
  private readonly endings: Promise<unknown>[] = [];
  private inputCount = 0;
  /** A worker goes back to where it was taken from, whatever else it has done since. */
  private firstJob?: JobName;

  constructor(private readonly signal: AbortSignal) {}

  /** The outcomes are in the order of the inputs. Workers start as the work needs them. */
  async map<Job extends JobName>(
    job: Job,
    inputs: JobInput<Job>[],
    { timeoutMs = DEFAULT_TIMEOUT_MS, batchSize = DEFAULT_BATCH_SIZE, deadline, onProgress }: MapOptions = {},
  ): Promise<Outcome<JobOutput<Job>>[]> {
    const lanes = Math.min(MAX_WORKERS, Math.ceil(inputs.length / batchSize));
    const outcomes = new Array<Outcome<unknown>>(inputs.length);
    let [next, finished] = [0, 0];
    this.inputCount += inputs.length;
    const work = async (): Promise<void> => {
      while (next < inputs.length) {
        const from = next;
        next += Math.min(batchSize, Math.ceil((inputs.length - from) / lanes));
        const batch = await this.runBatch({ job, inputs: inputs.slice(from, next) }, timeoutMs, deadline);
        outcomes.splice(from, batch.length, ...batch);
        onProgress?.((finished += batch.length));
      }
    };
    await Promise.all(Array.from({ length: lanes }, work));
    return outcomes as Outcome<JobOutput<Job>>[];
  }

  async close(): Promise<void> {
    const [warmest] = this.idle.splice(0);
    if (warmest && this.inputCount <= MAX_INPUTS_TO_KEEP && park(warmest, this.firstJob ?? "readFile"))
      this.workers.delete(warmest);
    for (const worker of this.workers) void this.end(worker);
    await Promise.all(this.endings);
  }

  /** When a batch hangs or kills its worker, its inputs are tried one by one, to find the one at fault. */
  private async runBatch(request: Request, timeoutMs: number, deadline?: AbortSignal): Promise<Outcome<unknown>[]> {
    throwIfAborted(this.signal);
    if (deadline?.aborted) return request.inputs.map(() => OUT_OF_TIME);
    const worker = this.idle.pop() ?? this.start(request.job);
    const giveUp = new AbortController();
    const stop = (): void => giveUp.abort();
    const timers = [setTimeout(() => giveUp.abort(TOO_SLOW), timeoutMs)];
    const wrapUp = () => timers.push(setTimeout(stop, WRAP_UP_MS));
    deadline?.addEventListener("abort", wrapUp);
    this.signal.addEventListener("abort", stop);
    worker.once("exit", stop);
    try {
      worker.postMessage(request);
      const [outcomes] = await once(worker, "message", { signal: giveUp.signal });
      this.idle.push(worker);
      return outcomes as Outcome<unknown>[];
    } catch (error) {
      const wasClosed = !this.workers.has(worker);
      const isOutOfMemory = (error as NodeJS.ErrnoException).code === "ERR_WORKER_OUT_OF_MEMORY";
      const failure = giveUp.signal.reason === TOO_SLOW || isOutOfMemory ? "tooComplex" : "internalError";
      await this.end(worker);
      if (this.signal.aborted || wasClosed) throw abortReason(this.signal);
      if (deadline?.aborted) return request.inputs.map(() => OUT_OF_TIME);
      if (request.inputs.length === 1) return [{ failure, detail: String(error) }];
      const outcomes: Outcome<unknown>[] = [];
      for (const input of request.inputs)
        outcomes.push(...(await this.runBatch({ ...request, inputs: [input] }, timeoutMs, deadline)));
      return outcomes;
    } finally {
      timers.forEach(clearTimeout);
      deadline?.removeEventListener("abort", wrapUp);
      this.signal.removeEventListener("abort", stop);
      worker.off("exit", stop);
    }
  }

  private start(job: JobName): Worker {
    this.firstJob ??= job;
    const worker = takeParked(job) ?? newWorker();
    this.workers.add(worker);
    return worker;
  }

  private end(worker: Worker): Promise<unknown> {
    this.workers.delete(worker);
    const ending = worker.terminate();
    this.endings.push(ending);
    return ending;
  }
}
