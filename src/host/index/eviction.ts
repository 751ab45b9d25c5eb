import { lstatSync, readdirSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { attempt } from "./sealedFolder";

const MAX_IDLE_MS = 30 * 24 * 60 * 60_000;
/** The root may be a link to a folder that holds other things too. */
const FOLDER_NAME = /^[0-9a-f]{32}$/;

/** `root` has a folder for each workspace and build. Those that were used last stay, as far as they fit. */
export function evict(root: string, maxBytes: number): void {
  const folders = childrenOf(root)
    .filter((path) => FOLDER_NAME.test(basename(path)))
    .map((path) => ({ path, usedAt: attempt(() => lstatSync(path).mtimeMs) ?? 0 }));
  let room = maxBytes;
  for (const { path, usedAt } of folders.sort((a, b) => b.usedAt - a.usedAt)) {
    const size = childrenOf(path).reduce((sum, file) => sum + (attempt(() => lstatSync(file).size) ?? 0), 0);
    if (size <= room && Date.now() - usedAt < MAX_IDLE_MS) room -= size;
    else attempt(() => rmSync(path, { recursive: true, force: true }));
  }
}

function childrenOf(folder: string): string[] {
  return (attempt(() => readdirSync(folder)) ?? []).map((name) => join(folder, name));
}
