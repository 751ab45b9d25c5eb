import { type Dirent, readdirSync } from "node:fs";
import { sep } from "node:path";
import type { Document } from "../core/document";
import { AssayError } from "../core/errors";
import type { Skipped, SkipReason } from "../core/skipped";
import { compareText } from "../core/text";
import { UnreadableFileError } from "./decode";
import { excuseProse, type FileChoice, reasonToSkipContent, reasonToSkipName } from "./fileKinds";
import { IGNORE_FILES, IgnoreRules } from "./ignoreRules";
import { mapPaced, Pacer } from "./pacing";
import { followLinks, pathInside } from "./realPath";
import { reasonToSkipFolder } from "./skippedFolders";
import type { Entry, Workspace } from "./workspace";

export const MAX_WALK_FILES = 100_000;

export interface Listing {
  files: Entry[];
  skipped: Skipped[];
}

export interface Sources {
  documents: Document[];
  skipped: Skipped[];
}

const VERSION_CONTROL = new Set([".git", ".hg", ".svn"]);

/** A workspace is opened for one call, whose parts share what it has walked. By the absolute path of the start. */
const listings = new WeakMap<Workspace, Map<string, Listing>>();

/** The source files of a folder, in order of path, or one file, which is read whatever its name or content. */
export async function readSources(
  workspace: Workspace,
  entry: Entry,
  signal: AbortSignal,
  choice?: FileChoice,
): Promise<Sources> {
  if (entry.kind === "file") return { documents: [await workspace.read(entry)], skipped: [] };
  const { files, skipped } = await walk(workspace, entry, signal);
  const documents: Document[] = [];
  for (const result of await mapPaced(files, signal, (file) => readSource(workspace, file, choice))) {
    if ("reason" in result) skipped.push(excuseProse(result));
    else documents.push(result);
  }
  return { documents, skipped };
}

/** Those of the files that are source written by hand. */
export async function readOwnSources(
  workspace: Workspace,
  files: readonly Entry[],
  signal: AbortSignal,
): Promise<Document[]> {
  return (await mapPaced(files, signal, (file) => readSource(workspace, file))).filter((result) => "text" in result);
}

/** Reads a file that a walk met, unless it is not source written by hand. */
export async function readSource(workspace: Workspace, file: Entry, choice?: FileChoice): Promise<Document | Skipped> {
  const skip = (reason: SkipReason) => ({ path: file.path, reason });
  const reasonByName = reasonToSkipName(file.path, choice);
  if (reasonByName) return skip(reasonByName);
  try {
    const document = await workspace.read(file);
    const reason = reasonToSkipContent(document);
    return reason ? skip(reason) : document;
  } catch (error) {
    if (error instanceof UnreadableFileError) return skip(error.reason);
    throw error;
  }
}

/** Every regular file under a folder that is not ignored or in a vendored or generated folder. Reads none of them. */
export async function walk(workspace: Workspace, start: Entry, signal: AbortSignal): Promise<Listing> {
  const known = listings.get(workspace) ?? new Map<string, Listing>();
  const listing = known.get(start.absolutePath) ?? (await walkAfresh(workspace, start, signal));
  listings.set(workspace, known.set(start.absolutePath, listing));
  return { files: [...listing.files], skipped: [...listing.skipped] };
}

async function walkAfresh(workspace: Workspace, start: Entry, signal: AbortSignal): Promise<Listing> {
  const pacer = new Pacer(signal);
  const listing: Listing = { files: [], skipped: [] };
  const covered = [start.absolutePath];
  const links: Entry[] = [];
  const skip = ({ path, kind }: Entry, reason: SkipReason) =>
    listing.skipped.push({ path: kind === "folder" ? `${path}/` : path, reason });

  async function visitFolder(folder: Entry, rulesAbove: IgnoreRules): Promise<void> {
    if (pacer.isDue) await pacer.giveWay();
    const children = childrenOf(folder);
    if (!children) return void skip(folder, "unreadable");
    if (listing.files.length + children.length > MAX_WALK_FILES) throw tooManyFiles(start);
    const hasRules = children.some(({ name }) => IGNORE_FILES.includes(name));
    const rules = hasRules ? await rulesAbove.enter(folder.absolutePath) : rulesAbove.descend(folder.absolutePath);

    for (const child of children.filter(({ name }) => !VERSION_CONTROL.has(name))) {
      const entry = childEntry(folder, child);
      if (covered.includes(entry.absolutePath)) continue;
      const builtInReason = child.isFile() ? undefined : reasonToSkipFolder(entry.absolutePath, entry.folder);
      const reason = (await rules.ignores(entry.absolutePath, entry.kind)) ? "ignored" : builtInReason;
      if (reason) skip(entry, reason);
      else if (child.isDirectory()) await visitFolder(entry, rules);
      else if (child.isSymbolicLink()) links.push(entry);
      else if (child.isFile()) listing.files.push(entry);
      else skip(entry, "specialFile");
    }
  }

  async function visitLink(link: Entry): Promise<void> {
    const targetPath = await followLinks(link.absolutePath);
    if (!workspace.place(targetPath)) return void skip(link, "outsideWorkspace");
    const target = await workspace.find(targetPath);
    const isRepeat = covered.some((path) => pathInside(path, targetPath) !== undefined);
    const isLoop = pathInside(targetPath, link.absolutePath) !== undefined;
    if (!target || isRepeat || isLoop) return void skip(link, "link");
    covered.push(targetPath);
    if (target.kind === "file") listing.files.push(target);
    else await visitFolder(target, await IgnoreRules.above(target, workspace.exclude, signal));
  }

  await visitFolder(start, await IgnoreRules.above(start, workspace.exclude, signal));
  for (const link of links) await visitLink(link);
  listing.files.sort((a, b) => compareText(a.path, b.path));
  return listing;
}

function childrenOf({ absolutePath }: Entry): Dirent[] | undefined {
  try {
    return readdirSync(absolutePath, { withFileTypes: true });
  } catch {
    return undefined;
  }
}

function childEntry(parent: Entry, child: Dirent): Entry {
  // Both parts are in normal form already, and `join` would spend much of a large walk finding that out.
  const separator = parent.absolutePath.endsWith(sep) ? "" : sep;
  return {
    kind: child.isDirectory() ? "folder" : "file",
    path: parent.path === "." ? child.name : `${parent.path}/${child.name}`,
    absolutePath: parent.absolutePath + separator + child.name,
    folder: parent.folder,
  };
}

function tooManyFiles({ path }: Entry): AssayError {
  return new AssayError(
    "INVALID_ARGS",
    `The folder ${path} holds more than ${MAX_WALK_FILES.toLocaleString("en-US")} files.`,
    "Choose a folder inside it, or list what does not matter in .assayignore.",
  );
}
