// The calls that accept the store's findings in a baseline.
import type { ToolCall } from "../skills/jobs";
import { type Entry, isOpen } from "./entry";
import { isUnder } from "./results";
import type { Store } from "./store";

type FsPathOf = (uri: string) => string;

/** For findings of the one workspace folder `root`. */
export function acceptCall(
  entries: readonly Entry[],
  reason: string,
  { root, fsPathOf }: { root: string; fsPathOf: FsPathOf },
): ToolCall {
  const findings = entries.map((entry) => {
    const { job, run, place } = entry;
    // Its own file is the quickest to analyse, and nearly always enough.
    const subjects = [{ uri: place.file }, { uri: run.uri ?? root, changes: run.changes }, { uri: root }];
    return { seen: seenOf(entry), runs: subjects.map(({ uri, ...more }) => ({ job, path: fsPathOf(uri), ...more })) };
  });
  return { name: "baseline_accept_several", args: { reason, findings } };
}

/** A review's findings are accepted too, if the folder shows some. */
export function acceptAllCall(store: Store, folder: string, fsPathOf: FsPathOf): ToolCall {
  const isAcceptable = ({ job, finding, place }: Entry) =>
    job !== "score" && finding.location && place.revision === undefined && isUnder(place.file, folder);
  const open = store.entries.filter((entry) => isOpen(entry) && isAcceptable(entry));
  const isReviewed = open.some(({ job, finding }) => job === "review" && finding.origin === "analysis");
  const others = open
    .filter(({ finding }) => finding.origin !== "analysis")
    .map((entry) => ({ job: entry.job, seen: seenOf(entry) }));
  const jobs = isReviewed ? ["scan", "review"] : ["scan"];
  return { name: "baseline_accept_all", args: { folder: fsPathOf(folder), jobs, others } };
}

function seenOf({ finding: { id, rule, origin }, place }: Entry) {
  return { id, rule, origin, location: place.location };
}
