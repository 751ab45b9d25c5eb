// What the editor and its service thread can ask of each other.
import type { MessagePort, Worker } from "node:worker_threads";
import type { BirpcOptions } from "birpc";
import type { Remedy } from "../../core/advice";
import { AssayError, type Problem, problemOf } from "../../core/errors";
import type { Settings } from "../../core/settings";
import type { Storage } from "../../core/storage";
import type { Progress } from "../../core/work";
import type { Connection, ModelUse } from "../../model/connection";
import type { RecordedCall } from "../../store/recording";
import type { WorkspaceOptions } from "../../workspace/workspace";

/** An outcome travels in pieces, as thousands of findings in one message would hold up the editor while it is read. */
export interface ThreadFunctions {
  call(id: number, request: ThreadRequest): Promise<string[]>;
  cancel(id: number): void;
}

export interface EditorFunctions {
  log(line: string): void;
  progress(id: number, progress: Progress): void;
  partialOutcome(id: number, pieces: string[]): void;
  remedies(id: number, remedies: Remedy[]): void;
  modelUse(use: ModelUse): void;
  workspace(settings: Settings): Promise<Settled<WorkspaceOptions>>;
  connection(settings: Settings): Promise<Settled<Connection>>;
}

export interface ThreadRequest {
  call: Omit<RecordedCall, "signal" | "onProgress" | "onPartialOutcome" | "onRemedies">;
  settings: Settled<Settings>;
}

export interface ThreadData {
  storage: Storage;
}

/** An error loses its class between threads, so it travels as plain data. */
export type Settled<Value> = { value: Value } | { error: Problem };

export function channelOver(port: MessagePort | Worker): Pick<BirpcOptions, "post" | "on" | "timeout"> {
  return {
    post: (message) => port.postMessage(message),
    on: (receive) => void port.on("message", receive),
    // A call has a deadline of its own.
    timeout: -1,
  };
}

export async function settle<Value>(get: () => Value | Promise<Value>): Promise<Settled<Value>> {
  try {
    return { value: await get() };
  } catch (error) {
    return { error: problemOf(error) };
  }
}

export function unsettle<Value>(settled: Settled<Value>): Value {
  if ("value" in settled) return settled.value;
  const { code, message, advice } = settled.error;
  throw new AssayError(code, message, ...advice);
}
