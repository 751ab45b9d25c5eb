import type { HeapObject } from "./heap";
import { passingThrough, SEEN, type Frame, type Invocation } from "./run";
import { Junction } from "./store";
import { withFacts, type Fact, type Taint } from "./taint";
import { mapTaints, settled, type Value } from "./value";

/**
 * What a function does with arguments of one kind: only its effect on the caller. One that takes them to a sink or
 * pastes them into text has no summary, since each caller may then have a flaw of its own.
 */
export interface Summary {
  /** The data in the arguments that it was made with, which a later call's data takes the place of. */
  given: Taint[];
  result: Value;
  learned: readonly Fact[];
  returns: boolean;
  seen: number;
}

const MAX_SUMMARIES_PER_FUNCTION = 32;

/** Follows a call only the first time that the function gets such arguments. */
export function summarized(
  frame: Frame,
  callee: HeapObject,
  call: Invocation,
  follow: (call: Invocation) => Value,
): Value {
  const { store, root, summaries, detections, cuts } = frame.run;
  if (!isSelfContained(frame, callee, call)) return follow(call);
  const args = call.args.map((value) => settled(value, store.facts));
  const given = args.flatMap(({ taints }) => taints);
  const key = `${call.receiver?.objects[0]?.born} ${store.facts.some(({ label }) => label === "")} ${args.map(describe).join()}`;
  const known = summaries.get(callee) ?? new Map<string, Summary>();
  const summary = known.get(key);
  if (summary) return apply(frame, call, summary, given);

  const { seen: seenBefore, backlog } = root;
  const [factsBefore, waitingBefore] = [store.facts, backlog.functions.length + backlog.registrations.length];
  const eventsBefore = detections.flowCount + cuts.count;
  root.seen &= SEEN.prototypeCheck;
  const effects = new Junction(store);
  const result = follow({ ...call, args });
  const isPure =
    effects.changes.length === 0 && backlog.functions.length + backlog.registrations.length === waitingBefore;
  const { seen } = root;
  effects.arrive();
  effects.close();
  root.seen |= seenBefore;
  const usesData = given.length > 0 && (seen & SEEN.unfollowedCall || result.taints.some(wasPasted));
  const isReusable =
    isPure && result.objects.length === 0 && !usesData && detections.flowCount + cuts.count === eventsBefore;
  if (isReusable && !(seenBefore & SEEN.prototypeCheck) && known.size < MAX_SUMMARIES_PER_FUNCTION) {
    const learned = store.facts.filter((fact) => !factsBefore.includes(fact));
    summaries.set(callee, known.set(key, { given, result, learned, returns: store.isReachable, seen }));
  }
  return result;
}

function wasPasted({ trace }: Taint): boolean {
  return trace.firstPaste !== undefined;
}

/** Whether all that the call can see is its plain arguments and shared state that holds no followed data. */
function isSelfContained(
  { run: { store } }: Frame,
  callee: HeapObject,
  { receiver, args, named, spread }: Invocation,
): boolean {
  if (callee.born >= store.sharedBefore || store.sharedHoldsTaint || named || spread) return false;
  if (receiver && (receiver.taints.length > 0 || receiver.objects.length > 1)) return false;
  const isShared = ({ born }: HeapObject): boolean => born < store.sharedBefore;
  return (
    (receiver?.objects.every(isShared) ?? true) &&
    args.every(({ objects, implies }) => objects.length === 0 && !implies)
  );
}

function describe({ taints, apis, constant, text }: Value): string {
  const data = taints.map(({ origin, safeFor, marks, trace }) => `${origin}${safeFor}/${marks}${trace.touchesTarget}`);
  return `${typeof constant} ${text} ${apis.map(({ path }) => path).join(" ")} ${data.join(" ")}`;
}

function apply(frame: Frame, call: Invocation, summary: Summary, given: Taint[]): Value {
  const { store, root } = frame.run;
  const replacementFor = (label: string): Pick<Taint, "label" | "trace"> | undefined => {
    const position = summary.given.findIndex((taint) => label.startsWith(taint.label));
    const [then, now] = [summary.given[position], given[position]];
    return then && now && { label: now.label + label.slice(then.label.length), trace: now.trace };
  };
  const translate = (facts: readonly Fact[]): Fact[] =>
    facts.map(({ label, kinds }) => ({ label: replacementFor(label)?.label ?? label, kinds }));

  root.seen |= summary.seen;
  root.hasInput ||= (summary.seen & SEEN.input) !== 0;
  store.facts = withFacts(store.facts, translate(summary.learned));
  store.isReachable = summary.returns;
  const { implies } = summary.result;
  const result = mapTaints(summary.result, (taint) => ({ ...taint, ...replacementFor(taint.label) }));
  const translated = implies && { whenTrue: translate(implies.whenTrue), whenFalse: translate(implies.whenFalse) };
  return passingThrough(frame, call.at, { ...result, implies: translated });
}
