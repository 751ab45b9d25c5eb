import { throwIfAborted } from "../../core/errors";
import { findRepositoryRoots } from "../../workspace/git/discover";
import { Repository } from "../../workspace/git/repository";
import type { Workspace } from "../../workspace/workspace";

/** Whether a repository of the workspace has a commit by this name. Without a working git, none has. */
export async function isRevision(name: string, workspace: Workspace, signal: AbortSignal): Promise<boolean> {
  const folders = await Promise.all(workspace.folders.map(({ absolutePath }) => workspace.find(absolutePath)));
  for (const root of await findRepositoryRoots(folders.filter((folder) => folder !== undefined))) {
    const commit = await Repository.open(root, signal)
      .then((repository) => repository.lineOrNothing(["rev-parse", "--verify", "--quiet", `${name}^{commit}`]))
      .catch(() => throwIfAborted(signal));
    if (commit) return true;
  }
  return false;
}
