import { lstat, readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Ignore } from "ignore";
import type { SkipReason } from "../../core/skipped";
import { decodeText } from "../decode";
import { reasonToSkipFolder, reasonToSkipName } from "../fileKinds";
import { ignorePatterns } from "../ignoreRules";
import { pathInside } from "../realPath";
import type { Entry } from "../workspace";
import type { RecordedFiles } from "./snapshot";

const IGNORE_FILE = ".assayignore";

/**
 * Leaves out of a change what a walk leaves out of a folder. `.gitignore` plays no part: git has applied it to
 * untracked files, and it must not hide a tracked one.
 */
export class IgnoredFiles {
  private readonly patternsByFolder = new Map<string, Promise<Ignore>>();
  private readonly excluded: Ignore;

  /** With `recorded`, the ignore files are read from there instead of the disk. */
  constructor(
    private readonly repositoryRoot: string,
    exclude: readonly string[],
    private readonly recorded?: RecordedFiles,
  ) {
    this.excluded = ignorePatterns(exclude.join("\n"));
  }

  /** A file that was named outright is never left out. */
  async reasonToSkip(absolutePath: string, scope: Entry): Promise<SkipReason | undefined> {
    if (scope.kind === "file") return undefined;
    const folders = pathInside(scope.absolutePath, dirname(absolutePath))?.split("/") ?? [];
    const byFolder = folders.map(reasonToSkipFolder).find(Boolean);
    const isIgnored = await this.isIgnored(absolutePath, scope);
    return isIgnored ? "ignored" : (byFolder ?? reasonToSkipName(pathInside(scope.absolutePath, absolutePath) ?? ""));
  }

  private async isIgnored(absolutePath: string, scope: Entry): Promise<boolean> {
    const rules: [string, Ignore][] = [[scope.folder.absolutePath, this.excluded]];
    for (let folder = absolutePath; folder !== this.repositoryRoot && folder !== dirname(folder);) {
      folder = dirname(folder);
      rules.push([folder, await this.patternsIn(folder)]);
    }
    for (const [folder, patterns] of rules) {
      const scopeFromHere = pathInside(folder, scope.absolutePath);
      if (scopeFromHere && patterns.ignores(`${scopeFromHere}/`)) continue;
      const { ignored, unignored } = patterns.test(pathInside(folder, absolutePath) ?? "");
      if (ignored || unignored) return ignored;
    }
    return false;
  }

  private patternsIn(folder: string): Promise<Ignore> {
    const patterns = this.patternsByFolder.get(folder) ?? this.readPatterns(join(folder, IGNORE_FILE));
    this.patternsByFolder.set(folder, patterns);
    return patterns;
  }

  private async readPatterns(path: string): Promise<Ignore> {
    const onDisk = async () => ((await lstat(path)).isFile() ? readFile(path) : undefined);
    const content = this.recorded ? (await this.recorded.read([path]))[0] : await onDisk().catch(() => undefined);
    return ignorePatterns(Buffer.isBuffer(content) ? decodeText(IGNORE_FILE, content) : "");
  }
}
