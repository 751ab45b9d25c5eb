import { lstatSync } from "node:fs";
import { stat } from "node:fs/promises";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import type { Document } from "../core/document";
import { AssayError } from "../core/errors";
import { toDocument } from "./decode";
import { followLinks, isOnForeignShare, pathInside } from "./realPath";
import { readDocument } from "./recentFiles";

export interface WorkspaceFolder {
  name: string;
  absolutePath: string;
}

export interface WorkspaceOptions {
  folders: { name?: string; absolutePath: string }[];
  /** The text of editors with unsaved changes, by absolute path. */
  unsaved?: ReadonlyMap<string, string>;
  /** Patterns in the syntax of `.gitignore`, relative to each folder. */
  exclude?: readonly string[];
}

/** A file or folder that has passed the path rules. */
export interface Entry {
  kind: "file" | "folder";
  /** As reports show it. A lone workspace folder itself is `.`. */
  path: string;
  /** With links resolved. Never shown. */
  absolutePath: string;
  folder: WorkspaceFolder;
}

const MAX_PATH_LENGTH = 4096;

/** The only door to the user's files. Nothing outside its folders can be resolved, and so nothing outside is read. */
export class Workspace {
  /** By path, each file as it was first read. */
  readonly textsRead = new Map<string, Document>();

  private constructor(
    readonly folders: readonly WorkspaceFolder[],
    readonly unsaved: ReadonlyMap<string, string>,
    readonly exclude: readonly string[],
  ) {}

  static async open({ folders, unsaved = new Map(), exclude = [] }: WorkspaceOptions): Promise<Workspace> {
    const realFolders: WorkspaceFolder[] = [];
    for (const { absolutePath, name = basename(absolutePath) } of folders) {
      const isTaken = realFolders.some((other) => other.name === name);
      const uniqueName = isTaken ? `${name}-${realFolders.length + 1}` : name;
      realFolders.push({ name: uniqueName, absolutePath: await followLinks(absolutePath) });
    }
    const realUnsaved = new Map<string, string>();
    for (const [path, text] of unsaved) realUnsaved.set(await followLinks(path), text);
    return new Workspace(realFolders, realUnsaved, exclude);
  }

  /** Takes a path as a user or a model typed it. */
  async resolve(typed: string): Promise<Entry> {
    if (typed.includes("\0") || typed.length > MAX_PATH_LENGTH) {
      throw new AssayError("INVALID_ARGS", "That is not a valid path.", "Give a path relative to the workspace.");
    }
    const candidates = new Set(await Promise.all(this.candidates(typed).map((path) => this.follow(path))));
    const inside = [...candidates].filter((path) => this.place(path));
    if (inside.length === 0) throw this.denied();

    const found = (await Promise.all(inside.map((path) => this.entryAt(path)))).filter((entry) => entry !== undefined);
    if (found.length > 1) {
      const names = found.map((entry) => entry.path).join(", ");
      throw new AssayError("INVALID_ARGS", `The path is ambiguous: ${names}.`, "Start it with the folder's name.");
    }
    if (found[0]) return found[0];
    if (inside.length < candidates.size) throw this.denied();
    const shown = isAbsolute(typed) ? this.place(inside[0] ?? "")?.path : typed;
    throw new AssayError("INVALID_ARGS", `${shown} does not exist.`, "Give a path relative to the workspace.");
  }

  /** For paths that code derives, such as imports and links: what is missing or outside is simply not there. */
  async find(absolutePath: string): Promise<Entry | undefined> {
    return this.entryAt(await this.follow(absolutePath));
  }

  /** A `find` for many files at one time, which follows the links to each folder once. */
  finder(): (absolutePath: string) => Promise<Entry | undefined> {
    const realFolders = new Map<string, string>();
    return async (absolutePath) => {
      const folder = dirname(absolutePath);
      const realFolder = realFolders.get(folder) ?? (await this.follow(folder));
      realFolders.set(folder, realFolder);
      const place = this.place(realFolder === folder ? absolutePath : join(realFolder, basename(absolutePath)));
      return place && isPlainFile(place.absolutePath) ? { ...place, kind: "file" } : this.find(absolutePath);
    };
  }

  /** Where a path with its links already resolved lies in the workspace. */
  place(absolutePath: string): Omit<Entry, "kind"> | undefined {
    for (const folder of this.folders) {
      const relative = pathInside(folder.absolutePath, absolutePath);
      if (relative === undefined) continue;
      const segments = [this.folders.length > 1 ? folder.name : "", relative].filter(Boolean);
      return { path: segments.join("/") || ".", absolutePath, folder };
    }
    return undefined;
  }

  /** The inverse of `place`, for a path that a report shows. */
  absolutePathOf(shownPath: string): string | undefined {
    if (this.folders.length === 1) return this.candidates(shownPath)[0];
    return this.candidatesByFolderName(shownPath)[0];
  }

  /** Unsaved editor text wins over the disk. Throws an `UnreadableFileError` that says why a file cannot be read. */
  async read(file: Entry): Promise<Document> {
    const unsaved = this.unsaved.get(file.absolutePath);
    const document =
      unsaved === undefined ? readDocument(file.path, file.absolutePath) : toDocument(file.path, unsaved);
    if (!this.textsRead.has(file.path)) this.textsRead.set(file.path, document);
    return document;
  }

  private async follow(path: string): Promise<string> {
    const folders = this.folders.map(({ absolutePath }) => absolutePath);
    return isOnForeignShare(path, folders) ? path : followLinks(path);
  }

  private candidates(typed: string): string[] {
    const inEachFolder = this.folders.map((folder) => resolve(folder.absolutePath, typed));
    return this.folders.length > 1 ? [...this.candidatesByFolderName(typed), ...inEachFolder] : inEachFolder;
  }

  private candidatesByFolderName(typed: string): string[] {
    return this.folders
      .filter(({ name }) => `${typed.replaceAll("\\", "/")}/`.startsWith(`${name}/`))
      .map(({ name, absolutePath }) => resolve(absolutePath, `.${typed.slice(name.length)}`));
  }

  private async entryAt(realPath: string): Promise<Entry | undefined> {
    const place = this.place(realPath);
    if (!place) return undefined;
    const stats = await stat(realPath).catch(() => undefined);
    if (!stats && !this.unsaved.has(realPath)) return undefined;
    return { ...place, kind: stats?.isDirectory() ? "folder" : "file" };
  }

  private denied(): AssayError {
    return this.folders.length === 0
      ? new AssayError(
          "PATH_DENIED",
          "No folder is open, so no path can be read.",
          "Open a folder, or pass the text.",
          { step: "openFolder" },
        )
      : new AssayError("PATH_DENIED", "The path leads outside the workspace.", { step: "stayInWorkspace" });
  }
}

function isPlainFile(path: string): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false })?.isFile() ?? false;
  } catch {
    return false;
  }
}
