import { dirname } from "node:path";
import type { Entry } from "./workspace";

/** The absolute paths from a folder, or from a file's folder, up to its workspace folder. */
export function foldersUpward({ kind, absolutePath, folder: root }: Entry): string[] {
  const folders: string[] = [];
  for (let folder = kind === "folder" ? absolutePath : dirname(absolutePath); ; folder = dirname(folder)) {
    folders.push(folder);
    if (folder === root.absolutePath || folder === dirname(folder)) return folders;
  }
}
