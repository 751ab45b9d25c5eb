import { readdir } from "node:fs/promises";
import { join, posix } from "node:path";
import { AssayError, throwIfAborted } from "../core/errors";
import { isSecretsFile, maskText } from "../core/secrets";
import { compareText } from "../core/text";
import { UnreadableFileError } from "../workspace/decode";
import { foldersUpward } from "../workspace/foldersUpward";
import { followLinks } from "../workspace/realPath";
import type { Entry, Workspace } from "../workspace/workspace";

const MAX_FILE_CHARACTERS = 200_000;

/** A project's `.planning` folder. Every path goes through the workspace's rules, and every text comes out masked. */
export class PlanningFolder {
  /** What was left unread or capped. */
  readonly gaps = new Set<string>();

  private constructor(
    private readonly workspace: Workspace,
    private readonly entry: Entry,
    private readonly signal: AbortSignal,
  ) {}

  /** The one at or above a folder; by default, that of the only workspace folder that has one. */
  static async open(workspace: Workspace, folder: string | undefined, signal: AbortSignal): Promise<PlanningFolder> {
    const isNamed = folder || workspace.folders.length === 0;
    const starts = isNamed ? [folder ?? "."] : workspace.folders.map(({ absolutePath }) => absolutePath);
    const found: Entry[] = [];
    for (const start of starts) found.push(...(await nearestPlanningFolder(workspace, await workspace.resolve(start))));
    if (found.length > 1) {
      const paths = found.map(({ path }) => path).join(", ");
      throw new AssayError("INVALID_ARGS", `Several folders have a plan: ${paths}.`, "Give one as folder.");
    }
    if (!found[0]) {
      const hint = "Give the folder of a get-shit-done project as folder.";
      throw new AssayError("INVALID_ARGS", "No .planning folder was found.", hint);
    }
    return new PlanningFolder(workspace, found[0], signal);
  }

  shownPath(path: string): string {
    return posix.join(this.entry.path, path);
  }

  /** For a file that the answer cannot do without. */
  async require(path: string): Promise<string> {
    const text = await this.read(path);
    if (text !== undefined) return text;
    // Resolving says why, when the file is a link out of the workspace.
    const file = await this.workspace.resolve(join(this.entry.absolutePath, path)).catch((error: AssayError) => {
      if (error.code === "PATH_DENIED") throw error;
    });
    if (file) await this.workspace.read(file);
    const workstreams = (await this.list("workstreams")).map((name) => this.shownPath(`workstreams/${name}`));
    const hint =
      workstreams.length > 0
        ? `Give a workstream as folder: ${workstreams.join(", ")}.`
        : "get-shit-done writes it when a project's roadmap is created.";
    throw new AssayError("INVALID_ARGS", `${this.shownPath(path)} does not exist.`, hint);
  }

  async read(path: string): Promise<string | undefined> {
    const file = await this.find(path);
    if (file?.kind !== "file" || isSecretsFile(file.path)) return undefined;
    try {
      const { text } = await this.workspace.read(file);
      if (text.length > MAX_FILE_CHARACTERS) this.gaps.add(`Only the start of ${file.path} was read.`);
      return (await maskText(text, "notes.yml")).slice(0, MAX_FILE_CHARACTERS);
    } catch (error) {
      if (!(error instanceof UnreadableFileError)) throw error;
      this.gaps.add(error.message);
      return undefined;
    }
  }

  /** The names in a folder. Ignore files do not apply: many projects keep their plan out of git. */
  async list(path: string): Promise<string[]> {
    const folder = await this.find(path);
    if (folder?.kind !== "folder") return [];
    const names = await readdir(folder.absolutePath).catch(() => undefined);
    if (!names) this.gaps.add(`${folder.path} could not be read.`);
    return names?.sort(compareText) ?? [];
  }

  private async find(path: string): Promise<Entry | undefined> {
    throwIfAborted(this.signal);
    const absolutePath = join(this.entry.absolutePath, path);
    if (this.workspace.place(await followLinks(absolutePath))) return this.workspace.find(absolutePath);
    this.gaps.add(`${this.shownPath(path)} leads outside the workspace, and was not read.`);
    return undefined;
  }
}

async function nearestPlanningFolder(workspace: Workspace, start: Entry): Promise<Entry[]> {
  const isWorkstream = start.kind === "folder" && /(^|\/)\.planning\/workstreams\/[^/]+$/.test(start.path);
  if (isWorkstream) return [start];
  for (const folder of foldersUpward(start)) {
    const planning = await workspace.find(join(folder, ".planning"));
    if (planning?.kind === "folder") return [planning];
  }
  return [];
}
