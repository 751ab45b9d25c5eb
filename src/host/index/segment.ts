// A segment is one file with the entries that a run added: the length of its directory, the directory, and then blocks of
// entries. Each is sealed apart, so that a run reads only the blocks that it needs.
import { newName, SEAL_BYTES, type SealedFolder } from "./sealedFolder";

export const SEGMENT_PREFIX = "entries-";

export type SegmentEntry = [key: string, bytes: Uint8Array];

/** For each block, its entries. */
type Directory = { keys: string[]; sizes: number[] }[];

interface Block {
  label: string;
  start: number;
  size: number;
  plain?: Buffer | "damaged";
}

const LENGTH_BYTES = 4;
const BLOCK_BYTES = 128 * 1024;

export class Segment {
  /** Of its entries, in bytes. */
  readonly size: number = 0;
  /** How much of that is in memory. */
  loadedSize = 0;
  private readonly places = new Map<string, { block: Block; start: number; end: number }>();

  private constructor(
    private readonly folder: SealedFolder,
    readonly name: string,
    directory: Directory,
    blocksStart: number,
  ) {
    for (const [position, { keys, sizes }] of directory.entries()) {
      const block = { label: `${name} ${position}`, start: blocksStart + this.size + position * SEAL_BYTES, size: 0 };
      keys.forEach((key, at) =>
        this.places.set(key, { block, start: block.size, end: (block.size += sizes[at] ?? 0) }),
      );
      this.size += block.size;
    }
  }

  static open(folder: SealedFolder, name: string): Segment | undefined {
    const length = folder.read(name, 0, LENGTH_BYTES)?.readUInt32LE() ?? 0;
    const directory = folder.unseal(name, folder.read(name, LENGTH_BYTES, length));
    return directory && new Segment(folder, name, JSON.parse(directory.toString()) as Directory, LENGTH_BYTES + length);
  }

  /** Entries that stand together are read together. */
  static write(folder: SealedFolder, entries: readonly SegmentEntry[]): Segment | undefined {
    const name = newName(SEGMENT_PREFIX);
    const blocks = inBlocks(entries);
    const directory = blocks.map((block) => ({
      keys: block.map(([key]) => key),
      sizes: block.map(([, bytes]) => bytes.length),
    }));
    const sealedDirectory = folder.seal(name, Buffer.from(JSON.stringify(directory)));
    const length = Buffer.alloc(LENGTH_BYTES);
    length.writeUInt32LE(sealedDirectory.length);
    const sealedBlocks = blocks.map((block, position) =>
      folder.seal(`${name} ${position}`, Buffer.concat(block.map(([, bytes]) => bytes))),
    );
    return folder.write(name, [length, sealedDirectory, ...sealedBlocks])
      ? new Segment(folder, name, directory, LENGTH_BYTES + sealedDirectory.length)
      : undefined;
  }

  keys(): Iterable<string> {
    return this.places.keys();
  }

  get(key: string): Uint8Array | undefined {
    const place = this.places.get(key);
    if (!place) return undefined;
    const plain = (place.block.plain ??= this.load(place.block) ?? "damaged");
    return plain === "damaged" ? undefined : plain.subarray(place.start, place.end);
  }

  private load({ label, start, size }: Block): Buffer | undefined {
    this.loadedSize += size;
    return this.folder.unseal(label, this.folder.read(this.name, start, size + SEAL_BYTES));
  }
}

function inBlocks(entries: readonly SegmentEntry[]): SegmentEntry[][] {
  const blocks: SegmentEntry[][] = [];
  let room = 0;
  for (const entry of entries) {
    if (blocks.length === 0 || entry[1].length > room) {
      blocks.push([]);
      room = BLOCK_BYTES;
    }
    blocks.at(-1)?.push(entry);
    room -= entry[1].length;
  }
  return blocks;
}
