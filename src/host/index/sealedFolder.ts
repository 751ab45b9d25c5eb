import { createCipheriv, createDecipheriv, randomBytes } from "node:crypto";
import * as fs from "node:fs";
import { join } from "node:path";

const CIPHER = "aes-256-gcm";
const NONCE_BYTES = 12;
const TAG_BYTES = 16;
export const SEAL_BYTES = NONCE_BYTES + TAG_BYTES;

const UNFINISHED = ".unfinished";
let latestTime = 0;

/**
 * Files that are written once, and that only the holder of the key can read or forge. Nothing here throws: what cannot
 * be read is not there, and what cannot be written is lost.
 */
export class SealedFolder {
  constructor(
    readonly path: string,
    private readonly key: Buffer,
  ) {}

  /** Newest first. */
  list(prefix: string): string[] {
    const names = attempt(() => fs.readdirSync(this.path)) ?? [];
    return names
      .filter((name) => name.startsWith(prefix) && !name.endsWith(UNFINISHED))
      .sort()
      .reverse();
  }

  /** Other processes see all of the file or none of it. Says whether it was written. */
  write(name: string, pieces: readonly Uint8Array[]): boolean {
    const path = join(this.path, name);
    const isWritten = attempt(() => {
      fs.mkdirSync(this.path, { recursive: true, mode: 0o700 });
      fs.writeFileSync(path + UNFINISHED, Buffer.concat(pieces), { mode: 0o600, flag: "wx" });
      fs.renameSync(path + UNFINISHED, path);
      return true;
    });
    if (!isWritten) this.remove(name + UNFINISHED);
    return isWritten ?? false;
  }

  /** Without a length, to the file's end. */
  read(name: string, start = 0, length?: number): Buffer | undefined {
    return attempt(() => {
      // Opening a FIFO would otherwise never end.
      const file = fs.openSync(join(this.path, name), fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
      try {
        const available = fs.fstatSync(file).size - start;
        if ((length ?? 0) > available) return undefined;
        const bytes = Buffer.allocUnsafe(length ?? available);
        return fs.readSync(file, bytes, 0, bytes.length, start) === bytes.length ? bytes : undefined;
      } finally {
        fs.closeSync(file);
      }
    });
  }

  remove(name: string): void {
    attempt(() => fs.rmSync(join(this.path, name), { recursive: true, force: true }));
  }

  markAsUsed(): void {
    attempt(() => fs.utimesSync(this.path, new Date(), new Date()));
  }

  /** It opens only under the same `label`, so that one piece cannot stand in for another. */
  seal(label: string, plain: Uint8Array): Buffer {
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv(CIPHER, this.key, nonce).setAAD(Buffer.from(label));
    return Buffer.concat([nonce, cipher.update(plain), cipher.final(), cipher.getAuthTag()]);
  }

  unseal(label: string, sealed: Buffer | undefined): Buffer | undefined {
    if (!sealed || sealed.length < SEAL_BYTES) return undefined;
    return attempt(() => {
      const decipher = createDecipheriv(CIPHER, this.key, sealed.subarray(0, NONCE_BYTES));
      decipher.setAAD(Buffer.from(label)).setAuthTag(sealed.subarray(-TAG_BYTES));
      const plain = decipher.update(sealed.subarray(NONCE_BYTES, -TAG_BYTES));
      decipher.final();
      return plain;
    });
  }
}

/** Names sort by when they were made, and no two processes make the same. */
export function newName(prefix: string): string {
  latestTime = Math.max(Date.now(), latestTime + 1);
  return `${prefix}${latestTime.toString(16).padStart(12, "0")}-${randomBytes(6).toString("hex")}`;
}

/** For what may fail at no cost but time. */
export function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
