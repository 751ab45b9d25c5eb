import { type Problem, problemInWords } from "../../core/errors";
import type { ModelUse } from "../../model/connection";
import type { Readiness } from "./readiness";
import { editorWording } from "./remedies";

/** A server can list its models and still refuse or fail every request to them, which only a real request shows. */
export class LastFailure {
  private last?: { model: string; problem: Problem };

  /** True when the status may now be another. */
  learn({ model, problem }: ModelUse): boolean {
    if (model && problem) this.last = { model, problem };
    if (problem) return true;
    if (!this.bearsOn(model)) return false;
    this.forget();
    return true;
  }

  forget(): void {
    this.last = undefined;
  }

  /** What a probe found, corrected by the last request. */
  correct(probed: Readiness): Readiness {
    // It explains the failure, and a server that comes back starts afresh.
    if (probed.state !== "ready") this.forget();
    if (!this.last || !this.bearsOn(probed.model)) return probed;
    const { model, problem } = this.last;
    const detail = `The last request to ${model} failed. ${problemInWords(problem, editorWording)}`;
    return { ...probed, state: problem.code === "AUTH_FAILED" ? "unauthorized" : "failing", detail };
  }

  /** A key is for the whole server. Any other failure is one model's. */
  private bearsOn(model: string | undefined): boolean {
    return this.last !== undefined && (this.last.problem.code === "AUTH_FAILED" || this.last.model === model);
  }
}
