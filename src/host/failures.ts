import { abortReason, AssayError } from "../core/errors";
import { scrubErrorText } from "../core/scrub";
import type { Skipped } from "../core/skipped";
import type { Failure } from "./workers/pool";

/** What broke an analysis off, by the failures at each path. A file that is merely too complex breaks nothing. */
export function errorAmong(
  failures: ReadonlyMap<string, Failure>,
  reported: readonly Skipped[],
  deadline: AbortSignal,
): AssayError | undefined {
  if ([...failures.values()].some(({ failure }) => failure === "outOfTime")) return abortReason(deadline);
  const { path } = reported.find(({ reason }) => reason === "internalError") ?? {};
  if (path === undefined) return undefined;
  const cause = scrubErrorText(failures.get(path)?.detail ?? "").replace(/\.$/, "");
  const hint = "Report it as a bug in Assay. Until it is mended, list the file in .assayignore.";
  return new AssayError("MODEL_FAILED", `Assay failed unexpectedly on ${path}: ${cause}.`, hint);
}
