// The editor analyses on every save, and looks through the other files each time. One is read again only when it changed.
import { readFileSync, type Stats, statSync } from "node:fs";
import type { Document } from "../core/document";
import { decodeText, MAX_FILE_BYTES, toDocument, UnreadableFileError } from "./decode";

const MAX_KEPT_CHARACTERS = 50_000_000;
/** A file system's clock may be this coarse, so a younger file can change again and keep its times. */
const SETTLED_MS = 2_000;

/** By absolute path. */
const kept = new Map<string, { stamp?: string; document: Document }>();
let keptCharacters = 0;

/**
 * A file that has not changed gives the very same document. It is read at once, because the round trips of asynchronous
 * calls cost several times as much as the reading.
 */
export function readDocument(path: string, absolutePath: string): Document {
  const stats = orUnreadable(path, () => statSync(absolutePath));
  // Reading a FIFO or a device would never end.
  if (!stats.isFile()) throw new UnreadableFileError(path, "specialFile");
  if (stats.size > MAX_FILE_BYTES) throw new UnreadableFileError(path, "tooLarge");
  const stamp = stampOf(stats);
  const known = kept.get(absolutePath);
  if (stamp && known?.stamp === stamp && known.document.path === path) return known.document;

  const document = toDocument(
    path,
    decodeText(
      path,
      orUnreadable(path, () => readFileSync(absolutePath)),
    ),
  );
  keptCharacters += document.text.length - (known?.document.text.length ?? 0);
  if (keptCharacters > MAX_KEPT_CHARACTERS) {
    kept.clear();
    keptCharacters = document.text.length;
  }
  kept.set(absolutePath, { stamp, document });
  return document;
}

function stampOf({ size, mtimeMs, ctimeMs, ino }: Stats): string | undefined {
  return Date.now() - Math.max(mtimeMs, ctimeMs) > SETTLED_MS ? `${size} ${mtimeMs} ${ctimeMs} ${ino}` : undefined;
}

function orUnreadable<Result>(path: string, action: () => Result): Result {
  try {
    return action();
  } catch {
    throw new UnreadableFileError(path, "unreadable");
  }
}
