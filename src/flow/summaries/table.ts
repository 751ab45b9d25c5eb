// The one cache of the analysis: for each function and kind of arguments, what the call does.
import stronglyConnectedComponents from "@rtsao/scc";
import { Footprint } from "../state/footprint";
import type { Limits } from "../limits";
import { Reach } from "../state/reach";
import { commonTo, NO_EFFECT, claimsOf, type Summary } from "./summary";

export class Pair {
  /** Until it is final, the best that is known so far. */
  summary = NO_EFFECT;
  footprint = new Footprint();
  /** Its summary was still changing after the last round. */
  isUnsettled = false;
  /** Absent once it is final. */
  pending: Pending | undefined;

  constructor(pending: Pending) {
    this.pending = pending;
  }
}

export type Summarize = () => { summary: Summary; footprint: Footprint; steps: number };

interface Pending {
  readonly summarize: Summarize;
  /** Its place among the pending pairs. */
  readonly position: number;
  /** The earliest of those that it depends on. */
  earliest: number;
  /** Those that have used its summary as it is now. */
  readers: Set<Pair>;
  /** It has not been worked out, or a summary that it used has changed since. */
  isStale: boolean;
  rounds: number;
  /** What those have taken. */
  steps: number;
  /** All that its summaries have said to a reader so far. */
  told?: Set<string>;
}

/**
 * A summary is worked out when it is first asked for. Pairs that depend on each other are found as Tarjan finds strong
 * components, and are worked out again until none of them changes. Only then does a caller outside see any of them.
 */
export class SummaryTable {
  private readonly pairs = new Map<string, Pair>();
  private readonly pending: Pair[] = [];
  private readonly working: Pair[] = [];

  constructor(private readonly limits: Limits) {}

  /** `summarize` must depend on nothing but the key. */
  pairFor(key: string, summarize: Summarize): Pair {
    const pair = this.pairs.get(key) ?? this.add(key, summarize);
    const reader = this.working.at(-1);
    if (pair.pending && reader?.pending) {
      pair.pending.readers.add(reader);
      reader.pending.earliest = Math.min(reader.pending.earliest, pair.pending.earliest);
    }
    return pair;
  }

  private add(key: string, summarize: Summarize): Pair {
    const position = this.pending.length;
    // Queued for the outermost pair, which has the whole stack to work it out in.
    const isQueued = this.working.length >= this.limits.pendingSummaries;
    const earliest = isQueued ? 0 : position;
    const pair = new Pair({ summarize, position, earliest, readers: new Set(), isStale: true, rounds: 0, steps: 0 });
    this.pairs.set(key, pair);
    this.pending.push(pair);
    if (!isQueued) this.settle(pair);
    return pair;
  }

  /** Works out the pair and all that is pending after it, unless they turn out to depend on an earlier one. */
  private settle(head: Pair): void {
    const { pending } = head;
    if (!pending) return;
    for (let isChanging = true; isChanging;) {
      isChanging = false;
      for (let position = this.pending.length - 1; position >= pending.position; position -= 1) {
        const member = this.pending[position];
        if (!member?.pending?.isStale) continue;
        isChanging = true;
        this.workOut(member, member.pending);
        pending.earliest = Math.min(pending.earliest, member.pending.earliest);
        if (pending.earliest < pending.position) return;
      }
    }
    const members = this.pending.splice(pending.position);
    for (const member of members) member.pending = undefined;
    if (members.length > 1) shareWithinCycles(members);
  }

  private workOut(pair: Pair, pending: Pending): void {
    pending.isStale = false;
    if (pending.steps > this.limits.repeatSteps) {
      pair.isUnsettled = true;
      return;
    }
    this.working.push(pair);
    try {
      const { steps, ...result } = pending.summarize();
      Object.assign(pair, result);
      pending.steps += steps;
    } finally {
      this.working.pop();
    }
    if (pending.readers.size === 0) return;
    const { size } = (pending.told ??= new Set(claimsOf(NO_EFFECT)));
    for (const claim of claimsOf(pair.summary)) pending.told.add(claim);
    if (pending.told.size === size) return;
    pair.isUnsettled = ++pending.rounds >= this.limits.rounds;
    if (pending.rounds > this.limits.rounds) return;
    for (const reader of pending.readers) if (reader.pending) reader.pending.isStale = true;
    pending.readers = new Set();
  }
}

/** What does not depend on the arguments is not sent round a cycle by working each member out again. */
function shareWithinCycles(members: readonly Pair[]): void {
  const all = new Set(members);
  const graph = new Map(
    members.map((pair) => [pair, new Set([...pair.footprint.callees].filter((callee) => all.has(callee)))]),
  );
  for (const cycle of stronglyConnectedComponents(graph)) {
    const used = new Set([...cycle].flatMap((pair) => [pair, ...(graph.get(pair) ?? [])]));
    const reach = new Reach();
    for (const { footprint } of used) reach.addAll(footprint.reach);
    const common = commonTo([...used].map(({ summary }) => summary));
    for (const pair of cycle) {
      pair.footprint.reach.addAll(reach);
      pair.summary = { ...pair.summary, ...common };
    }
  }
}
