import { createReadStream } from "node:fs";
import { text } from "node:stream/consumers";
import { Document } from "../core/document";
import type { Workspace } from "./workspace";

const BEGINNING_BYTES = 16 * 1024;

/** The first lines of files that are too large to read whole, for those that are on the disk. */
export async function beginningsOf(paths: readonly string[], workspace: Workspace): Promise<Document[]> {
  const beginnings: Document[] = [];
  for (const path of paths) {
    const file = await workspace.find(workspace.absolutePathOf(path) ?? "");
    if (file?.kind !== "file") continue;
    const start = await text(createReadStream(file.absolutePath, { end: BEGINNING_BYTES - 1 })).catch(() => "");
    beginnings.push(new Document(path, start));
  }
  return beginnings;
}
