// The flows from a summary's placeholders to sinks. A function high above many sinks has thousands, so they are bounded.
import { compareText } from "../../core/text";
import { INPUT, MARKS } from "../../rules/vocabulary";
import type { SinkHit } from "../observations/observations";
import { anyPartOf, firstStepOf, isCrowd } from "../state/taint";
import { placeholderOf } from "../state/trace";

/** For one placeholder and one kind of sink. */
const MOST_FLOWS = 24;

export class OpenFlows {
  private readonly groups = new Map<string, Map<string, SinkHit>>();

  /** Keeps the shortest for each sink, field and place that pastes the data into text. */
  add(hit: SinkHit): void {
    const { sink, taint, entry, isUnlisted, text } = hit;
    const { trace, marks } = taint;
    const groupKey = `${placeholderOf(trace)}${sink.kind}`;
    let group = this.groups.get(groupKey);
    if (!group) this.groups.set(groupKey, (group = new Map()));
    const form = (marks & MARKS.guessed) + Number(isCrowd(taint)) + 2 * Number(text?.startsWith(INPUT) ?? false);
    const key = `${trace.path}${trace.start}${firstStepOf(taint)}${trace.firstPaste}${entry}${isUnlisted}${form}`;
    const known = group.get(key);
    if (!known || trace.length < known.taint.trace.length) group.set(key, hit);
  }

  list(): SinkHit[] {
    return [...this.groups.values()].flatMap((group) =>
      group.size > MOST_FLOWS ? bounded(group) : [...group.values()],
    );
  }
}

/** The shortest, and one that stands for all the others. */
function bounded(group: Map<string, SinkHit>): SinkHit[] {
  const rank = ({ isUnlisted, taint }: SinkHit): number => (isUnlisted ? 1e6 : 0) + taint.trace.length;
  const hits = [...group]
    .sort(([a, left], [b, right]) => rank(left) - rank(right) || compareText(a, b))
    .map(([, hit]) => hit);
  const others = hits.splice(MOST_FLOWS - 1);
  const [first] = others;
  if (!first) return hits;
  const taint = anyPartOf(
    others.map((hit) => hit.taint),
    first.taint,
  );
  return [...hits, { ...first, taint, sink: { kind: first.sink.kind }, text: undefined, isUnlisted: true }];
}
