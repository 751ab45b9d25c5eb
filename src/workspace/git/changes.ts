import type { Document } from "../../core/document";
import { AssayError } from "../../core/errors";
import type { Skipped } from "../../core/skipped";
import { pathInside } from "../realPath";
import { MAX_WALK_FILES } from "../walk";
import type { Entry, Workspace } from "../workspace";
import {
  type ChangeSpec,
  type Comparison,
  parseChangeSpec,
  resolveComparison,
  UnknownRevisionError,
} from "./comparison";
import { listDifferences } from "./differences";
import { findRepositoryRoots } from "./discover";
import { type Candidate, type FileChange, readBothSides } from "./fileChanges";
import { IgnoredFiles } from "./ignoredFiles";
import { Repository } from "./repository";
import { diskSnapshot, RecordedFiles, recordedSnapshot, type Snapshot } from "./snapshot";

export interface ChangeSet {
  /** Source files, in order of path. No secret in them is masked. */
  files: FileChange[];
  /** The last text of deleted source files. They are listed in `skipped` too. */
  deleted: Document[];
  skipped: Skipped[];
  notes: string[];
  base: Snapshot;
  head: Snapshot;
  /** Where the project's own rules are read: against a revision that is the base, so a branch cannot loosen them. */
  rules: Snapshot;
  isAgainstRevision: boolean;
  isHeadOnDisk: boolean;
  /** Newest first; none for uncommitted and staged changes. */
  commitMessages(): Promise<string[]>;
}

interface Compared extends Comparison {
  repository: Repository;
  baseFiles: RecordedFiles;
}

const MAX_COMMIT_MESSAGES = 20;

/** Resolves a `changes` argument in every repository of the workspace, or only for what lies `within` an entry. */
export async function readChanges(
  workspace: Workspace,
  changes: string,
  within: Entry | undefined,
  signal: AbortSignal,
): Promise<ChangeSet> {
  const spec = parseChangeSpec(changes);
  const scopes = within ? [within] : await foldersOf(workspace);
  const { compared, skipped, notes } = await compareRepositories(workspace, scopes, spec, signal);
  const isAgainstRevision = "base" in spec;
  const disk = diskSnapshot(workspace, signal);
  const base = recordedSnapshot(
    workspace,
    compared.map(({ baseFiles }) => baseFiles),
  );
  const headFiles = compared.flatMap(({ repository, head }) =>
    head === "disk" ? [] : [new RecordedFiles(repository, head)],
  );
  const head = headFiles.length > 0 ? recordedSnapshot(workspace, headFiles) : disk;

  const candidates: Candidate[] = [];
  for (const { repository, baseFiles, ...comparison } of compared) {
    const ignored = new IgnoredFiles(repository.root, workspace.exclude, isAgainstRevision ? baseFiles : undefined);
    for (const difference of await listDifferences(repository, comparison, workspace)) {
      const scope = scopes.find(({ absolutePath }) => pathInside(absolutePath, difference.path) !== undefined);
      const path = workspace.place(difference.path)?.path;
      if (!scope || !path) continue;
      const reason = difference.reasonToSkip ?? (await ignored.reasonToSkip(difference.path, scope));
      const oldPath = difference.oldPath && workspace.place(difference.oldPath)?.path;
      if (reason) skipped.push({ path, reason });
      else candidates.push({ path, oldPath, isDeleted: difference.isDeleted });
    }
  }
  if (candidates.length > MAX_WALK_FILES) {
    const message = `More than ${MAX_WALK_FILES.toLocaleString("en-US")} files changed.`;
    throw new AssayError("INVALID_ARGS", message, "Give a folder too, or list what does not matter in .assayignore.");
  }
  const read = await readBothSides(candidates, base, head, within?.kind === "file");
  return {
    ...read,
    skipped: [...skipped, ...read.skipped],
    notes,
    base,
    head,
    rules: isAgainstRevision ? base : disk,
    isAgainstRevision,
    isHeadOnDisk: head === disk,
    commitMessages: async () => (await Promise.all(compared.map(commitMessagesOf))).flat(),
  };
}

async function foldersOf(workspace: Workspace): Promise<Entry[]> {
  const folders = await Promise.all(workspace.folders.map(({ absolutePath }) => workspace.find(absolutePath)));
  return folders.filter((folder) => folder !== undefined);
}

/** A revision need not exist in every repository. Those that lack it are a gap, unless all do. */
async function compareRepositories(workspace: Workspace, scopes: Entry[], spec: ChangeSpec, signal: AbortSignal) {
  const result = { compared: [] as Compared[], skipped: [] as Skipped[], notes: [] as string[] };
  let failure = new AssayError("INVALID_ARGS", "There is no git repository here.", "Review a file or folder instead.");
  for (const root of await findRepositoryRoots(scopes)) {
    const repository = await Repository.open(root, signal);
    try {
      const comparison = await resolveComparison(repository, spec);
      result.compared.push({ ...comparison, repository, baseFiles: new RecordedFiles(repository, comparison.base) });
    } catch (error) {
      if (!(error instanceof UnknownRevisionError)) throw error;
      failure = error;
      const path = `${workspace.place(root)?.path ?? "."}/`;
      result.skipped.push({ path, reason: "unreadable" });
      result.notes.push(`In ${path}: ${error.message}`);
    }
  }
  if (result.compared.length === 0) throw failure;
  return result;
}

async function commitMessagesOf({ repository, commits }: Compared): Promise<string[]> {
  if (!commits) return [];
  const options = ["-z", "--no-merges", "--format=%B", `--max-count=${MAX_COMMIT_MESSAGES}`];
  return (await repository.fields(["log", ...options, commits, "--"])).map((message) => message.trim());
}
