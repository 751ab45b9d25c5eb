// What each start found, with all that it read. A later analysis takes over every result whose readings still hold.
import { type Digests, namesReadWith } from "../world/digests";
import type { Footprint } from "../state/footprint";
import type { HeapObject } from "../state/heap";
import { resultOf, type StartResult } from "../observations/results";

/** Plain data. Its runs, which are the starts and the summaries that they used, form a graph. */
export interface FlowRecord {
  /** A digest of what every run depends on. */
  context: string;
  names: string[];
  /** Of what each name stood for. Empty for the name of a function. */
  digests: string[];
  /** For each run, the names that it read, the functions that it entered, and the runs that it used. */
  reads: Lists;
  entered: Lists;
  callees: Lists;
  /** By the start's key. */
  starts: Map<string, number>;
  /** By run, for the starts that found anything. */
  results: Map<number, StartResult>;
}

/** List `n` is the items from `ends[n - 1]` up to `ends[n]`. */
interface Lists<Numbers = Uint32Array> {
  items: Numbers;
  ends: Numbers;
}

const NOTHING = resultOf([]);

export class RecordWriter {
  private readonly names = new Map<string, number>();
  private readonly digests: string[] = [];
  private readonly readWith = new Map<HeapObject, number[]>();
  private readonly runs = new Map<Footprint, number>();
  private readonly starts: FlowRecord["starts"] = new Map();
  private readonly results: FlowRecord["results"] = new Map();

  constructor(
    private readonly context: string,
    private readonly world: Digests,
  ) {}

  add(key: string, footprint: Footprint, result: StartResult): void {
    const run = this.numberOf(footprint);
    this.starts.set(key, run);
    if (Object.values(result).some((found: unknown[]) => found.length > 0)) this.results.set(run, result);
  }

  finish(): FlowRecord | undefined {
    const [reads, entered, callees] = [newLists(), newLists(), newLists()];
    for (const [footprint] of this.runs) {
      const objects = footprint.objects.flatMap((object) => this.namesReadWith(object));
      addList(reads, [...objects, ...footprint.names.map((name) => this.nameOfReading(name))]);
      addList(
        entered,
        enteredIn(footprint).map((name) => this.nameOf(name, "")),
      );
      addList(
        callees,
        Array.from(footprint.callees, (callee) => this.numberOf(callee.footprint)),
      );
    }
    const { context, digests, starts, results } = this;
    const lists = { reads: packed(reads), entered: packed(entered), callees: packed(callees) };
    return starts.size > 0 ? { context, names: [...this.names.keys()], digests, ...lists, starts, results } : undefined;
  }

  private numberOf(footprint: Footprint): number {
    if (!this.runs.has(footprint)) this.runs.set(footprint, this.runs.size);
    return this.runs.get(footprint) ?? 0;
  }

  private namesReadWith(object: HeapObject): number[] {
    let names = this.readWith.get(object);
    if (!names) this.readWith.set(object, (names = namesReadWith(object).map((name) => this.nameOfReading(name))));
    return names;
  }

  private nameOfReading(name: string): number {
    return this.names.get(name) ?? this.nameOf(name, this.world.of(name));
  }

  private nameOf(name: string, digest: string): number {
    if (!this.names.has(name)) this.names.set(name, this.digests.push(digest) - 1);
    return this.names.get(name) ?? 0;
  }
}

/** The functions that would be started on their own if no run entered them. */
export function enteredIn({ entered }: Footprint): string[] {
  return entered.flatMap(({ closure, frozen }) => (frozen && !closure?.isExported ? frozen.name : []));
}

export class RecordReader {
  /** How many of its results are not known to be stale or superseded. */
  worth: number;
  private knownStale: Uint8Array | undefined;
  private readonly visited = new Set<number>();

  constructor(
    private readonly record: FlowRecord,
    private readonly world: Digests,
  ) {
    this.worth = record.starts.size;
  }

  /** For a start whose result comes from elsewhere. */
  passOver(key: string): void {
    if (this.record.starts.has(key)) this.worth -= 1;
  }

  /** Adds the functions that the start entered to `entered`. */
  resultOf(key: string, entered: Set<string>): StartResult | undefined {
    const { starts, results, callees, names } = this.record;
    const start = starts.get(key);
    if (start === undefined || (this.knownStale ??= this.staleRuns())[start]) return undefined;
    const waiting = [start];
    for (let run = waiting.pop(); run !== undefined; run = waiting.pop()) {
      if (this.visited.has(run)) continue;
      this.visited.add(run);
      for (const name of listAt(this.record.entered, run)) entered.add(names[name] ?? "");
      for (const callee of listAt(callees, run)) waiting.push(callee);
    }
    return results.get(start) ?? NOTHING;
  }

  /** Those that read something which has changed, and all that used them. */
  private staleRuns(): Uint8Array {
    const { names, digests, reads, callees } = this.record;
    const hasChanged = names.map((name, at) => digests[at] !== "" && digests[at] !== this.world.of(name));
    const isStale = new Uint8Array(reads.ends.length);
    const callers = Array.from(isStale, (): number[] => []);
    const waiting: number[] = [];
    for (const run of isStale.keys()) {
      for (const callee of listAt(callees, run)) callers[callee]?.push(run);
      if (listAt(reads, run).some((name) => hasChanged[name])) waiting.push(run);
    }
    for (let run = waiting.pop(); run !== undefined; run = waiting.pop()) {
      if (!isStale[run]) for (const caller of callers[run] ?? []) waiting.push(caller);
      isStale[run] = 1;
    }
    return isStale;
  }
}

function newLists(): Lists<number[]> {
  return { items: [], ends: [] };
}

function addList({ items, ends }: Lists<number[]>, list: number[]): void {
  for (const item of new Set(list)) items.push(item);
  ends.push(items.length);
}

function packed({ items, ends }: Lists<number[]>): Lists {
  return { items: Uint32Array.from(items), ends: Uint32Array.from(ends) };
}

function listAt({ items, ends }: Lists, position: number): Uint32Array {
  return items.subarray(ends[position - 1] ?? 0, ends[position]);
}
