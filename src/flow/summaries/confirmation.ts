// Summaries find too much. A run that has found anything with them is repeated, and then goes itself through the
// callees that have a part in it.
import { confidenceOf } from "../../rules/caveats";
import type { Place } from "../../rules/detection";
import type { CutCause, Flaw, Observation } from "../observations/observations";
import type { Invocation, Run } from "../run";
import type { Placeholders } from "./placeholders";

/** What the second attempt is to confirm, and how far it may go for that. */
export type Confirmation = Pick<Run, "exactSteps" | "suspects">;

/** Summaries mix data that a run keeps apart by itself. */
const CAUSES_OF_MIXING: readonly CutCause[] = ["sinks", "sources", "alternatives"];

/** `mindsSharedState` is for a run that can hand shared state to its callees. */
export function confirmationOf(run: Run, mindsSharedState: boolean): Confirmation | undefined {
  const { observations, doubts, world, store } = run;
  if (store.footprint.callees.size === 0) return undefined;
  // Most stored data at a sink is never written unsafely, and is not worth a second attempt.
  const flows = observations
    .list()
    .filter(isSuspectedFlow)
    .filter(({ detection }) => detection.origin !== "record");
  const suspects: Place[] = flows.flatMap(({ detection }) => detection.trace ?? []);
  const hasInput = observations.list().some(isCrowding) || flows.some(({ detection }) => detection.origin === "input");
  if (hasInput) return { exactSteps: world.limits.exactSteps, suspects };
  const hasDoubts = doubts.hasRealData || (mindsSharedState && doubts.hasStoredInput);
  const mayCount = flows.some(
    ({ detection }) => confidenceOf(detection) !== "low" || detection.caveats.includes("blurredFields"),
  );
  return hasDoubts || mayCount ? { exactSteps: world.limits.usualSteps, suspects } : undefined;
}

function isSuspectedFlow(observation: Observation): observation is Flaw {
  return (
    observation.kind === "flaw" && observation.hit !== undefined && !observation.isRooted && !observation.isConfirmed
  );
}

export function confirmed(observation: Observation): Observation {
  const isNews = (observation.kind === "flaw" || observation.kind === "cut") && !observation.isConfirmed;
  return isNews ? { ...observation, isConfirmed: true } : observation;
}

/** For a callee's flaw. A constant or an object of the caller's may decide a branch that the summary left open. */
export function standingAfter(
  { isFinal }: Flaw,
  { args, named }: Invocation,
  { hasData }: Placeholders,
): Pick<Flaw, "isConfirmed" | "isFinal"> {
  const knowsMore = [...args, ...(named?.values() ?? [])].some(
    ({ constant, objects }) => constant !== undefined || objects.some(({ frozen }) => !frozen),
  );
  return { isConfirmed: isFinal || !knowsMore, isFinal: isFinal || !(knowsMore || hasData) };
}

function isCrowding(observation: Observation): boolean {
  if (observation.kind !== "cut" || observation.isConfirmed) return false;
  return !observation.cut.isOpen && CAUSES_OF_MIXING.includes(observation.cut.cause);
}
