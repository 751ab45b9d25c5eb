import { AssayError } from "../../core/errors";
import { count } from "../../core/text";
import {
  type CheckResult,
  loadFinishedPairs,
  type PairResult,
  saveCheckResult,
  saveFinishedPairs,
} from "../../model/checkResults";
import type { Model } from "../../model/model";
import type { ServiceContext } from "../../investigate/service";
import { CHECK_PAIRS } from "./pairs";
import type { ModelCheckPayload } from "./payloads";
import { Trial } from "./trial";
import { MIN_SHARE_FOUND, type TrialTally, verdictOn } from "./verdict";

/** Reviews pairs until there is a verdict, and keeps it under the model's digest. An interrupted check is resumed. */
export async function runCheck(model: Model, context: ServiceContext): Promise<ModelCheckPayload> {
  const { digest } = model.installed;
  const { stateFolder } = context.storage;
  const stored = digest ? await loadFinishedPairs(stateFolder, digest) : [];
  const resumed = CHECK_PAIRS.flatMap(
    (pair) => stored.find(({ fingerprint }) => fingerprint === pair.fingerprint) ?? [],
  );
  const judged = await judgeUntilVerdict(model, resumed, context);

  const tally = tallyOf(judged);
  const result: CheckResult = {
    ...tally,
    unfinished: judged.reduce((total, { unfinished }) => total + unfinished, 0),
    hasPassed: verdictOn(tally) === "passed",
    secondsPerReview: Math.round(median(judged.flatMap(({ seconds }) => seconds)) * 10) / 10,
    checkedAt: new Date().toISOString(),
  };
  const unkept = digest
    ? await saveCheckResult(stateFolder, digest, result).then(
        () => "",
        () => " The result could not be written to Assay's state folder, so it has no effect.",
      )
    : " The server gives this model no digest, so the result cannot be kept and has no effect.";
  const summary = summarize(model.name, result, resumed.length) + unkept;
  const cases = judged.map(({ name, isBugFound, isFalseAlarm }) => ({ name, isBugFound, isFalseAlarm }));
  return { kind: "modelCheck", version: 1, name: model.name, summary, ...result, cases };
}

async function judgeUntilVerdict(model: Model, resumed: PairResult[], context: ServiceContext): Promise<PairResult[]> {
  const { digest } = model.installed;
  const trial = await Trial.of(model, context);
  const remaining = CHECK_PAIRS.filter((pair) => !resumed.some(({ fingerprint }) => fingerprint === pair.fingerprint));
  const activity = resumed.length > 0 ? "Resuming the check of" : "Checking";
  const judged = [...resumed];
  let kept = resumed;
  for (const pair of remaining) {
    if (verdictOn(tallyOf(judged))) break;
    const message = `${activity} ${model.name}: pair ${judged.length + 1} of ${CHECK_PAIRS.length}`;
    context.onProgress({ message, done: judged.length, total: CHECK_PAIRS.length });
    const { result, hasTimedOut } = await trial.judge(pair).catch((error: unknown) => {
      throw sayingWhatIsKept(error, kept.length);
    });
    judged.push(result);
    // If the check breaks off, a timeout may have been the server's fault, so that pair is asked again.
    if (hasTimedOut || !digest) continue;
    const finished = [...kept, result];
    await saveFinishedPairs(context.storage.stateFolder, digest, finished).then(
      () => (kept = finished),
      () => undefined,
    );
  }
  return judged;
}

function sayingWhatIsKept(error: unknown, keptPairs: number): unknown {
  if (!(error instanceof AssayError) || keptPairs === 0) return error;
  const kept = `The next check resumes after the ${count(keptPairs, "pair")} that this one finished.`;
  return new AssayError(error.code, error.message, ...error.advice, kept);
}

function tallyOf(judged: readonly PairResult[]): TrialTally {
  return {
    pairs: judged.length,
    bugsFound: judged.filter(({ isBugFound }) => isBugFound).length,
    falseAlarms: judged.filter(({ isFalseAlarm }) => isFalseAlarm).length,
  };
}

function summarize(name: string, result: CheckResult, resumedPairs: number): string {
  const { hasPassed, pairs, bugsFound, falseAlarms, unfinished, secondsPerReview } = result;
  const whyStopped = hasPassed ? "the pass was clear" : "it could no longer pass";
  return [
    `${name} ${hasPassed ? "passed" : "failed"} the check.`,
    `It found ${bugsFound} of ${count(pairs, "bug")}, and raised a false alarm on ${falseAlarms} of the ${pairs} fixed versions.`,
    resumedPairs > 0 && `The check resumed after ${count(resumedPairs, "pair")} from an interrupted one.`,
    pairs < CHECK_PAIRS.length && `The check stopped after ${pairs} of ${CHECK_PAIRS.length} pairs, as ${whyStopped}.`,
    unfinished > 0 && `It did not finish ${count(unfinished, "review")}.`,
    `A review of one function takes about ${count(secondsPerReview, "second")}.`,
    hasPassed
      ? "Its findings now count toward grades, with medium confidence."
      : `To pass, a model finds at least ${MIN_SHARE_FOUND * 100}% of the bugs, with at most half as many false alarms. Its findings are shown apart and count toward no grade; what analysis finds still counts.`,
  ]
    .filter(Boolean)
    .join(" ");
}

function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? 0;
}
