import { posix } from "node:path";
import type { Document } from "../core/document";
import { AssayError } from "../core/errors";
import { patientSignal } from "../core/work";
import { BASELINE_FILE } from "../findings/baselineFile";
import type { ServiceContext } from "../investigate/service";
import { walk } from "../workspace/walk";
import type { Entry, Workspace, WorkspaceFolder } from "../workspace/workspace";

/** The files of a workspace folder. Nothing, when there are too many: a part of it can still be scanned. */
export async function filesOf(folder: WorkspaceFolder, context: ServiceContext): Promise<Entry[] | undefined> {
  const { workspace } = context;
  const root = await workspace.find(folder.absolutePath);
  try {
    return root ? (await walk(workspace, root, patientSignal(context))).files : [];
  } catch (error) {
    if (error instanceof AssayError && error.code === "INVALID_ARGS") return undefined;
    throw error;
  }
}

/** The name that a folder's paths start with, where the workspace has several. */
export function nameInPaths(folder: WorkspaceFolder, { folders }: Workspace): string | undefined {
  return folders.length > 1 ? folder.name : undefined;
}

/** A baseline quotes flawed code, and is none itself. */
export function isBaseline({ path }: Document, { workspace, userOptions }: ServiceContext): boolean {
  const named = userOptions?.baselineFile;
  return posix.basename(path) === BASELINE_FILE || (named !== undefined && workspace.place(named)?.path === path);
}
