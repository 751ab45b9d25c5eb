import { posix } from "node:path";
import type { Outline } from "../languages/outline";
import { changedSignatures } from "../checks/signatures";
import type { Document } from "../core/document";
import { inspect, type Inspection } from "../host/inspect";
import { Project } from "../host/inspectProject";
import type { FindingDraft } from "../findings/report";
import type { ServiceContext } from "../investigate/service";
import type { ChangeSet } from "../workspace/git/changes";

const MODULE_ENDING = /(\/(index|__init__))?\.([cm]?[jt]sx?|py)$/;
const SCRIPT_ENDINGS = ["js", "jsx", "mjs", "cjs", "ts", "tsx", "mts", "cts", "d.ts"].flatMap((extension) => [
  `.${extension}`,
  `/index.${extension}`,
]);
const PYTHON_ENDINGS = [".py", ".pyx", "/__init__.py"];
// Each function of each file costs a search of the whole project.
const MAX_GONE_FILES = 20;

export async function callsThatNoLongerFit(
  { files }: ChangeSet,
  outlines: ReadonlyMap<Document, Outline>,
  project: Project,
): Promise<FindingDraft[]> {
  const drafts: FindingDraft[] = [];
  for (const { before, after } of files) {
    const [old, current] = [before && outlines.get(before), outlines.get(after)];
    if (!before || !old || !current || changedSignatures(old, current, after.text).length === 0) continue;
    drafts.push(...(await project.brokenCalls(before, after)));
  }
  return drafts;
}

/** Calls that are still imported from a deleted or renamed file. It is taken as emptied, so that imports lead to it. */
export async function callsIntoGoneFiles(
  changes: ChangeSet,
  changed: readonly Inspection[],
  { workspace, signal, view }: ServiceContext,
): Promise<{ drafts: FindingDraft[]; notes: string[] }> {
  const gone = await goneModules(changes);
  if (gone.length === 0) return { drafts: [], notes: [] };
  const searched = gone.slice(0, MAX_GONE_FILES).map((before) => ({ before, after: before.withText("") }));
  const emptied = await inspect(
    searched.map(({ after }) => after),
    signal,
    { only: "outline" },
  );
  const recorded = changes.isHeadOnDisk ? undefined : changes.head;
  const project = new Project(workspace, [...changed, ...emptied.inspections], signal, view, recorded);
  const drafts: FindingDraft[] = [];
  for (const { before, after } of searched) drafts.push(...(await project.brokenCalls(before, after)));
  const note = `Of ${gone.length} deleted or renamed files, only ${searched.length} had their callers looked up.`;
  return { drafts, notes: [...project.notes, ...(gone.length > searched.length ? [note] : [])] };
}

/** Those whose imports no other file can now answer, as `tax.ts` or `tax/index.js` does for `tax.js`. */
async function goneModules({ files, deleted, head }: ChangeSet): Promise<Document[]> {
  const renamed = files.flatMap(({ before, after }) => (before && before.path !== after.path ? [before] : []));
  const changedNames = new Set(files.map(({ after }) => posix.basename(moduleOf(after.path))));
  const modules = [...deleted, ...renamed]
    .filter(({ path }) => MODULE_ENDING.test(path))
    // Python's search path is not known, so a module of the same name may answer from any folder.
    .filter(({ path }) => !path.endsWith(".py") || !changedNames.has(posix.basename(moduleOf(path))));
  const heirs = await head.readAll(modules.flatMap(heirsOf));
  const present = new Set(heirs.flatMap((heir) => ("reason" in heir && heir.reason === "unreadable" ? [] : heir.path)));
  return modules.filter((module) => !heirsOf(module).some((path) => present.has(path)));
}

function heirsOf({ path }: Document): string[] {
  return (path.endsWith(".py") ? PYTHON_ENDINGS : SCRIPT_ENDINGS).map((ending) => moduleOf(path) + ending);
}

function moduleOf(path: string): string {
  return path.replace(MODULE_ENDING, "");
}
