// Where a workspace's index lies, and the key that seals it.
import { createHmac, randomBytes } from "node:crypto";
import { lstatSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Storage } from "../../core/storage";
import { followLinks } from "../../workspace/realPath";
import type { Workspace } from "../../workspace/workspace";
import { builtFile } from "../workers/assets";
import { attempt, newName, SealedFolder } from "./sealedFolder";

export interface IndexLocation {
  /** Holds the indexes of all workspaces. */
  root: string;
  stateFolder: string;
  workspaceFolders: string[];
}

const KEY_FILE = "index.key";
const KEY_BYTES = 32;
const OPEN_TO_OTHERS = 0o077;

/** Nothing when caching is off, or when the workspace's own files could supply entries or their key. */
export async function locateIndex(storage: Storage, workspace: Workspace): Promise<IndexLocation | undefined> {
  if (!storage.cacheFolder || workspace.folders.length === 0) return undefined;
  const [root, stateFolder] = await Promise.all([
    followLinks(join(storage.cacheFolder, "index")),
    followLinks(storage.stateFolder),
  ]);
  if (workspace.place(root) || workspace.place(stateFolder)) return undefined;
  return { root, stateFolder, workspaceFolders: workspace.folders.map(({ absolutePath }) => absolutePath) };
}

let knownBuild: string | undefined;

/** Each build and workspace has a folder and a key of its own, so entries hold nowhere else. */
export function openFolder({ root, stateFolder, workspaceFolders }: IndexLocation): SealedFolder | undefined {
  return attempt(() => {
    // Kept, because an update on disk does not change the code that is running.
    const build = (knownBuild ??= readFileSync(builtFile("build.txt"), "utf8"));
    const userKey = attempt(() => readKey(stateFolder)) ?? makeKey(stateFolder);
    const derive = (purpose: string) =>
      createHmac("sha256", userKey)
        .update(JSON.stringify([purpose, build, workspaceFolders]))
        .digest();
    return new SealedFolder(join(root, derive("name").toString("hex", 0, 16)), derive("key"));
  });
}

/** One that others can read or may have written, as a checkout would leave it, is no key. */
function readKey(stateFolder: string): Buffer | undefined {
  const path = join(stateFolder, KEY_FILE);
  const stats = lstatSync(path);
  const isPrivate = !process.getuid || (stats.uid === process.getuid() && (stats.mode & OPEN_TO_OTHERS) === 0);
  return stats.isFile() && stats.size === KEY_BYTES && isPrivate ? readFileSync(path) : undefined;
}

function makeKey(stateFolder: string): Buffer {
  const key = randomBytes(KEY_BYTES);
  const unfinished = join(stateFolder, newName(`${KEY_FILE}-`));
  mkdirSync(stateFolder, { recursive: true, mode: 0o700 });
  try {
    writeFileSync(unfinished, key, { mode: 0o600, flag: "wx" });
    renameSync(unfinished, join(stateFolder, KEY_FILE));
  } finally {
    rmSync(unfinished, { force: true });
  }
  return key;
}
