// An entry of version 1 names only a sink, which many flaws may share. The commit that holds it says which it was written for.
import { dirname } from "node:path";
import type { Location } from "../core/document";
import { AssayError, throwIfAborted } from "../core/errors";
import { readChanges } from "../workspace/git/changes";
import { enclosingRoot } from "../workspace/git/discover";
import { Repository } from "../workspace/git/repository";
import type { Workspace } from "../workspace/workspace";
import { addsTo, editsOf } from "./edits";

export type IsWrittenSince = (place: Location) => boolean;

/** Whether code was written after the last commit of its folder's baseline. Where git cannot tell, none was. */
export async function writtenSinceBaseline(
  workspace: Workspace,
  baselineFiles: readonly string[],
  signal: AbortSignal,
): Promise<IsWrittenSince> {
  const tests = await Promise.all(
    baselineFiles.map((file) =>
      writtenSince(workspace, file, signal).catch((error: unknown) => {
        throwIfAborted(signal);
        if (!(error instanceof AssayError)) throw error;
      }),
    ),
  );
  return (place) => tests.some((test) => test?.(place));
}

async function writtenSince(
  workspace: Workspace,
  file: string,
  signal: AbortSignal,
): Promise<IsWrittenSince | undefined> {
  const [root, folder] = [enclosingRoot(dirname(file)), workspace.place(file)?.folder];
  if (!root || !folder) return undefined;
  const repository = await Repository.open(root, signal);
  const commit = await repository.line(["rev-list", "--max-count=1", "HEAD", "--", file]);
  if (!commit) return undefined;
  const changes = await readChanges(workspace, commit, await workspace.find(folder.absolutePath), signal);
  const path = workspace.place(file)?.path;
  if (changes.files.some(({ after }) => after.path === path)) return undefined;
  const [edits, documents] = [editsOf(changes), new Map(changes.files.map(({ after }) => [after.path, after]))];
  return (place) => {
    const lines = documents.get(place.path)?.textLinesOf(place);
    return lines !== undefined && (edits.get(place.path) ?? []).some((edit) => addsTo(edit, lines));
  };
}
