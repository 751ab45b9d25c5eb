// Many of a library's functions lead into the same few large ones. A sink is reported once, so when one of those has
// been followed with such data before, following it again from yet another start finds nothing new.
import { deepTaints } from "./contents";
import type { Closure } from "./heap";
import { carriedByArguments } from "./library";
import { operandValues } from "./operands";
import { SEEN, type Frame, type Invocation } from "./run";
import { EVERY_KIND, safeKinds, type Kinds, type Taint } from "./taint";
import { madeSafe, withApis, type Value } from "./value";

/** What stands in for a function, for each pattern of data with which it was costly to follow. */
export type CostlyRecord = Map<string, { seen: number; safeFor: Kinds; apis: Value["apis"] }>;

const COSTLY_STEPS = 1_000;

export function unlessExhausted(frame: Frame, { definition }: Closure, call: Invocation, follow: () => Value): Value {
  const { root, store, costlyCalls, eachSource } = frame.run;
  if (!root.takesShortcuts || eachSource || root.hasInput) return follow();
  const records = costlyCalls.get(definition);
  // A function that was never costly, as most are, is not worth a look at its arguments.
  const given = records ? dataOf(frame, call) : [];
  const pattern = given.map(kindsIn).join(" ");
  const record = records?.get(pattern);
  if (record) {
    root.seen |= record.seen | SEEN.unfollowedCall;
    return withApis(madeSafe(carriedByArguments(frame, call), record.safeFor), record.apis);
  }

  const stepsBefore = root.steps;
  const result = follow();
  if (root.steps - stepsBefore < COSTLY_STEPS || root.steps > root.mostSteps || root.hasInput) return result;
  if (!records) costlyCalls.set(definition, new Map());
  const returned = deepTaints(store, result);
  const isSource = returned.some(({ origin }) => !given.flat().some((taint) => taint.origin === origin));
  const safeFor = returned.reduce((kinds, taint) => kinds & safeKinds(taint, store.facts), EVERY_KIND);
  if (!isSource) records?.set(pattern, { seen: root.seen & SEEN.librarySink, safeFor, apis: result.apis });
  return result;
}

function dataOf({ run: { store } }: Frame, call: Invocation): (readonly Taint[])[] {
  return operandValues(call).map((value) => deepTaints(store, value));
}

function kindsIn(taints: readonly Taint[]): string {
  return [...new Set(taints.map(({ origin, safeFor }) => origin + safeFor))].sort().join();
}
