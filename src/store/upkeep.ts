import { isScorablePath } from "../score/modes";
import type { Job } from "../skills/jobs";
import { type Due, dueIn } from "./due";
import { Lane } from "./lane";
import { keyOf, type Request } from "./results";
import type { Store } from "./store";

export interface Analyst {
  /** Runs it with no model, as a background call that the store is told of. Never rejects. */
  analyse(request: Request): Promise<unknown>;
  isOn(): boolean;
}

/** After the last key. */
const TYPING_PAUSE_MS = 1_000;
/** What is only in doubt waits for this long a quiet, or for as long as it took last time. */
const QUIET_MS = 1_500;
const MAX_QUIET_MS = 30_000;

/** Repeats the analyses that are out of date, never a model. A save does not wait for a folder. */
export class Upkeep {
  private shown: ReadonlyMap<string, readonly Job[]> = new Map();
  /** When each was last begun. One that fails, or finds its file left out, waits for the next change. */
  private readonly attempts = new Map<string, number>();
  private readonly urgent = new Lane(() => this.next(true));
  private readonly doubted = new Lane(() => this.next(false));
  private readonly listener: { dispose(): void };
  private seenChange = -1;

  constructor(
    private readonly store: Store,
    private readonly analyst: Analyst,
  ) {
    this.listener = store.onChange(() => this.plan());
  }

  /** The files that the user is looking at, with the jobs that suit each. */
  show(shown: ReadonlyMap<string, readonly Job[]>): void {
    for (const [uri, jobs] of shown) {
      // Its findings may have been cleared since it was last in view.
      if (this.store.track(uri).parts.length > 0 || this.shown.has(uri)) continue;
      for (const job of jobs) this.attempts.delete(keyOf({ job, kind: "file", uri }));
    }
    this.shown = shown;
    this.hurry();
  }

  /** For a change that is whole, such as a save or an undo. */
  hurry(delayMs = 0): void {
    this.seenChange = this.store.state.changedAt;
    if (!this.analyst.isOn()) return;
    this.urgent.startIn(delayMs);
    this.planDoubted();
  }

  /** Brings everything up to date now, even while upkeep is off: for a change that Assay has made itself. */
  async catchUp(): Promise<void> {
    await this.urgent.run();
    await this.doubted.run();
  }

  /** Only what has changed itself. */
  async catchUpWithEdits(): Promise<void> {
    await this.urgent.run();
  }

  /** Analyses those of the files that no run has spoken of, as after the findings were cleared. */
  async lookFor(uris: readonly string[]): Promise<void> {
    for (const uri of uris) {
      const file = this.store.state.files.at(uri);
      if (!file?.text || file.parts.length > 0) continue;
      const jobs: Job[] = isScorablePath(uri) ? ["score"] : ["scan", "review"];
      await Promise.all(jobs.map((job) => this.analyst.analyse({ job, kind: "file", uri, withoutSecurity: true })));
    }
  }

  get shownUris(): string[] {
    return [...this.shown.keys()];
  }

  dispose(): void {
    this.listener.dispose();
    for (const lane of [this.urgent, this.doubted]) lane.stop();
  }

  private plan(): void {
    const { changedAt } = this.store.state;
    if (!this.analyst.isOn()) return;
    if (changedAt !== this.seenChange) {
      this.urgent.startIn(TYPING_PAUSE_MS);
      this.planDoubted();
    }
    this.seenChange = changedAt;
  }

  private planDoubted(): void {
    this.doubted.startIn(Math.min(Math.max(QUIET_MS, this.doubted.tookMs), MAX_QUIET_MS));
  }

  /** The jobs of one file go together. */
  private next(isUrgent: boolean): Promise<unknown> | undefined {
    const isWaiting = (due: Due) =>
      due.isUrgent === isUrgent && due.since > (this.attempts.get(keyOf(due.request)) ?? -1);
    const waiting = dueIn(this.store, this.shown).filter(isWaiting);
    const [first] = waiting;
    if (!first) return undefined;
    const isWithFirst = (due: Due) =>
      due === first || (first.request.kind === "file" && due.request.uri === first.request.uri);
    const requests = waiting.filter(isWithFirst).map(({ request }) => request);
    for (const request of requests) this.attempts.set(keyOf(request), this.store.state.clock);
    return Promise.all(requests.map((request) => this.analyst.analyse(request)));
  }
}
