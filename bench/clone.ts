import { execFileSync, spawnSync } from "node:child_process";
import { resolve } from "node:path";
import { readSources } from "../src/workspace/walk";
import { Workspace } from "../src/workspace/workspace";

/** Makes a clone that may be edited, and gives the files that a scan of it reads. */
export async function cloneForEditing(checkout: string, root: string) {
  execFileSync("git", ["clone", "--quiet", "--shared", "--no-checkout", resolve(checkout), root]);
  execFileSync("git", ["-C", root, "read-tree", "HEAD"]);
  // It goes on past a file whose content a partial checkout lacks.
  spawnSync("git", ["-C", root, "checkout-index", "--all", "--index"]);
  const workspace = await Workspace.open({ folders: [{ absolutePath: root }] });
  const { documents } = await readSources(workspace, await workspace.resolve("."), new AbortController().signal);
  return documents;
}
