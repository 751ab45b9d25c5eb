import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Comparison, emptyTree, findCommit } from "./comparison";
import { enclosingRoot } from "./discover";
import { MODES } from "./objects";
import type { Repository } from "./repository";
import { RecordedFiles } from "./snapshot";

/** A submodule that is checked out, with the commits that the repository around it records on each side. */
export interface Submodule {
  root: string;
  baseCommit?: string;
  /** Absent when the head is the disk. */
  headCommit?: string;
}

export async function submodulesOf(base: RecordedFiles, head: Comparison["head"]): Promise<Submodule[]> {
  const { repository } = base;
  if (!existsSync(join(repository.root, ".gitmodules"))) return [];
  const [before, after] = await Promise.all([
    base.list(),
    new RecordedFiles(repository, head === "disk" ? "index" : head).list(),
  ]);
  return [...after].flatMap(([path, { mode, id }]) => {
    const [root, old] = [join(repository.root, path), before.get(path)];
    if (mode !== MODES.submodule || enclosingRoot(root) !== root) return [];
    return {
      root,
      baseCommit: old?.mode === MODES.submodule ? old.id : undefined,
      headCommit: head === "disk" ? undefined : id,
    };
  });
}

/** Nothing, when the checkout lacks one of the commits. */
export async function comparisonOf(
  repository: Repository,
  { baseCommit, headCommit }: Submodule,
): Promise<Comparison | undefined> {
  for (const commit of [baseCommit, headCommit])
    if (commit && !(await findCommit(repository, commit))) return undefined;
  return {
    base: { tree: baseCommit ?? (await emptyTree(repository)) },
    head: headCommit ? { tree: headCommit } : "disk",
  };
}
