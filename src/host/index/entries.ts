import { compareText } from "../../core/text";
import type { SealedFolder } from "./sealedFolder";
import { type SegmentEntry, Segment, SEGMENT_PREFIX } from "./segment";

export const MAX_SEGMENTS = 12;
/** The share of the bound that is kept once it is reached, so that the next run does not reach it again. */
const SHARE_TO_KEEP = 0.75;
/** Roughly what an entry takes in a directory. */
const KEY_BYTES = 64;

/** Bytes by key: in memory until they are saved, and then in segments. A later entry hides an earlier one with its key. */
export class Entries {
  private readonly unsaved = new Map<string, Uint8Array>();
  private unsavedSize = 0;
  /** Newest first. */
  private segments: Segment[] = [];
  /** Since the last save. */
  private readonly used = new Set<string>();

  constructor(
    private readonly folder: SealedFolder | undefined,
    private readonly maxBytes: number,
  ) {}

  get bytesInMemory(): number {
    return this.segments.reduce((sum, { loadedSize }) => sum + loadedSize, this.unsavedSize);
  }

  /** Takes in what other processes have written and removed. */
  refresh(): void {
    const { folder } = this;
    if (!folder) return;
    const known = new Map(this.segments.map((segment) => [segment.name, segment]));
    this.segments = folder.list(SEGMENT_PREFIX).flatMap((name) => {
      const segment = known.get(name) ?? Segment.open(folder, name);
      if (!segment) folder.remove(name);
      return segment ?? [];
    });
  }

  get(key: string): Uint8Array | undefined {
    const bytes = this.unsaved.get(key) ?? firstIn(this.segments, key);
    if (bytes && this.folder) this.used.add(key);
    return bytes;
  }

  put(key: string, bytes: Uint8Array): void {
    this.unsavedSize += bytes.length - (this.unsaved.get(key)?.length ?? 0);
    this.unsaved.set(key, bytes);
  }

  /** Gives the number of bytes that it wrote. */
  save(): number {
    const merged = this.segmentsToMerge();
    const used = [...this.used];
    this.used.clear();
    if (!this.folder || this.unsaved.size === 0) return 0;
    const older = merged.length > 0 ? [...used, ...merged.flatMap((segment) => [...segment.keys()])] : [];
    const segment = Segment.write(this.folder, this.fitting(new Set([...this.unsaved.keys(), ...older]), merged));
    if (!segment) return 0;
    for (const { name } of merged) this.folder.remove(name);
    this.segments = [segment, ...this.segments.filter((each) => !merged.includes(each))];
    this.unsaved.clear();
    this.unsavedSize = 0;
    return segment.size;
  }

  /** The largest is written again only when the others have grown to half its size, so that a save stays cheap. */
  private segmentsToMerge(): Segment[] {
    const { segments } = this;
    const total = segments.reduce((sum, { size }) => sum + size, this.unsavedSize);
    if (total > this.maxBytes) return segments;
    if (segments.length < MAX_SEGMENTS) return [];
    const largest = segments.reduce((one, other) => (other.size > one.size ? other : one));
    return total - largest.size < largest.size / 2 ? segments.filter((each) => each !== largest) : segments;
  }

  /** The first of the keys that fit, with those of one kind together. */
  private fitting(keys: Iterable<string>, merged: readonly Segment[]): SegmentEntry[] {
    const entries: SegmentEntry[] = [];
    let room = this.maxBytes * SHARE_TO_KEEP;
    for (const key of keys) {
      const bytes = this.unsaved.get(key) ?? firstIn(merged, key);
      if (!bytes || bytes.length + KEY_BYTES > room) continue;
      room -= bytes.length + KEY_BYTES;
      entries.push([key, bytes]);
    }
    return entries.sort(([one], [other]) => compareText(kindOf(one), kindOf(other)));
  }
}

export function entryKey(kind: string, key: string): string {
  return `${kind} ${key}`;
}

function kindOf(key: string): string {
  return key.slice(0, key.indexOf(" "));
}

function firstIn(segments: readonly Segment[], key: string): Uint8Array | undefined {
  for (const segment of segments) {
    const bytes = segment.get(key);
    if (bytes) return bytes;
  }
  return undefined;
}
