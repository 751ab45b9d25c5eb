import { basename } from "node:path";
import { AssayError } from "../../core/errors";
import { changesToAccept, isShadowedByBase, type Terms } from "../../findings/acceptance";
import { BASELINE_FILE, type BaselineEntry, parseBaseline, withPaths } from "../../findings/baselineFile";
import { editBaseline, type EntryChange } from "../../findings/editBaseline";
import { locationLabel } from "../../findings/labels";
import { loadBaseline, prefixOf, readFolderBaseline } from "../../findings/loadBaseline";
import { readNamedFile } from "../../findings/namedFile";
import { parseChangeSpec } from "../../workspace/git/comparison";
import type { SkillContext } from "../skill";
import type { AcceptRequest } from "../tools/accept";
import { findAgain, type Found } from "./findAgain";

export interface Acceptance {
  /** The baseline, as a report would show it. Only the name of one that the user named. */
  path: string;
  text: string;
  summary: string;
}

export async function acceptFinding(request: AcceptRequest, context: SkillContext): Promise<Acceptance> {
  const found = await findAgain(request, await entriesOnDisk(context), context);
  const { location } = found.finding;
  if (!location) throw new AssayError("INVALID_ARGS", "That finding stands on no code, so no baseline can hold it.");
  const changes = changesToAccept(found, request);
  // Read again, as the search takes a while and what was accepted meanwhile must stay.
  const { path, prefix, text = "" } = await baselineFor(location.path, context);
  const inFile = (entry: BaselineEntry) => withPaths(entry, (each) => each.slice(prefix.length));
  const edits = changes.map(({ entry, replaces }) => ({
    entry: inFile(entry),
    replaces: replaces && inFile(replaces),
  }));
  const what = `${found.finding.rule} at ${locationLabel(location)}`;
  const summary = [headline(what, path, changes, request), ...caveats(found, changes)].join(" ");
  return { path, text: editBaseline(path, text, edits), summary };
}

/** Not the base's, whatever changes the finding is looked for in. A named file need not exist yet. */
async function entriesOnDisk({ workspace, userOptions }: SkillContext): Promise<BaselineEntry[]> {
  const named = userOptions?.baselineFile;
  if (!named) return loadBaseline(workspace, {}, undefined);
  return parseBaseline(basename(named), (await readNamedFile(named)) ?? "");
}

/** The one that holds for a path of a report, with what such paths begin with and its own do not. */
export async function baselineFor(
  path: string,
  { workspace, userOptions }: SkillContext,
): Promise<{ path: string; prefix: string; text?: string }> {
  const named = userOptions?.baselineFile;
  if (named) return { path: basename(named), prefix: "", text: await readNamedFile(named) };
  const folder = workspace.folders.find((each) => path.startsWith(prefixOf(each, workspace)));
  if (!folder) throw new AssayError("PATH_DENIED", "A baseline belongs to a workspace folder.", "Open the folder.");
  const prefix = prefixOf(folder, workspace);
  return { path: prefix + BASELINE_FILE, prefix, text: await readFolderBaseline(workspace, folder) };
}

function headline(what: string, path: string, changes: readonly EntryChange[], { expires }: Terms): string {
  const verb = changes.every(({ replaces }) => replaces) ? "Renewed" : "Accepted";
  return `${verb} ${what} in ${path}${expires ? `, until ${expires}` : ""}.`;
}

function caveats(found: Found, changes: readonly EntryChange[]): string[] {
  const typed = found.run.changes;
  if (typed !== undefined && "base" in parseChangeSpec(typed)) {
    return [
      "Against a revision the base's baseline holds, so that run shows the finding until the base has this entry.",
    ];
  }
  return isShadowedByBase(found, changes)
    ? ["A run on changes still shows it: older, equal code in its file uses the entry first. Accept or fix that too."]
    : [];
}
