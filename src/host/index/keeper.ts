import type { Storage } from "../../core/storage";
import type { Workspace } from "../../workspace/workspace";
import { AnalysisIndex } from "./analysisIndex";
import { locateIndex } from "./location";

const IDLE_MS = 5 * 60_000;
const MAX_BYTES_IN_MEMORY = 96 * 1024 * 1024;

/** Keeps the latest workspace's index in memory from call to call, until it is idle or has grown large. */
export class IndexKeeper {
  private kept?: { place: string; index: AnalysisIndex };
  private idleTimer?: NodeJS.Timeout;

  /**
   * What `use` adds is saved even if it fails, so that a scan that ran out of time gets further next time. A call that
   * is `stopped` ends at once.
   */
  async lend<Result>(
    storage: Storage,
    workspace: Workspace,
    stopped: AbortSignal,
    use: (index: AnalysisIndex) => Promise<Result>,
  ): Promise<Result> {
    const location = await locateIndex(storage, workspace);
    const place = JSON.stringify(location ?? null);
    if (this.kept?.place !== place) this.kept = { place, index: new AnalysisIndex(location) };
    const { index } = this.kept;
    try {
      return await use(index);
    } finally {
      if (!stopped.aborted) index.save();
      if (index.bytesInMemory > MAX_BYTES_IN_MEMORY) this.kept = undefined;
      clearTimeout(this.idleTimer);
      this.idleTimer = setTimeout(() => (this.kept = undefined), IDLE_MS).unref();
    }
  }
}
