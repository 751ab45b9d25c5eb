import { readFile, stat } from "node:fs/promises";
import { basename } from "node:path";
import { AssayError } from "../core/errors";
import { decodeText, UnreadableFileError } from "../workspace/decode";

export const MAX_NAMED_FILE_BYTES = 256 * 1024 * 1024;

export function tooLarge(name: string): AssayError {
  return new AssayError("INVALID_ARGS", `${name} is larger than 256 MiB.`, "Split it.");
}

/** Reads a baseline or a SARIF file, which may lie outside the workspace and be far larger than source. */
export async function readNamedFile(absolutePath: string): Promise<string | undefined> {
  const name = basename(absolutePath);
  const stats = await stat(absolutePath).catch(() => undefined);
  if (!stats) return undefined;
  if (!stats.isFile()) throw new UnreadableFileError(name, "specialFile");
  if (stats.size > MAX_NAMED_FILE_BYTES) throw tooLarge(name);
  const bytes = await readFile(absolutePath).catch(() => Promise.reject(new UnreadableFileError(name, "unreadable")));
  return decodeText(name, bytes);
}
