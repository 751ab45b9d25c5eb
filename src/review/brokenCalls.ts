import { posix } from "node:path";
import { dialectOf, FRONT_ENDS } from "../languages";
import { changedSignatures } from "../checks/signatures";
import type { Document } from "../core/document";
import type { Inspection } from "../host/inspect";
import { Project } from "../host/inspectProject";
import type { FindingDraft } from "../findings/report";
import type { ServiceContext } from "../investigate/service";
import type { ChangeSet } from "../workspace/git/changes";

// Each function of each file costs a search of the whole project.
const MAX_GONE_FILES = 20;

export async function callsThatNoLongerFit(
  { files }: ChangeSet,
  inspections: ReadonlyMap<Document, Inspection>,
  project: Project,
): Promise<FindingDraft[]> {
  const drafts: FindingDraft[] = [];
  for (const { before, after } of files) {
    const [old, current] = [before && inspections.get(before)?.symbols, inspections.get(after)?.symbols];
    if (!before || !old || !current || changedSignatures(old, current, after.text).length === 0) continue;
    drafts.push(...(await project.brokenCalls(before, after)));
  }
  return drafts;
}

/** Calls that are still imported from a deleted or renamed file. It is taken as emptied, so that imports lead to it. */
export async function callsIntoGoneFiles(
  changes: ChangeSet,
  changed: readonly Inspection[],
  { workspace, signal, view, index }: ServiceContext,
): Promise<{ drafts: FindingDraft[]; notes: string[] }> {
  const gone = await goneModules(changes);
  if (gone.length === 0) return { drafts: [], notes: [] };
  const searched = gone.slice(0, MAX_GONE_FILES).map((before) => ({ before, after: before.withText("") }));
  const given = [...changed, ...searched.map(({ after }) => ({ document: after }))];
  const recorded = changes.isHeadOnDisk ? undefined : changes.head;
  const project = new Project({ given, workspace, recorded, index, signal, view });
  const drafts: FindingDraft[] = [];
  for (const { before, after } of searched) drafts.push(...(await project.brokenCalls(before, after)));
  const note = `Of ${gone.length} deleted or renamed files, only ${searched.length} had their callers looked up.`;
  return { drafts, notes: [...project.notes, ...(gone.length > searched.length ? [note] : [])] };
}

/** Those whose imports no other file can now answer, as `tax.ts` or `tax/index.js` does for `tax.js`. */
async function goneModules({ files, deleted, head }: ChangeSet): Promise<Document[]> {
  const renamed = files.flatMap(({ before, after }) => (before && before.path !== after.path ? [before] : []));
  const changedNames = new Set(files.flatMap(({ after }) => moduleOf(after)?.name ?? []));
  const modules = [...deleted, ...renamed]
    .flatMap((document) => moduleOf(document) ?? [])
    .filter(({ name, mayLieAnywhere }) => !mayLieAnywhere || !changedNames.has(name));
  const heirs = await head.readAll(modules.flatMap((module) => module.heirs));
  const present = new Set(heirs.flatMap((heir) => ("reason" in heir && heir.reason === "unreadable" ? [] : heir.path)));
  return modules.filter((module) => !module.heirs.some((path) => present.has(path))).map(({ document }) => document);
}

/** Nothing where imports do not name files. Its `heirs` are the paths that the same imports lead to. */
function moduleOf(
  document: Document,
): { document: Document; name: string; heirs: string[]; mayLieAnywhere?: boolean } | undefined {
  const language = dialectOf(document)?.language;
  const { endings = [], mayLieAnywhere } = (language && FRONT_ENDS[language].fileModules) ?? {};
  const ending = endings.find((candidate) => document.path.endsWith(candidate));
  if (!ending) return undefined;
  const stem = document.path.slice(0, -ending.length);
  return { document, name: posix.basename(stem), heirs: endings.map((other) => stem + other), mayLieAnywhere };
}
