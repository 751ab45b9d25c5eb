import { stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import { throwIfAborted } from "../../core/errors";
import { enclosingRoot } from "./discover";
import { Repository } from "./repository";

/** By a repository's root. The editor walks on every save, so git is asked again only when its index has changed. */
const known = new Map<string, { indexFile: string; stamp: string; paths: Set<string> }>();

/** What git tracks, for the length of one walk. Where git cannot tell, nothing is tracked. */
export class TrackedFiles {
  private readonly byFolder = new Map<string, Promise<Set<string> | undefined>>();

  constructor(private readonly signal: AbortSignal) {}

  /** Whether this is a tracked file, or a folder that holds one. */
  async includes(absolutePath: string): Promise<boolean> {
    return (await this.around(dirname(absolutePath)))?.has(absolutePath) ?? false;
  }

  private around(folder: string): Promise<Set<string> | undefined> {
    const paths = this.byFolder.get(folder) ?? this.read(folder);
    this.byFolder.set(folder, paths);
    return paths;
  }

  private async read(folder: string): Promise<Set<string> | undefined> {
    const root = enclosingRoot(folder);
    if (root !== folder) return root ? this.around(root) : undefined;
    return listTracked(root, this.signal).catch(() => void throwIfAborted(this.signal));
  }
}

async function listTracked(root: string, signal: AbortSignal): Promise<Set<string>> {
  const earlier = known.get(root);
  if (earlier && earlier.stamp === (await stampOf(earlier.indexFile))) return earlier.paths;

  const repository = await Repository.open(root, signal);
  const { indexFile } = repository;
  const stamp = await stampOf(indexFile);
  const paths = new Set([root]);
  for (const file of await repository.fields(["ls-files", "-z"])) {
    for (let path = join(root, file); !paths.has(path); path = dirname(path)) paths.add(path);
  }
  known.set(root, { indexFile, stamp, paths });
  return paths;
}

async function stampOf(indexFile: string): Promise<string> {
  const { mtimeMs, size } = await stat(indexFile);
  return `${mtimeMs} ${size}`;
}
