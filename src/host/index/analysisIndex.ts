import { deserialize, serialize } from "node:v8";
import type { Memo } from "../../workspace/memo";
import { Entries, entryKey } from "./entries";
import { evict } from "./eviction";
import { Layers } from "./layers";
import { type IndexLocation, openFolder } from "./location";
import { attempt } from "./sealedFolder";

export interface IndexBounds {
  /** For the entries of one workspace. */
  workspaceBytes: number;
  /** For all that lies on disk. */
  totalBytes: number;
}

const MEBIBYTE = 1024 * 1024;
const BOUNDS: IndexBounds = { workspaceBytes: 192 * MEBIBYTE, totalBytes: 512 * MEBIBYTE };
/** A host that lives long looks at the other indexes again once it has written this share of the bound. */
const SHARE_BETWEEN_EVICTIONS = 1 / 64;

/**
 * What analysis has worked out, by the content that it came from. Anything may be missing from it, and nothing in it is
 * ever stale. Without a location it lives in memory alone. The disk is not touched before the first question.
 */
export class AnalysisIndex implements Memo {
  private opened?: { entries: Entries; layers: Layers; markAsUsed(): void };
  private isFresh = false;
  private bytesUntilEviction = 0;

  constructor(
    private readonly location?: IndexLocation,
    private readonly bounds = BOUNDS,
  ) {}

  get layers(): Pick<Layers, "list" | "add" | "drop"> {
    return this.open().layers;
  }

  get bytesInMemory(): number {
    return this.opened ? this.opened.entries.bytesInMemory + this.opened.layers.bytesInMemory : 0;
  }

  get<Value>(kind: string, key: string): Value | undefined {
    const bytes = this.open().entries.get(entryKey(kind, key));
    // A copy, because arrays in the value are views of it, and all that lies behind a view passes between threads.
    return bytes && attempt(() => deserialize(new Uint8Array(bytes)) as Value);
  }

  put(kind: string, key: string, value: unknown): void {
    this.open().entries.put(entryKey(kind, key), serialize(value));
  }

  /** Writes what is new. The next question looks for what other processes have written since. */
  save(): void {
    this.isFresh = false;
    if (!this.opened || !this.location) return;
    const written = this.opened.entries.save() + this.opened.layers.save();
    this.bytesUntilEviction -= written;
    if (this.bytesUntilEviction >= 0) return;
    evict(this.location.root, this.bounds.totalBytes);
    this.bytesUntilEviction = this.bounds.totalBytes * SHARE_BETWEEN_EVICTIONS;
  }

  private open(): { entries: Entries; layers: Layers } {
    if (!this.opened) {
      const folder = this.location && openFolder(this.location);
      const entries = new Entries(folder, this.bounds.workspaceBytes);
      this.opened = { entries, layers: new Layers(folder), markAsUsed: () => folder?.markAsUsed() };
    }
    if (!this.isFresh) {
      this.opened.entries.refresh();
      this.opened.markAsUsed();
      this.isFresh = true;
    }
    return this.opened;
  }
}
