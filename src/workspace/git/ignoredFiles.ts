import { basename, dirname, join } from "node:path";
import type { SkipReason } from "../../core/skipped";
import { decodeText } from "../decode";
import { type FileChoice, reasonToSkipName } from "../fileKinds";
import { IgnoreRules, OWN_IGNORE_FILE, readIgnoreFile } from "../ignoreRules";
import { pathInside } from "../realPath";
import { reasonToSkipFolder } from "../skippedFolders";
import type { Entry } from "../workspace";
import type { RecordedFiles } from "./snapshot";

/**
 * Leaves out of a change what a walk of its scope leaves out. `.gitignore` plays no part: git has applied it to
 * untracked files, and it must not hide a tracked one.
 */
export class IgnoredFiles {
  private readonly byFolder = new Map<string, Promise<IgnoreRules | SkipReason>>();

  /** With `recorded`, deepest repository first, the ignore files are read from there instead of the disk. */
  constructor(
    readonly scope: Entry,
    private readonly exclude: readonly string[],
    private readonly signal: AbortSignal,
    private readonly recorded?: () => readonly RecordedFiles[],
  ) {}

  /** A file that was named outright is never left out. */
  async reasonToSkip(absolutePath: string, choice?: FileChoice): Promise<SkipReason | undefined> {
    if (this.scope.kind === "file") return undefined;
    const rules = await this.rulesIn(dirname(absolutePath));
    if (typeof rules === "string") return rules;
    return (await rules.ignores(absolutePath, "file")) ? "ignored" : reasonToSkipName(basename(absolutePath), choice);
  }

  /** Reads no ignore file of the folder itself. */
  async reasonToSkipFolder(folder: string): Promise<SkipReason | undefined> {
    const above = await this.rulesIn(dirname(folder));
    if (typeof above === "string") return above;
    return (await above.ignores(folder, "folder")) ? "ignored" : reasonToSkipFolder(folder, this.scope.folder);
  }

  private rulesIn(folder: string): Promise<IgnoreRules | SkipReason> {
    const rules = this.byFolder.get(folder) ?? this.enter(folder);
    this.byFolder.set(folder, rules);
    return rules;
  }

  private async enter(folder: string): Promise<IgnoreRules | SkipReason> {
    const { scope, exclude, signal } = this;
    if (!pathInside(scope.absolutePath, folder)) {
      return (await IgnoreRules.above(scope, exclude, signal, (path) => this.read(path))).enter(scope.absolutePath);
    }
    const above = (await this.reasonToSkipFolder(folder)) ?? (await this.rulesIn(dirname(folder)));
    return typeof above === "string" ? above : above.enter(folder);
  }

  private async read(folder: string): Promise<{ git: string; own: string }> {
    const path = join(folder, OWN_IGNORE_FILE);
    if (!this.recorded) return { git: "", own: await readIgnoreFile(path) };
    const source = this.recorded().find(({ repository }) => pathInside(repository.root, path));
    const [content] = (await source?.read([path])) ?? [];
    return { git: "", own: Buffer.isBuffer(content) ? decodeText(OWN_IGNORE_FILE, content) : "" };
  }
}
