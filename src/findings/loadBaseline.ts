import { basename, join } from "node:path";
import { AssayError } from "../core/errors";
import type { UserOptions } from "../core/userOptions";
import { UnreadableFileError } from "../workspace/decode";
import type { ChangeSet } from "../workspace/git/changes";
import { followLinks } from "../workspace/realPath";
import type { Workspace, WorkspaceFolder } from "../workspace/workspace";
import { BASELINE_FILE, type BaselineEntry, parseBaseline, withPaths } from "./baselineFile";
import { MAX_NAMED_FILE_BYTES, readNamedFile, tooLarge } from "./namedFile";

/** The entries in force, with the paths that reports show. Against a revision they are the base's. */
export async function loadBaseline(
  workspace: Workspace,
  { baselineFile, saveBaseline }: UserOptions,
  changes: ChangeSet | undefined,
): Promise<BaselineEntry[]> {
  const base = changes?.isAgainstRevision ? changes : undefined;
  if (baselineFile) {
    const name = basename(baselineFile);
    const onDisk = await readNamedFile(baselineFile);
    const path = await pathInWorkspace(workspace, baselineFile);
    const recorded = base && path ? await readRecorded(base, path) : undefined;
    if (recorded !== undefined) return parseBaseline(name, recorded);
    if (onDisk === undefined && !saveBaseline) {
      throw new AssayError("INVALID_ARGS", `The baseline ${name} does not exist.`, "Make it with --update-baseline.");
    }
    return parseBaseline(name, base && path ? "" : (onDisk ?? ""));
  }

  const entries = workspace.folders.map(async (folder) => {
    const prefix = prefixOf(folder, workspace);
    const name = prefix + BASELINE_FILE;
    const text = base ? await readRecorded(base, name) : await readFolderBaseline(workspace, folder);
    return parseBaseline(name, text ?? "").map((entry) => withPaths(entry, (path) => prefix + path));
  });
  return (await Promise.all(entries)).flat();
}

/** With several folders, a report's paths begin with the folder's name, which its own baseline leaves out. */
export function prefixOf(folder: WorkspaceFolder, { folders }: Workspace): string {
  return folders.length > 1 ? `${folder.name}/` : "";
}

/** Whether a path that a report shows is a baseline's. */
export async function baselinePathTest(
  workspace: Workspace,
  { baselineFile }: UserOptions,
): Promise<(path: string) => boolean> {
  const named = baselineFile && (await pathInWorkspace(workspace, baselineFile));
  return (path) => path === named || basename(path) === BASELINE_FILE;
}

/** A branch could swap the file for a link, so its own name is not followed. */
async function pathInWorkspace(workspace: Workspace, file: string): Promise<string | undefined> {
  return workspace.place(join(await followLinks(join(file, "..")), basename(file)))?.path;
}

async function readRecorded({ base }: ChangeSet, path: string): Promise<string | undefined> {
  const result = await base.readLarge(path, MAX_NAMED_FILE_BYTES);
  if ("text" in result) return result.text;
  if (result.reason === "tooLarge") throw tooLarge(path);
  if (result.reason === "binary") throw new UnreadableFileError(path, result.reason);
  return undefined;
}

export async function readFolderBaseline(workspace: Workspace, folder: WorkspaceFolder): Promise<string | undefined> {
  const file = await workspace.find(join(folder.absolutePath, BASELINE_FILE));
  return file && (workspace.unsaved.get(file.absolutePath) ?? readNamedFile(file.absolutePath));
}
