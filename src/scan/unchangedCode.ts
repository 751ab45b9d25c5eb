// The code around a change. What git says is the same on both sides is read once, from the head.
import { posix } from "node:path";
import { Document } from "../core/document";
import { isProse } from "../core/secrets";
import type { Skipped } from "../core/skipped";
import { hasMappers, isMapper } from "../host/mapperFiles";
import { dialectOf, dialectOfPath, FRONT_ENDS, type Language, LANGUAGES } from "../languages";
import { isTestFile } from "../program/testFiles";
import { beginningsOf } from "../workspace/beginnings";
import { reasonToSkipContent, reasonToSkipName } from "../workspace/fileKinds";
import type { ChangeSet } from "../workspace/git/changes";
import type { Snapshot } from "../workspace/git/snapshot";
import { ownFilesAmong } from "../workspace/skippedFolders";
import type { Workspace } from "../workspace/workspace";
import { rawOutputsIn } from "../flow/stored/rawOutputs";
import { syntaxesOf } from "../rules/rawOutputs";

/** One side of a change, without the changed files. */
export interface UnchangedCode {
  /** In every language, since any may use as a key what a finding quotes. */
  all: Document[];
  /** Those that analysis must see. */
  touchable: Document[];
  tooLarge: Skipped[];
  beginnings: Document[];
  surroundings: Snapshot;
}

/** Only its text tells the language of a script, a notebook or a page. */
const TOLD_BY_TEXT = new Set([
  "",
  ".ipynb",
  ...LANGUAGES.flatMap((each) => FRONT_ENDS[each].embedded?.extensions ?? []),
]);

/** From the base's own list, so that no ignore file of the branch can hide a source or a sink. */
export async function readUnchangedCode(
  changes: ChangeSet,
  workspace: Workspace,
): Promise<Record<"head" | "base", UnchangedCode>> {
  const { base, head, files, skipped, differing } = changes;
  const recorded = await base.list();
  const listed = ownFilesAmong(recorded, workspace);
  const changed = new Set([...files.flatMap(({ before }) => before ?? []), ...skipped].map(({ path }) => path));
  const paths = changesSource(changes) ? listed.filter((path) => !changed.has(path) && mayBeCode(path)) : [];
  const languages = touchedLanguages(changes, paths);

  const inHead = await head.readAll(paths);
  const shared = new Map(paths.flatMap((path, at) => (differing.has(path) ? [] : [[path, inHead[at]] as const])));
  const isRecorded = new Set(recorded);
  const readBase: Snapshot["readAll"] = async (wanted) => {
    const unread = wanted.filter((path) => !shared.has(path) && isRecorded.has(path));
    const read = new Map<string, Document | Skipped | undefined>();
    for (const [snapshot, some] of [
      [base, unread.filter((path) => differing.has(path))],
      [head, unread.filter((path) => !differing.has(path))],
    ] as const) {
      (await snapshot.readAll(some)).forEach((result, at) => read.set(some[at] ?? "", result));
    }
    return wanted.map((path) => shared.get(path) ?? read.get(path) ?? { path, reason: "unreadable" });
  };

  const sideOf = async (read: (Document | Skipped)[], surroundings: Snapshot): Promise<UnchangedCode> => {
    const all = read.filter((result) => result instanceof Document);
    // What a change opens to a test that it leaves alone would count for nothing.
    const isTouchable = (document: Document) =>
      !isTestFile(document.path) &&
      (languages.some((language) => language === dialectOf(document)?.language) || printsRaw(document)) &&
      !reasonToSkipContent(document);
    const tooLarge = read.filter(
      (result): result is Skipped => "reason" in result && result.reason === "tooLarge" && !!dialectOfPath(result.path),
    );
    const beginnings = await beginningsOf(
      tooLarge.map(({ path }) => path),
      workspace,
    );
    return { all, touchable: all.filter(isTouchable), tooLarge, beginnings, surroundings };
  };
  // A commit may record `node_modules`. As in a walk, imports must not lead there: a library is known by its name.
  return {
    head: await sideOf(inHead, { ...head, list: async () => ownFilesAmong(await head.list(), workspace) }),
    base: await sideOf(await readBase(paths), { list: async () => listed, readAll: readBase }),
  };
}

export function changesSource({ files, deleted }: Pick<ChangeSet, "files" | "deleted">): boolean {
  return [...files.map(({ after }) => after), ...deleted].some(({ path }) => !isProse(path));
}

function mayBeCode(path: string): boolean {
  return (
    (dialectOfPath(path) !== undefined ||
      TOLD_BY_TEXT.has(posix.extname(path).toLowerCase()) ||
      syntaxesOf(path).length > 0) &&
    !reasonToSkipName(path)
  );
}

function printsRaw(document: Document): boolean {
  return rawOutputsIn(document).length > 0;
}

/** A language is touched through its code, manifests, settings or mappers, and any may store what a template prints. */
function touchedLanguages({ files, deleted, differing }: ChangeSet, unchanged: readonly string[]): Language[] {
  const edited = [...files.flatMap(({ before, after }) => [before ?? after, after]), ...deleted];
  if (edited.some(printsRaw)) return LANGUAGES;
  const dialects = [...edited.map(dialectOf), ...Array.from(differing, dialectOfPath)];
  return LANGUAGES.filter((language) => {
    if (dialects.some((dialect) => dialect?.language === language)) return true;
    if (hasMappers(language) && edited.some(isMapper)) return true;
    const { manifestPaths, settings } = FRONT_ENDS[language];
    const sources = manifestPaths ? unchanged.filter((path) => dialectOfPath(path)?.language === language) : [];
    const manifests = new Set(manifestPaths?.(sources, [...differing]));
    return [...differing].some((path) => manifests.has(path) || settings?.file.test(path));
  });
}
