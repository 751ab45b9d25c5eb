import { dialectOfPath } from "../languages";
import type { Document } from "../core/document";
import { DeadlineError } from "../core/errors";
import { beginningsOf } from "../workspace/beginnings";
import { isProse } from "../core/secrets";
import type { Skipped } from "../core/skipped";
import { compareText, count } from "../core/text";
import { patientSignal } from "../core/work";
import { type AnalysisResult, analyze, mergeResults } from "../host/analyze";
import { loadProjectFile } from "../host/projectFile";
import { editsOf, writtenSpans } from "../findings/edits";
import { distinctFlaws } from "../findings/flaws";
import { introduced, type Side } from "../findings/introduced";
import { CATEGORIES, type FindingDraft } from "../findings/report";
import { startPreload } from "../investigate/preload";
import { scopeOfChanges } from "../investigate/scope";
import type { ServiceContext } from "../investigate/service";
import { excuseProse, reasonToSkipContent, reasonToSkipName } from "../workspace/fileKinds";
import { type ChangeSet, readChanges } from "../workspace/git/changes";
import type { Snapshot } from "../workspace/git/snapshot";
import { pathInside } from "../workspace/realPath";
import { ownFilesAmong } from "../workspace/skippedFolders";
import type { Entry, Workspace } from "../workspace/workspace";
import { SCANNED_FILES } from "./prose";
import { removedAuthentication } from "./removedAuthentication";
import type { Subject } from "./subject";
import { isBaseline, nameInPaths } from "./surroundings";

/**
 * Analyses the project before and after a change, and keeps what is new. The whole project, because a change to a
 * helper can open a flow that passes through no changed line.
 */
export async function changedSubject(
  typed: string,
  within: Entry | undefined,
  context: ServiceContext,
): Promise<Subject> {
  const read = await readChanges(context.workspace, typed, within, patientSignal(context), SCANNED_FILES);
  const changes = { ...read, files: read.files.filter(({ after }) => !isBaseline(after, context)) };
  const documents = changes.files.map(({ after }) => after);
  const edits = editsOf(changes);
  await startPreload(edits.size > 0 && changesSource(changes) ? documents : [], context);

  const unchanged = await unchangedCode(changes, context.workspace);
  const earlier = [...changes.files.flatMap(({ before }) => before ?? []), ...changes.deleted];
  context.view.include(documents, { isOnDisk: changes.isHeadOnDisk });
  context.view.include(earlier);
  const head = await analyzeSide(changes.head, documents, unchanged, changes, context);
  const base = await analyzeSide(changes.base, earlier, unchanged, changes, context);

  const isWithin = ({ location, trace = [] }: FindingDraft) =>
    !within || [location, ...trace].some((step) => step && isInside(within, step.path, context));
  const isBaseUnfinished = base.failure instanceof DeadlineError;
  const fresh = introduced({ ...base, isUnfinished: isBaseUnfinished }, head, changes.files).filter(isWithin);
  const opened = await removedAuthentication(changes.files, base.entryPoints, head.entryPoints, context.view);
  const oldCount = distinctFlaws(head.drafts.filter(isWithin)).length - fresh.length;
  const notes = [
    ...changes.notes,
    ...(changesSource(changes) ? [] : ["No source file changed."]),
    ...(oldCount > 0 && !isBaseUnfinished ? [`Left out ${count(oldCount, "finding")} that the base has too.`] : []),
    ...head.notes,
  ];
  return {
    scope: scopeOfChanges(changes),
    changes,
    documents,
    edits,
    snapshot: changes.head,
    analysis: {
      drafts: [...fresh, ...opened],
      analyzed: head.analyzed,
      categories: CATEGORIES.scan,
      skipped: [...changes.skipped, ...head.skipped.map(excuseProse)],
      gaps: head.gaps,
      notes,
      failure: head.failure ?? (isBaseUnfinished ? base.failure : undefined),
    },
    entryPoints: head.entryPoints,
    known: [...head.drafts, ...opened],
    inherited: distinctFlaws(base.drafts),
  };
}

function changesSource({ files, deleted }: Pick<ChangeSet, "files" | "deleted">): boolean {
  return [...files.map(({ after }) => after), ...deleted].some(({ path }) => !isProse(path));
}

/** From the base's own list, so that no ignore file of the branch can hide a source or a sink. */
async function unchangedCode({ base, files, deleted, skipped }: ChangeSet, workspace: Workspace): Promise<string[]> {
  if (!changesSource({ files, deleted })) return [];
  const differing = new Set([...files.flatMap(({ before }) => before ?? []), ...skipped].map(({ path }) => path));
  const isCode = (path: string) => dialectOfPath(path) && !reasonToSkipName(path);
  return ownFilesAmong(await base.list(), workspace).filter((path) => !differing.has(path) && isCode(path));
}

/** Each workspace folder has its own project file. Both sides take it from `rules`. */
async function analyzeSide(
  snapshot: Snapshot,
  changed: readonly Document[],
  unchanged: readonly string[],
  changes: ChangeSet,
  context: ServiceContext,
): Promise<AnalysisResult & Side> {
  const { rules, head, isHeadOnDisk } = changes;
  const read = await snapshot.readAll(unchanged);
  const others = read.filter((result) => "text" in result);
  const skipped = read.filter((result): result is Skipped => "reason" in result && result.reason === "tooLarge");
  const beginnings = await beginningsOf(
    skipped.map(({ path }) => path),
    context.workspace,
  );
  const isOnDisk = snapshot === head && isHeadOnDisk;
  context.view.include(others, { isOnDisk });
  const focus = new Set(changed.map(({ path }) => path));
  const edits = snapshot === head ? writtenSpans(changes) : undefined;
  const all = [...changed, ...others.filter((document) => !reasonToSkipContent(document))];
  const documents = [...new Map(all.map((document) => [document.path, document])).values()].sort((a, b) =>
    compareText(a.path, b.path),
  );
  // A commit may record `node_modules`. As in a walk, imports must not lead there: a library is known by its name.
  const surroundings = { ...snapshot, list: async () => ownFilesAmong(await snapshot.list(), context.workspace) };
  const results: AnalysisResult[] = [];
  for (const folder of context.workspace.folders) {
    const name = nameInPaths(folder, context.workspace);
    const own = documents.filter(({ path }) => !name || path.startsWith(`${name}/`));
    if (own.length === 0) continue;
    const project = await loadProjectFile(rules, name);
    results.push(
      await analyze(
        { documents: own, skipped, beginnings, surroundings, project, eachSource: true, focus, edits },
        context,
      ),
    );
  }
  return { documents, ...mergeResults(results) };
}

function isInside({ absolutePath }: Entry, path: string, { workspace }: ServiceContext): boolean {
  return pathInside(absolutePath, workspace.absolutePathOf(path) ?? "") !== undefined;
}
