import "../noProfiler";
import { createHash } from "node:crypto";
import { resolve } from "node:path";
import { parseSettings } from "../../src/core/settings";
import { compareText } from "../../src/core/text";
import type { Report } from "../../src/findings/report";
import type { Model } from "../../src/model/model";
import type { ServiceContext } from "../../src/investigate/service";
import type { ScoreMode } from "../../src/score/modes";
import { score } from "../../src/score/score";
import { scoreFolder } from "../../src/score/scoreFolder";
import { Workspace } from "../../src/workspace/workspace";

export interface CorpusFile {
  root: string;
  path: string;
  mode: ScoreMode;
  text: string;
  report: Report;
}

/** Every skill, prompt, agent and plan under a folder, scored with no model. */
export async function readCorpus(folder: string): Promise<CorpusFile[]> {
  const root = resolve(folder);
  const context = await contextAt(root);
  const { workspace } = context;
  const { reports } = await scoreFolder({ folder: await workspace.resolve(".") }, context);
  const files: CorpusFile[] = [];
  for (const entry of reports) {
    files.push({ ...entry, root, text: (await workspace.read(await workspace.resolve(entry.path))).text });
  }
  return files;
}

/** Scores `text` as if it were the file's unsaved content, so that its links lead where they did. */
export async function scoreAs({ root, path }: Pick<CorpusFile, "root" | "path">, text: string, model?: Model) {
  const context = await contextAt(root, new Map([[resolve(root, path), text]]));
  const { result } = await score({ target: { source: await context.workspace.resolve(path) } }, { ...context, model });
  if ("prose" in result) throw new Error(`${model?.name} answered in prose about ${path}.`);
  return result.report;
}

/** An order that looks random, and is the same on every run with one seed. */
export function shuffled<Item>(items: readonly Item[], seed: string, keyOf: (item: Item) => string): Item[] {
  return items
    .map((item) => ({ item, rank: hash(seed + keyOf(item)) }))
    .sort((a, b) => compareText(a.rank, b.rank))
    .map(({ item }) => item);
}

export function hash(text: string): string {
  return createHash("sha256").update(text).digest("hex");
}

async function contextAt(root: string, unsaved?: Map<string, string>): Promise<ServiceContext> {
  return {
    workspace: await Workspace.open({ folders: [{ absolutePath: root }], unsaved }),
    settings: parseSettings({}),
    storage: { stateFolder: "" },
    signal: new AbortController().signal,
    onProgress() {},
  };
}
