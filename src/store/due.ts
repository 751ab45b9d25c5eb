// Which analyses are out of date. That is derived as well: nothing is queued when something changes.
import { groupBy } from "../core/groupBy";
import type { Job } from "../skills/jobs";
import type { TrackedFile } from "./files";
import { isWholeAnalysis } from "./parts";
import { isAnalysis, type Part, type Request } from "./results";
import { covers } from "./scopes";
import type { Store } from "./store";

export interface Due {
  request: Request;
  /** When it went out of date, on the store's clock. */
  since: number;
  /** Its own text has changed. Any other is only in doubt, because something else in the project has. */
  isUrgent: boolean;
}

/** `shown` has the files that the user is looking at, with the jobs that suit each. Those come first. */
export function dueIn(store: Store, shown: ReadonlyMap<string, readonly Job[]>): Due[] {
  const { files, scopes, changedAt } = store.state;
  const ofFile = (file: TrackedFile) => dueFor(file, shown.get(file.uri), store);
  const present = [...files].filter(({ text }) => text);
  const ofScopes = scopes
    .filter(({ isIdle, lookedAt }) => !isIdle && lookedAt < changedAt)
    .map(({ request }): Due => ({ request, since: changedAt, isUrgent: false }));
  return [
    ...present.filter(({ uri }) => shown.has(uri)).flatMap(ofFile),
    ...ofScopes,
    ...present.filter(({ uri, parts }) => !shown.has(uri) && parts.length > 0).flatMap(ofFile),
  ];
}

function dueFor(file: TrackedFile, shownJobs: readonly Job[] | undefined, store: Store): Due[] {
  const { scopes, changedAt, rulesChangedAt } = store.state;
  const parts = file.partsInForce.filter((part) => isAnalysis(part) && part.run.kind !== "changes");
  const jobs = new Set([...(shownJobs ?? []), ...parts.map(({ run }) => run.job)]);
  const hasReviewedFlaws = file.parts.some(
    ({ source, findings }) => source === "reviewSecurity" && findings.length > 0,
  );
  const isOfInterest = shownJobs || file.parts.some(({ run, findings }) => !run.isBackground || findings.length > 0);
  return [...jobs].flatMap((job): Due[] => {
    const withoutSecurity = job === "review" && jobs.has("scan") && !hasReviewedFlaws;
    const own = parts.filter(({ run, source }) => run.job === job && !(withoutSecurity && source === "reviewSecurity"));
    const scope = scopes.find((each) => covers(each, job, file.uri));
    const isOfFolder = scope !== undefined && own.some(({ run }) => run.kind === "folder");
    if (isOfFolder && !shownJobs) return [];

    const lookedAt = lastLook(shownJobs || own.some(isWholeAnalysis) ? own.filter(isWholeAnalysis) : own);
    const request: Request = { job, kind: "file", uri: file.uri, withoutSecurity };
    const ownChange = store.viewOf(file).changedAt;
    if (ownChange > lookedAt) {
      // Some faults of a skill or an agent show only beside the others of its folder.
      return [{ request: job === "score" && isOfFolder ? scope.request : request, since: ownChange, isUrgent: true }];
    }
    // Other files seldom decide a closed file's bugs or its score, and it is looked at again when it comes into view.
    const since = shownJobs || job === "scan" || hasReviewedFlaws ? changedAt : rulesChangedAt;
    return since > lookedAt && isOfInterest && !isOfFolder ? [{ request, since, isUrgent: false }] : [];
  });
}

/** Of the source that has gone longest without one. Parts come newest first. */
function lastLook(parts: readonly Part[]): number {
  const newest = Array.from(groupBy(parts, ({ source }) => source).values(), ([{ run }]) => run.number);
  return newest.length > 0 ? Math.min(...newest) : -1;
}
