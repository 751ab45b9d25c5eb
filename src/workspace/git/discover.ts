import { existsSync, statSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pathInside } from "../realPath";
import { reasonToSkipFolder } from "../skippedFolders";
import type { Entry } from "../workspace";

const MAX_DEPTH = 3;

/** The roots of the repositories that hold the entries, and of the separate ones that lie a little below them. */
export async function findRepositoryRoots(entries: readonly Entry[]): Promise<string[]> {
  const roots = new Set<string>();
  for (const { absolutePath, kind, folder } of entries) {
    const enclosing = enclosingRoot(absolutePath);
    if (enclosing) roots.add(enclosing);
    if (kind === "file") continue;
    for (const root of await rootsBelow(absolutePath, folder, enclosing !== undefined, MAX_DEPTH)) roots.add(root);
  }
  return [...roots].sort();
}

/** Where a folder lies in the repository around it, if there is one. */
export function pathInRepository(folder: string): string | undefined {
  const root = enclosingRoot(folder);
  return root && pathInside(root, folder);
}

export function enclosingRoot(path: string): string | undefined {
  if (existsSync(join(path, ".git", "HEAD")) || isLinkedCheckout(path)) return path;
  return dirname(path) === path ? undefined : enclosingRoot(dirname(path));
}

/** A submodule or a linked work tree has a `.git` file in place of the folder. */
function isLinkedCheckout(path: string): boolean {
  return existsSync(join(path, ".git")) && statSync(join(path, ".git")).isFile();
}

async function rootsBelow(
  folder: string,
  top: Entry["folder"],
  isInRepository: boolean,
  depth: number,
): Promise<string[]> {
  if (depth === 0) return [];
  const children = await readdir(folder, { withFileTypes: true }).catch(() => []);
  const found = children
    .filter(
      (child) =>
        child.isDirectory() && !child.name.startsWith(".") && !reasonToSkipFolder(join(folder, child.name), top),
    )
    .map(async ({ name }) => {
      const path = join(folder, name);
      if (isLinkedCheckout(path)) return isInRepository ? [] : [path];
      return existsSync(join(path, ".git", "HEAD")) ? [path] : rootsBelow(path, top, isInRepository, depth - 1);
    });
  return (await Promise.all(found)).flat();
}
