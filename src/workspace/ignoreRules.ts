import { existsSync } from "node:fs";
import { lstat, readFile } from "node:fs/promises";
import { dirname, join, sep } from "node:path";
import ignore, { type Ignore } from "ignore";
import { decodeText } from "./decode";
import { pathInside } from "./realPath";
import type { Entry } from "./workspace";

export const IGNORE_FILES = [".gitignore", ".assayignore"];

interface RuleSet {
  folder: string;
  patterns: Ignore;
}

/** The patterns in force in one folder. As in git, a deeper file overrides those above it; the setting overrides all. */
export class IgnoreRules {
  private constructor(
    private readonly setting: RuleSet[],
    private readonly deepestFirst: RuleSet[],
  ) {}

  /** The rules that reach a folder from above. Those that hide the folder itself do not apply: it was asked for. */
  static async above(start: Entry, exclude: readonly string[]): Promise<IgnoreRules> {
    let rules = new IgnoreRules(ruleSets(start.folder.absolutePath, exclude), []);
    for (const folder of ancestors(start)) rules = await rules.enter(folder);
    const allowsStart = (set: RuleSet) => !test(set, start.absolutePath, "folder")?.ignored;
    return new IgnoreRules(rules.setting.filter(allowsStart), rules.deepestFirst.filter(allowsStart));
  }

  async enter(folder: string): Promise<IgnoreRules> {
    const texts = await Promise.all(IGNORE_FILES.map((name) => readIgnoreFile(join(folder, name))));
    return new IgnoreRules(this.setting, [...ruleSets(folder, texts), ...this.deepestFirst]);
  }

  ignores(absolutePath: string, kind: Entry["kind"]): boolean {
    for (const set of [...this.setting, ...this.deepestFirst]) {
      const result = test(set, absolutePath, kind);
      if (result?.ignored || result?.unignored) return result.ignored;
    }
    return false;
  }
}

/** Patterns in the syntax of `.gitignore`, matched as the file system matches names. */
export function ignorePatterns(text: string): Ignore {
  return ignore({ ignorecase: process.platform !== "linux", allowRelativePaths: true }).add(text);
}

function ruleSets(folder: string, texts: readonly string[]): RuleSet[] {
  return texts.some(Boolean) ? [{ folder, patterns: ignorePatterns(texts.join("\n")) }] : [];
}

function test({ folder, patterns }: RuleSet, absolutePath: string, kind: Entry["kind"]) {
  // A walk asks this for every file, and its paths are those of their folders with more added.
  const isBelow = absolutePath.startsWith(folder + sep);
  const relative = isBelow
    ? absolutePath.slice(folder.length + 1).replaceAll(sep, "/")
    : pathInside(folder, absolutePath);
  return relative ? patterns.test(kind === "folder" ? `${relative}/` : relative) : undefined;
}

/** From the repository's root, or without one the workspace folder, down to the start's parent. */
function ancestors({ absolutePath, folder }: Entry): string[] {
  const chain = [absolutePath];
  for (let path = absolutePath; dirname(path) !== path; path = dirname(path)) chain.push(dirname(path));
  const workspaceLevel = chain.indexOf(folder.absolutePath);
  const repositoryLevel = chain.findIndex((path) => existsSync(join(path, ".git")));
  return chain.slice(1, Math.max(workspaceLevel, repositoryLevel) + 1).reverse();
}

// Like git, this follows no link in place of an ignore file.
async function readIgnoreFile(path: string): Promise<string> {
  try {
    return (await lstat(path)).isFile() ? decodeText(path, await readFile(path)) : "";
  } catch {
    return "";
  }
}
