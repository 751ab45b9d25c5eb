// The flows from a summary's placeholders to sinks. A function high above many sinks has thousands, so they are bounded.
import { groupBy } from "../../core/groupBy";
import { compareText } from "../../core/text";
import { INEXACT, INPUT } from "../../rules/vocabulary";
import type { SinkHit } from "../observations/observations";
import { anyPartOf, EVERY_KIND, firstStepOf, isCrowd } from "../state/taint";
import { placeholderOf } from "../state/trace";

/** For one placeholder and one kind of sink. */
const MOST_SINKS = 48;
/** For one sink. More become one from any part of the placeholder. */
const MOST_WAYS = 8;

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

  withdraw(isWrong: (hit: SinkHit) => boolean): void {
    for (const group of this.groups.values()) for (const [key, hit] of group) if (isWrong(hit)) group.delete(key);
  }

  list(): SinkHit[] {
    return [...this.groups.values()].flatMap((group) =>
      group.size > MOST_WAYS ? bounded(groupBy([...group.values()], (hit) => keyOf(hit, ""))) : [...group.values()],
    );
  }
}

function widened(hits: SinkHit[]): SinkHit[] {
  if (hits.length <= MOST_WAYS) return hits;
  const shortest = shortestOf(hits);
  const parts = hits.map(({ taint }) => taint);
  return [{ ...shortest, taint: anyPartOf(parts, shortest.taint) }];
}

function shortestOf(hits: SinkHit[]): SinkHit {
  return hits.reduce((a, b) => (b.taint.trace.length < a.taint.trace.length ? b : a));
}

function keyOf({ taint, entry, isUnlisted, text }: SinkHit, way: string): string {
  const { trace, marks } = taint;
  const form = (marks & INEXACT) + Number(isCrowd(taint)) + 2 * Number(text?.startsWith(INPUT) ?? false);
  return `${trace.path}${trace.start}${way}${entry}${isUnlisted}${form} ${taint.safeFor & ~EVERY_KIND}`;
}

/** Those to the nearest sinks, and one that stands for all the others. */
function bounded(bySink: Map<string, SinkHit[]>): SinkHit[] {
  if (bySink.size <= MOST_SINKS) return [...bySink.values()].flatMap(widened);
  const rank = ({ isUnlisted, taint }: SinkHit): number => (isUnlisted ? 1e6 : 0) + taint.trace.length;
  const sorted = Array.from(bySink, ([key, hits]) => ({ key, hits, rank: rank(shortestOf(hits)) }))
    .sort((a, b) => a.rank - b.rank || compareText(a.key, b.key))
    .map(({ hits }) => hits);
  const hits = sorted.slice(0, MOST_SINKS - 1).flatMap(widened);
  const others = sorted.slice(MOST_SINKS - 1).flat();
  const [first] = others;
  if (!first) return hits;
  const taint = anyPartOf(
    others.map((hit) => hit.taint),
    first.taint,
  );
  return [...hits, { ...first, taint, sink: { kind: first.sink.kind }, text: undefined, isUnlisted: true }];
}
