// The places where input was still being followed when the analysis had to stop.
import type { Span } from "../core/document";
import type { Frame } from "./run";
import type { Step, Taint } from "./taint";

/** `unread` is a call into a file that could not be analysed. */
export type CutCause = "depth" | "steps" | "sources" | "alternatives" | "unread";

export interface Cut {
  path: string;
  start: number;
  cause: CutCause;
  /** The files that the input and the calls had come through. */
  through: Set<string>;
  /** The files that the input was about to enter. */
  ahead: Set<string>;
}

export class Cuts {
  /** With repeats. */
  count = 0;
  private readonly byPlace = new Map<string, Cut>();

  add({ run, file }: Frame, { start }: Span, cause: CutCause, input: readonly Taint[], ahead: string[] = []): void {
    if (run.root.isTest || !run.store.isReachable) return;
    this.count += 1;
    const key = `${file.path} ${start} ${cause}`;
    const cut = this.byPlace.get(key) ?? { path: file.path, start, cause, through: new Set(), ahead: new Set() };
    this.byPlace.set(key, cut);
    cut.through.add(file.path);
    // The input that a crowd stands for has come as far as it will, so its callers lose nothing more.
    for (const { path } of cause === "sources" ? [] : run.root.calls) cut.through.add(path);
    for (const { trace } of input) {
      for (let step: Step | undefined = trace; step; step = step.previous) cut.through.add(step.path);
    }
    for (const path of ahead) cut.ahead.add(path);
  }

  list(): Cut[] {
    return [...this.byPlace.values()];
  }
}
