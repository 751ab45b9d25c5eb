// Keeps each file's name and text as they are in the project.
import { posix } from "node:path";
import type { Document } from "../core/document";
import type { Dismissals } from "./dismissals";
import type { TrackedFile } from "./files";
import { mapPaced } from "./paced";
import { isUnder } from "./results";
import type { State } from "./state";
import { digestOfContent, type EditStart } from "./text";

export interface TextSource {
  /** An editor's text, or else the file's. Nothing, if it is missing or is no text. */
  read(uri: string): Document | undefined;
}

/** Of the files that another program made in one go, no more are compared with those that are missing. */
const MAX_LOOKED_AT = 2_000;
const MAX_FOLDERS = 10;

export class Tracker {
  private readonly misread = new WeakMap<TrackedFile, number>();

  constructor(
    private readonly state: State,
    private readonly dismissals: Dismissals,
    private readonly source: TextSource,
    private readonly onRename: (from: string, to: string) => void,
  ) {}

  /** A file that has the text of one that has just gone missing is that one. */
  track(uri: string): TrackedFile {
    const { files } = this.state;
    const document = files.at(uri) ? undefined : this.source.read(uri);
    const known = files.at(uri) ?? (document && this.adoptMoved(uri, document));
    if (known) return known;
    const file = files.add(uri);
    file.see(document);
    return file;
  }

  /** Returns whether it has changed. */
  update(file: TrackedFile, start?: EditStart): boolean {
    const [digest, wasMissing] = [file.digest, file.missingSince !== undefined];
    file.see(this.source.read(file.uri), start);
    const isMissing = file.missingSince !== undefined;
    const hasChanged = file.digest !== digest || isMissing !== wasMissing;
    if (hasChanged) file.changedAt = this.state.noteChange();
    return hasChanged;
  }

  /** A run may see a change before the editor tells of it, or miss one that the editor has told of. */
  compare(file: TrackedFile, digestRead: string, runNumber: number): void {
    if (digestRead === file.text?.digest) return;
    this.update(file);
    const isMisread = digestRead !== file.text?.digest && file.changedAt < runNumber;
    // Once is enough: through a link, a run may always read another text.
    if (isMisread && this.misread.get(file) !== file.changedAt) {
      this.misread.set(file, (file.changedAt = this.state.noteChange()));
    }
  }

  /** For files and folders that another program has made, changed or deleted. */
  async reread(uris: readonly string[]): Promise<boolean> {
    const { files } = this.state;
    const touched = new Set(uris);
    const touchedPartOf = ({ uri }: TrackedFile) =>
      Array.from(uri.matchAll(/\/|$/g), ({ index }) => uri.slice(0, index)).find((part) => touched.has(part));
    const changed = await mapPaced([...files], (file) => touchedPartOf(file) && this.update(file));

    const missing = [...files].filter(({ text }) => !text);
    const extensions = new Set(missing.map(({ uri }) => posix.extname(uri)));
    // A folder that is moved is reported by its two names alone.
    const folders = uris.filter((uri) => posix.extname(uri) === "").slice(0, MAX_FOLDERS);
    const inMovedFolder = missing.flatMap((file) => {
      const rest = file.uri.slice(touchedPartOf(file)?.length ?? Infinity);
      return rest ? folders.map((folder) => folder + rest) : [];
    });
    const unknown = [...uris.filter((uri) => extensions.has(posix.extname(uri))), ...inMovedFolder].slice(
      0,
      MAX_LOOKED_AT,
    );
    const moved = await mapPaced(unknown, (uri) => {
      const document = files.at(uri) ? undefined : this.source.read(uri);
      return document && this.adoptMoved(uri, document);
    });
    return [...changed, ...moved].some(Boolean);
  }

  /** A file or a folder. */
  rename(from: string, to: string): void {
    const { state } = this;
    this.onRename(from, to);
    for (const file of state.files.under(from)) this.move(file, renamed(file.uri, from, to));
    state.scopes = state.scopes.map((scope) => {
      const { uri } = scope.request;
      return { ...scope, request: { ...scope.request, uri: uri && renamed(uri, from, to) } };
    });
    state.noteChange();
  }

  private adoptMoved(uri: string, document: Document): TrackedFile | undefined {
    const digest = digestOfContent(document);
    const alike = [...this.state.files].filter((file) => file.digest === digest && document.text.trim());
    const hasSameName = (file: TrackedFile) => Number(posix.basename(file.uri) === posix.basename(uri));
    const moved = alike.sort((a, b) => hasSameName(b) - hasSameName(a)).find((file) => !this.source.read(file.uri));
    if (moved) this.rename(moved.uri, uri);
    return moved;
  }

  private move(file: TrackedFile, uri: string): void {
    this.dismissals.move(file.uri, uri);
    this.state.files.move(file, uri);
    this.update(file);
    file.changedAt = this.state.noteChange();
  }
}

export function renamed(uri: string, from: string, to: string): string {
  return isUnder(uri, from) ? to + uri.slice(from.length) : uri;
}
