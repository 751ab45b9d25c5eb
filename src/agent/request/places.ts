import { posix } from "node:path";
import { AssayError } from "../../core/errors";
import { shorten } from "../../core/text";
import { kindOfPath } from "../../workspace/fileKinds";
import { walk } from "../../workspace/walk";
import type { Workspace } from "../../workspace/workspace";
import { singular, stemsOf } from "./vocabulary";

export interface RequestedPlace {
  path: string;
  isFolder: boolean;
}

// A file with one of these names is known by its folder: skills/deploy/SKILL.md is "the deploy skill".
const FOLDER_NAMED_FILE = /^(index|main|mod|__init__|skill)$/i;
const LAST_EXTENSION = /(?<=[^/])\.[^/.]*$/;
const ALL_EXTENSIONS = /(?<=[^/])\.[^/]*$/;
const MAX_SHOWN_NAME_LENGTH = 120;

/** The files and folders that a request can name. */
export class Places {
  private readonly byStem = new Map<string, RequestedPlace[]>();
  private bySpokenWord?: Map<string, RequestedPlace[]>;

  private constructor(
    private readonly workspace: Workspace,
    private readonly all: readonly RequestedPlace[],
  ) {
    for (const place of all) addTo(this.byStem, stemOf(posix.basename(place.path).toLowerCase()), place);
  }

  static async of(workspace: Workspace, signal: AbortSignal): Promise<Places> {
    const files: string[] = [];
    for (const { absolutePath } of workspace.folders) {
      const root = await workspace.find(absolutePath);
      // In a workspace too large to list, exact paths still resolve.
      const listing = root && (await walk(workspace, root, signal).catch(ignoreInvalidArgs));
      for (const { path } of listing?.files ?? []) files.push(path);
    }
    const foldersAbove = (path: string) => Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index));
    return new Places(workspace, [
      ...files.map((path) => ({ path, isFolder: false })),
      ...[...new Set(files.flatMap(foldersAbove))].map((path) => ({ path, isFolder: true })),
    ]);
  }

  /** The workspace's own folders. */
  get roots(): RequestedPlace[] {
    const { folders } = this.workspace;
    return folders.length > 1
      ? folders.map(({ name }) => ({ path: name, isFolder: true }))
      : [{ path: ".", isFolder: true }];
  }

  async at(typed: string): Promise<RequestedPlace | undefined> {
    const entry = await this.workspace.resolve(withSlashes(typed)).catch(() => undefined);
    return entry && { path: entry.path, isFolder: entry.kind === "folder" };
  }

  /** The place at that path, or else those whose path ends with it, in any case. A file's extension may be left out. */
  async named(typed: string): Promise<RequestedPlace[]> {
    if (typed === ".") return this.roots;
    const exact = await this.at(typed);
    if (exact) return [exact];
    const ending = `/${withSlashes(typed).replace(/^\.?\/|\/$/g, "")}`.toLowerCase();
    const alike = this.byStem.get(stemOf(posix.basename(ending))) ?? [];
    const matches = ["", LAST_EXTENSION, ALL_EXTENSIONS].map((leftOut) =>
      alike.filter(({ path }) => `/${path.replace(leftOut, "")}`.toLowerCase().endsWith(ending)),
    );
    return matches.find(({ length }) => length > 0) ?? [];
  }

  /** Those whose spoken name has no word but these, in the singular or the plural. */
  calledBy(words: readonly string[]): RequestedPlace[] {
    if (!this.bySpokenWord) {
      this.bySpokenWord = new Map();
      for (const place of this.all) addTo(this.bySpokenWord, stemsOf(spokenName(place))[0] ?? "", place);
    }
    const said = new Set(words.map(singular));
    const candidates = [...said].flatMap((word) => this.bySpokenWord?.get(word) ?? []);
    return candidates.filter((place) => stemsOf(spokenName(place)).every((word) => said.has(word)));
  }

  /** The place that a slip of the finger, or a wrong folder, would explain. */
  nearest(typed: string): RequestedPlace | undefined {
    const wanted = withSlashes(typed).toLowerCase();
    const name = posix.basename(wanted);
    const isSlip = (other: string) => other === name || (stemOf(name).length > 3 && isOneSlipApart(other, name));
    const near = this.all.filter(({ path }) => {
      const own = posix.basename(path).toLowerCase();
      return isSlip(own) || isSlip(stemOf(own)) || stemOf(own) === stemOf(name);
    });
    return near.find(({ path }) => posix.dirname(path).toLowerCase() === posix.dirname(wanted)) ?? near[0];
  }

  /** Why nothing has this name, and what to do. */
  async whyMissing(typed: string): Promise<AssayError> {
    const refusal = await this.workspace.resolve(withSlashes(typed)).catch((error: unknown) => error);
    if (refusal instanceof AssayError && refusal.code === "PATH_DENIED") return refusal;
    const message = `${shorten(typed, MAX_SHOWN_NAME_LENGTH)} does not exist in the workspace.`;
    return new AssayError("INVALID_ARGS", message, this.hintFor(typed));
  }

  hintFor(missing: string): string {
    const near = this.nearest(missing);
    return near ? `Did you mean ${near.path}?` : "Type a path relative to the workspace, or attach the file.";
  }
}

export function isProse(path: string): boolean {
  return /\.(md|mdc|markdown|txt|prompt)$/i.test(path);
}

export function isImage(path: string): boolean {
  return /\.(png|jpe?g|gif|webp)$/i.test(path);
}

/** What people call a place. Empty for a file that is neither code nor prose. */
export function spokenName({ path, isFolder }: RequestedPlace): string {
  if (isFolder) return posix.basename(path);
  if (!kindOfPath(path) && !isProse(path)) return "";
  const stem = stemOf(posix.basename(path));
  const folder = posix.dirname(path);
  return FOLDER_NAMED_FILE.test(stem) && folder !== "." ? posix.basename(folder) : stem;
}

function addTo(index: Map<string, RequestedPlace[]>, key: string, place: RequestedPlace): void {
  const places = index.get(key);
  if (places) places.push(place);
  else index.set(key, [place]);
}

function stemOf(name: string): string {
  return name.replace(/(?<=.)\..*/, "");
}

function withSlashes(typed: string): string {
  return typed.replaceAll("\\", "/");
}

/** One letter is added, left out, replaced, or swapped with the next. */
function isOneSlipApart(one: string, other: string): boolean {
  if (Math.abs(one.length - other.length) > 1) return false;
  let same = 0;
  while (same < one.length && one[same] === other[same]) same += 1;
  const [a, b] = [one.slice(same), other.slice(same)];
  const isSwap = a[0] === b[1] && a[1] === b[0] && a.slice(2) === b.slice(2);
  return isSwap || a.slice(1) === b.slice(1) || a.slice(1) === b || a === b.slice(1);
}

function ignoreInvalidArgs(error: unknown): undefined {
  if (error instanceof AssayError && error.code === "INVALID_ARGS") return undefined;
  throw error;
}
