// A guard that a setting can turn off proves nothing. Whoever turns it off has chosen that, so the data counts as checked.
import { checkedOnOtherPaths } from "../state/checked";
import { withFacts } from "../state/facts";
import type { Store } from "../state/store";
import { type Value, withTaints } from "../state/value";

/** For the value of `setting && guard`, or of `setting || guard`. */
export function withOptionalGuard({ facts: known }: Store, either: Value, left: Value, right: Value): Value {
  const guard = isSetting(left) ? right.implies : isSetting(right) ? left.implies : undefined;
  if (!guard) return either;
  const { whenTrue = [], whenFalse = [] } = either.implies ?? {};
  // A joined answer also lists all that held before it.
  const checked = (facts: typeof whenTrue) =>
    checkedOnOtherPaths(facts.filter((fact) => !known.includes(fact))).map(({ label, kinds }) => ({ label, kinds }));
  return withTaints(either, either.taints, {
    whenTrue: [...whenTrue, ...checked(guard.whenTrue)],
    whenFalse: [...whenFalse, ...checked(guard.whenFalse)],
  });
}

/** Runs one arm of a branch, and keeps what the guards in it have done if a setting leads there. */
export function asArmOf(test: Value, store: Store, run: () => void): void {
  const { length } = store.facts;
  run();
  if (store.facts.length > length && store.isReachable && isSetting(test))
    store.facts = withFacts(store.facts, checkedOnOtherPaths(store.facts.slice(length)));
}

function isSetting({ taints, implies, constant }: Value): boolean {
  return !implies && constant === undefined && taints.every(({ origin }) => origin === "local");
}
