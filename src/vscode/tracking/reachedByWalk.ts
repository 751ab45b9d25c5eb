import { dirname, join, relative, sep } from "node:path";
import { IgnoreRules } from "../../workspace/ignoreRules";
import { followLinks } from "../../workspace/realPath";
import { reasonToSkipFolder } from "../../workspace/skippedFolders";
import type { Workspace } from "../../workspace/workspace";

const GIT_TIMEOUT_MS = 10_000;

/** Whether a walk of its workspace folder would come to this path. Opening a dependency is not asking about it. */
export async function isReachedByWalk(workspace: Workspace, absolutePath: string): Promise<boolean> {
  const file = workspace.place(await followLinks(absolutePath));
  const root = file && (await workspace.find(file.folder.absolutePath));
  if (!file || !root || file.absolutePath === root.absolutePath) return false;
  let folder = root.absolutePath;
  let rules = await IgnoreRules.above(root, workspace.exclude, AbortSignal.timeout(GIT_TIMEOUT_MS));
  rules = await rules.enter(folder);
  for (const name of relative(folder, dirname(file.absolutePath)).split(sep).filter(Boolean)) {
    folder = join(folder, name);
    if (name === ".git" || reasonToSkipFolder(folder, root) || (await rules.ignores(folder, "folder"))) return false;
    rules = await rules.enter(folder);
  }
  return !(await rules.ignores(file.absolutePath, "file"));
}
