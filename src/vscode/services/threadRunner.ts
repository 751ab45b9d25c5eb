import { Worker } from "node:worker_threads";
import { type BirpcReturn, createBirpc } from "birpc";
import { CancelledError } from "../../core/errors";
import { builtFile } from "../../host/workers/assets";
import { errorEnvelope } from "../../skills/envelope";
import type { Host } from "../../skills/runner";
import { fromPieces } from "../../store/pieces";
import { NO_INPUTS, type Outcome, type PartialOutcome, type RecordedCall } from "../../store/recording";
import { channelOver, type EditorFunctions, settle, type ThreadData, type ThreadFunctions } from "./messages";

// Following a flow recurses as deeply as the code nests.
const STACK_SIZE_MB = 64;

interface ServiceThread {
  worker: Worker;
  functions: BirpcReturn<ThreadFunctions, EditorFunctions>;
}

/** A `SkillRunner` in a thread of its own: reading and analysing a folder must not hold up every other extension. */
export class ThreadRunner {
  private thread?: ServiceThread;
  private readonly running = new Map<number, RecordedCall>();
  private calls = 0;

  constructor(private readonly host: Host) {}

  /** Never rejects. */
  async call(call: RecordedCall): Promise<Outcome> {
    const { signal, onProgress, onPartialOutcome, onRemedies, ...rest } = call;
    const id = (this.calls += 1);
    const settings = await settle(() => this.host.settings());
    const cancel = () => void this.thread?.functions.cancel.asEvent(id);
    signal.addEventListener("abort", cancel);
    this.running.set(id, call);
    try {
      const pieces = (this.thread ??= this.start()).functions.call(id, { call: rest, settings });
      if (signal.aborted) cancel();
      return (await fromPieces(await pieces)) as Outcome;
    } catch (error) {
      return { envelope: errorEnvelope(error), inputs: NO_INPUTS };
    } finally {
      this.running.delete(id);
      signal.removeEventListener("abort", cancel);
    }
  }

  dispose(): void {
    void this.thread?.worker.terminate();
  }

  private start(): ServiceThread {
    const worker = new Worker(builtFile("serviceWorker.js"), {
      workerData: { storage: this.host.storage } satisfies ThreadData,
      // The host's loaders and debugger flags are not meant for a bundle.
      execArgv: [],
      resourceLimits: { stackSizeMb: STACK_SIZE_MB },
    });
    const functions = createBirpc<ThreadFunctions, EditorFunctions>(this.editorFunctions(), channelOver(worker));
    let cause: unknown = new CancelledError();
    worker.on("error", (error) => (cause = error));
    // The next call starts a new thread.
    worker.on("exit", () => {
      this.thread = undefined;
      void functions.$rejectPendingCalls(({ reject }) => reject(cause));
    });
    return { worker, functions };
  }

  private editorFunctions(): EditorFunctions {
    const { host, running } = this;
    return {
      log: (line) => host.log(line),
      progress: (id, progress) => running.get(id)?.onProgress?.(progress),
      partialOutcome: (id, pieces) =>
        void fromPieces(pieces).then((partial) => running.get(id)?.onPartialOutcome?.(partial as PartialOutcome)),
      remedies: (id, remedies) => running.get(id)?.onRemedies?.(remedies),
      modelUse: (use) => host.onModelUse?.(use),
      workspace: (settings) =>
        settle(async () => {
          const { folders, unsaved, exclude } = await host.workspace(settings);
          return { folders: [...folders], unsaved, exclude };
        }),
      connection: (settings) => settle(() => host.connection(settings)),
    };
  }
}
