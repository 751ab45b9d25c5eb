// The flows from a summary's placeholders to sinks. A function high above many sinks has thousands, so they are bounded.
import { groupBy } from "../../core/groupBy";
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
    const { sink, taint } = hit;
    const { trace } = taint;
    const groupKey = `${placeholderOf(trace)}${sink.kind}`;
    let group = this.groups.get(groupKey);
    if (!group) this.groups.set(groupKey, (group = new Map()));
    const key = keyOf(hit, `${firstStepOf(taint)}${trace.firstPaste}`);
    const known = group.get(key);
    if (!known || trace.length < known.taint.trace.length) group.set(key, hit);
  }

  list(): SinkHit[] {
    return [...this.groups.values()].flatMap((group) =>
      group.size > MOST_FLOWS ? bounded(widened(group)) : [...group.values()],
    );
  }
}

/** Flows from several fields to one sink become one from any part. */
function widened(group: Map<string, SinkHit>): Map<string, SinkHit> {
  const bySink = groupBy([...group.values()], (hit) => keyOf(hit, ""));
  return new Map(
    Array.from(bySink, ([key, hits]) => {
      const shortest = hits.reduce((a, b) => (b.taint.trace.length < a.taint.trace.length ? b : a));
      const parts = hits.map(({ taint }) => taint);
      return [key, hits.length > 1 ? { ...shortest, taint: anyPartOf(parts, shortest.taint) } : shortest];
    }),
  );
}

function keyOf({ taint, entry, isUnlisted, text }: SinkHit, way: string): string {
  const { trace, marks } = taint;
  const form = (marks & MARKS.guessed) + Number(isCrowd(taint)) + 2 * Number(text?.startsWith(INPUT) ?? false);
  return `${trace.path}${trace.start}${way}${entry}${isUnlisted}${form}`;
}

/** The shortest, and one that stands for all the others. */
function bounded(group: Map<string, SinkHit>): SinkHit[] {
  if (group.size <= MOST_FLOWS) return [...group.values()];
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
