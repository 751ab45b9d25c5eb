import type { Document } from "../../core/document";
import { isProse } from "../../core/secrets";
import type { Skipped } from "../../core/skipped";
import { compareText } from "../../core/text";
import { excuseProse, reasonToSkipContent } from "../fileKinds";
import { type Hunk, hunksBetween } from "./hunks";
import type { Snapshot } from "./snapshot";

export interface FileChange {
  /** Absent for a new file. Its path differs from `after`'s when the file was renamed. */
  before?: Document;
  after: Document;
  /** Empty for a file that was only renamed. */
  hunks: Hunk[];
}

/** A changed file by the paths that reports show. */
export interface DifferingFile {
  path: string;
  oldPath?: string;
  isDeleted?: boolean;
}

const MIN_RENAME_SIMILARITY = 0.5;
const MAX_RENAME_PAIRS = 10_000;

/** Pairs each file with its earlier text. One that `isNamed` outright is kept whatever it holds. */
export async function readBothSides(
  candidates: DifferingFile[],
  base: Snapshot,
  head: Snapshot,
  isNamed: boolean,
): Promise<{ files: FileChange[]; deleted: Document[]; skipped: Skipped[] }> {
  const readByPath = async (snapshot: Snapshot, paths: string[]) =>
    new Map((await snapshot.readAll(paths)).map((result, index) => [paths[index], result]));
  const oldPaths = candidates.flatMap(({ oldPath }) => oldPath ?? []);
  const newPaths = candidates.flatMap(({ path, isDeleted }) => (isDeleted ? [] : [path]));
  const [olds, news] = await Promise.all([readByPath(base, oldPaths), readByPath(head, newPaths)]);

  const excuse = (file: Skipped) => (isNamed ? file : excuseProse(file));
  const pairs: Omit<FileChange, "hunks">[] = [];
  const deleted = new Set<Document>();
  const skipped: Skipped[] = [];
  for (const { path, oldPath } of candidates.toSorted((a, b) => compareText(a.path, b.path))) {
    const [old, after] = [olds.get(oldPath), news.get(path)];
    const before = old && "text" in old ? old : undefined;
    if (!after && before) deleted.add(before);
    else if (!after || "reason" in after) skipped.push(after ? excuse(after) : { path, reason: "deleted" });
    else if (before?.path !== after.path || before.text !== after.text) {
      // A change cannot hide a file by marking it as generated.
      const wasRead = isNamed || (before && !reasonToSkipContent(before));
      const reason = wasRead ? undefined : reasonToSkipContent(after);
      if (reason) skipped.push({ path, reason });
      else pairs.push({ before: wasRead ? before : undefined, after });
    }
  }
  pairUntrackedRenames(pairs, deleted);
  return {
    files: pairs.map((pair) => ({ ...pair, hunks: hunksBetween(pair.before, pair.after) })),
    deleted: [...deleted],
    skipped: [...skipped, ...Array.from(deleted, ({ path }): Skipped => ({ path, reason: "deleted" }))],
  };
}

/** Git sees a file that was moved without `git mv` as one deleted file and one untracked file. */
function pairUntrackedRenames(pairs: Omit<FileChange, "hunks">[], deleted: Set<Document>): void {
  const added = pairs.filter(({ before }) => !before);
  if (deleted.size === 0 || added.length * deleted.size > MAX_RENAME_PAIRS) return;
  const linesOf = ({ text }: Document) => new Set(text.split("\n").filter((line) => line.trim()));
  const sources = Array.from(deleted, (document) => ({ document, lines: linesOf(document) }));
  for (const pair of added) {
    const lines = linesOf(pair.after);
    const [best] = sources
      .filter(({ document }) => deleted.has(document) && !reasonToSkipContent(document))
      .filter(({ document }) => isProse(document.path) === isProse(pair.after.path))
      .map((source) => ({ ...source, score: similarity(source.lines, lines) }))
      .sort((a, b) => b.score - a.score);
    if (!best || best.score < MIN_RENAME_SIMILARITY) continue;
    pair.before = best.document;
    deleted.delete(best.document);
  }
}

/** The share of their lines that two texts have in common, from 0 to 1. */
function similarity(left: ReadonlySet<string>, right: ReadonlySet<string>): number {
  let shared = 0;
  for (const line of left) shared += Number(right.has(line));
  return shared / Math.max(left.size, right.size, 1);
}
