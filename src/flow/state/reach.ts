import type { HeapObject } from "./heap";

const BITS = 2048;

/** The frozen objects that a run and its callees have read, as a Bloom filter: it may have more, and never fewer. */
export class Reach {
  private readonly words = new Int32Array(BITS / 32);

  add(bit: number): void {
    this.words[bit >> 5] = (this.words[bit >> 5] ?? 0) | (1 << bit);
  }

  mayHave({ frozen }: HeapObject): boolean {
    return frozen !== undefined && ((this.words[frozen.bit >> 5] ?? 0) & (1 << frozen.bit)) !== 0;
  }

  addAll({ words }: Reach): void {
    for (let at = 0; at < words.length; at += 1) this.words[at] = (this.words[at] ?? 0) | (words[at] ?? 0);
  }

  equals({ words }: Reach): boolean {
    return this.words.every((word, at) => word === words[at]);
  }
}

/** FNV-1a. */
export function bitOf(name: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < name.length; at += 1) hash = Math.imul(hash ^ name.charCodeAt(at), 0x01000193);
  return (hash ^ (hash >>> 16)) & (BITS - 1);
}
