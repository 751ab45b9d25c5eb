import { createHash } from "node:crypto";
import { newName, type SealedFolder } from "./sealedFolder";

/** Bytes that their maker alone understands. They are shared, and must not be changed. */
export interface Layer {
  id: string;
  bytes: Uint8Array;
}

export const MAX_LAYERS = 8;

/** Short stacks of layers by name. On disk, each layer is a file. */
export class Layers {
  private readonly inMemory = new Map<string, Uint8Array>();
  private readonly unsaved = new Set<string>();
  /** Their files are removed at the next save, once what replaces them is written. */
  private readonly dropped = new Set<string>();

  constructor(private readonly folder: SealedFolder | undefined) {}

  get bytesInMemory(): number {
    return [...this.inMemory.values()].reduce((sum, { length }) => sum + length, 0);
  }

  /** Newest first. */
  list(name: string): Layer[] {
    return this.idsUnder(name).flatMap((id) => {
      const bytes = this.inMemory.get(id) ?? this.folder?.unseal(id, this.folder.read(id));
      if (bytes) this.inMemory.set(id, bytes);
      else this.drop(id);
      return bytes ? { id, bytes } : [];
    });
  }

  /** Beyond `MAX_LAYERS`, the oldest goes. */
  add(name: string, bytes: Uint8Array): void {
    for (const id of this.idsUnder(name).slice(MAX_LAYERS - 1)) this.drop(id);
    const id = newName(prefixOf(name));
    this.inMemory.set(id, bytes);
    this.unsaved.add(id);
  }

  drop(id: string): void {
    this.inMemory.delete(id);
    if (!this.unsaved.delete(id) && this.folder) this.dropped.add(id);
  }

  /** Gives the number of bytes that it wrote. */
  save(): number {
    const { folder } = this;
    let written = 0;
    for (const [id, bytes] of this.inMemory) {
      if (!this.unsaved.has(id) || !folder?.write(id, [folder.seal(id, bytes)])) continue;
      this.unsaved.delete(id);
      written += bytes.length;
    }
    for (const id of this.dropped) folder?.remove(id);
    this.dropped.clear();
    return written;
  }

  private idsUnder(name: string): string[] {
    const prefix = prefixOf(name);
    const ids = [...this.unsaved, ...(this.folder?.list(prefix) ?? [])];
    return ids
      .filter((id) => id.startsWith(prefix) && !this.dropped.has(id))
      .sort()
      .reverse();
  }
}

function prefixOf(name: string): string {
  return `layer-${createHash("sha256").update(name).digest("hex").slice(0, 16)}-`;
}
