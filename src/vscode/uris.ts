import * as vscode from "vscode";
import type { Host } from "../skills/runner";

/** The way from the paths that reports show to the editor's files. */
export async function urisInWorkspace(host: Host): Promise<(path: string) => vscode.Uri | undefined> {
  const opened = vscode.workspace.workspaceFolders?.filter(({ uri }) => uri.scheme === "file") ?? [];
  // From the folder as it was opened: under its real path, the editor would take a file for another one.
  const [only] = opened;
  if (only && opened.length === 1) return (path) => vscode.Uri.joinPath(only.uri, path);
  const folders = await folderNames(host);
  return (path) => {
    const index = folders.findIndex((name) => `${path}/`.startsWith(`${name}/`));
    const [name, root] = [folders[index], opened[index]?.uri];
    return name && root ? vscode.Uri.joinPath(root, path.slice(name.length)) : undefined;
  };
}

/** The built-in git extension's name for a file in a commit, or with "" in the index, which its diffs show. */
export function recordedUri(file: vscode.Uri, ref: string): vscode.Uri {
  return file.with({ scheme: "git", query: JSON.stringify({ path: file.fsPath, ref }) });
}

/** None while a setting is wrong: the call itself then says so. */
async function folderNames(host: Host): Promise<string[]> {
  try {
    return (await host.workspace(host.settings())).folders.map(({ name }) => name);
  } catch {
    return [];
  }
}
