import { Worker } from "node:worker_threads";
import { CancelledError } from "../../core/errors";
import { builtFile } from "../../host/workers/assets";
import { type Envelope, errorEnvelope } from "../../skills/envelope";
import type { Call, Host } from "../../skills/runner";
import { type Answers, type FromThread, type Question, settle, type ThreadData, type ToThread } from "./messages";

// Following a flow recurses as deeply as the code nests.
const STACK_SIZE_MB = 64;

/** A `SkillRunner` in a thread of its own: reading and analysing a folder must not hold up every other extension. */
export class ThreadRunner {
  private worker?: Worker;
  private readonly running = new Map<number, { call: Call; finish: (envelope: Envelope) => void }>();
  private calls = 0;

  constructor(private readonly host: Host) {}

  /** Never rejects. */
  async call(call: Call): Promise<Envelope> {
    const { signal, onProgress, onPartialReport, ...rest } = call;
    const { saveBaseline, ...userOptions } = call.userOptions ?? {};
    const id = (this.calls += 1);
    const settings = await settle(() => this.host.settings());
    const cancel = () => this.worker?.postMessage({ type: "cancel", id } satisfies ToThread);
    signal.addEventListener("abort", cancel);
    try {
      return await new Promise<Envelope>((finish) => {
        this.running.set(id, { call, finish });
        const request = { id, call: { ...rest, userOptions }, settings, savesBaseline: saveBaseline !== undefined };
        (this.worker ??= this.start()).postMessage({ type: "call", ...request } satisfies ToThread);
        if (signal.aborted) cancel();
      });
    } catch (error) {
      return errorEnvelope(error);
    } finally {
      this.running.delete(id);
      signal.removeEventListener("abort", cancel);
    }
  }

  dispose(): void {
    void this.worker?.terminate();
  }

  private start(): Worker {
    const worker = new Worker(builtFile("serviceWorker.js"), {
      workerData: { storage: this.host.storage } satisfies ThreadData,
      // The host's loaders and debugger flags are not meant for a bundle.
      execArgv: [],
      resourceLimits: { stackSizeMb: STACK_SIZE_MB },
    });
    let cause: unknown = new CancelledError();
    worker.on("message", (message: FromThread) => void this.receive(message, worker));
    worker.on("error", (error) => (cause = error));
    // The next call starts a new thread.
    worker.on("exit", () => {
      this.worker = undefined;
      for (const { finish } of this.running.values()) finish(errorEnvelope(cause));
    });
    return worker;
  }

  private async receive(message: FromThread, worker: Worker): Promise<void> {
    if (message.type === "log") return this.host.log(message.line);
    if (message.type === "ask") {
      const answer = await settle(() => this.answer(message.question));
      return worker.postMessage({ type: "answer", id: message.id, answer } satisfies ToThread);
    }
    const running = this.running.get(message.id);
    if (message.type === "progress") running?.call.onProgress?.(message.progress);
    else if (message.type === "partial") running?.call.onPartialReport?.(message.report);
    else running?.finish(message.envelope);
  }

  private async answer(question: Question): Promise<Answers[keyof Answers]> {
    if (question.what === "saveBaseline") {
      await this.running.get(question.callId)?.call.userOptions?.saveBaseline?.(question.text);
      return undefined;
    }
    if (question.what === "connection") return this.host.connection(question.settings);
    const { folders, unsaved, exclude } = await this.host.workspace(question.settings);
    return { folders: [...folders], unsaved, exclude };
  }
}
