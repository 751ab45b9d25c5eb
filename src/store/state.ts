import { Files } from "./files";
import type { KeptReport } from "./results";
import type { Scope } from "./scopes";

/** All that the store is told and keeps from one window to the next. */
export class State {
  readonly files = new Files();
  scopes: readonly Scope[] = [];
  /** The one that was last asked for. */
  report?: KeptReport;
  /** It counts changes and the starts of runs, and so says which came first. */
  clock = 0;
  /** When anything in the project last changed. */
  changedAt = 0;
  /** When a baseline or a project file last may have. */
  rulesChangedAt = 0;

  tick(): number {
    return (this.clock += 1);
  }

  noteChange(): number {
    return (this.changedAt = this.tick());
  }
}
