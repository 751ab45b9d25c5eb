// Putting a summary into a caller's terms asks about the same data again and again, under the same facts.
import { type Fact, safeKinds } from "../state/facts";
import { type Kinds, type Taint, withSafety } from "../state/taint";

/** Fewer are sooner gone through than looked up. */
const MIN_FACTS = 12;

const byFacts = new WeakMap<readonly Fact[], Map<string, Kinds>>();

/** The same as `safeKinds`. */
export function rememberedSafeKinds(taint: Taint, facts: readonly Fact[]): Kinds {
  if (facts.length < MIN_FACTS) return safeKinds(taint, facts);
  let byLabel = byFacts.get(facts);
  if (!byLabel) byFacts.set(facts, (byLabel = new Map()));
  let kinds = byLabel.get(taint.label);
  if (kinds === undefined) byLabel.set(taint.label, (kinds = safeKinds(withSafety(taint, 0), facts)));
  return kinds | taint.safeFor;
}
