import type { Document, Location } from "../core/document";
import { partsInForce } from "./parts";
import { type Anchor, followQuote } from "./quotes";
import { isUnder, type Part } from "./results";
import { Succession } from "./succession";
import { digestOfContent, type EditStart, Text, type Version } from "./text";

/** A fix for a finding that analysis cannot see. It holds while the lines that it wrote are there. */
export interface Mend {
  /** The number of the run that reported the finding, and its id there. */
  run: number;
  id: string;
  digest: string;
  lines: number[];
}

const MAX_FORMER_URIS = 5;

/** A file, under whichever name, with all that runs have said about it. */
export class TrackedFile {
  formerUris: string[] = [];
  /** Absent until it is read, and while it is missing. */
  text?: Text;
  /** Of the last text that it had. */
  digest?: string;
  readonly versions = new Map<string, Version>();
  /** As `Date.now()`. */
  missingSince?: number;
  /** On the store's clock. */
  changedAt = 0;
  /** Newest first. */
  parts: readonly Part[] = [];
  mends: readonly Mend[] = [];
  private lastText?: Text;
  private lastLineId?: number;

  constructor(
    readonly id: number,
    public uri: string,
  ) {}

  get partsInForce(): Part[] {
    return partsInForce(this.parts, this.digest);
  }

  /** Takes its content, or that it has none. */
  see(document: Document | undefined, start?: EditStart): void {
    if (!document) {
      this.text = undefined;
      this.missingSince ??= Date.now();
      return;
    }
    const digest = digestOfContent(document);
    if (digest === this.text?.digest) return;
    const carried = this.lastText?.idsIn(document, start) ?? this.versions.get(digest)?.lineIds ?? [];
    const lineIds = Array.from({ length: document.lineCount }, (_, index) => carried[index] ?? this.newLineId());
    this.text = this.lastText = new Text(document, lineIds);
    this.versions.set(digest, { lineIds, regions: this.text.regions });
    [this.digest, this.missingSince] = [digest, undefined];
  }

  /** From the text with this digest to the present one. */
  successionOf(digest: string | undefined): Succession | undefined {
    return this.text && Succession.of(this.versions.get(digest ?? ""), this.text);
  }

  /** Where a location in the text with this digest is now. */
  follow(location: Location, digest: string): Anchor {
    if (this.text?.digest === digest) return { location, isGone: false };
    const succession = this.successionOf(digest);
    return succession ? followQuote(location, succession) : { location, isGone: true };
  }

  private newLineId(): number {
    const highest = (most: number, id: number) => Math.max(most, id);
    this.lastLineId ??= [...this.versions.values()].reduce((most, { lineIds }) => lineIds.reduce(highest, most), 0);
    return (this.lastLineId += 1);
  }
}

export class Files implements Iterable<TrackedFile> {
  private readonly byUri = new Map<string, TrackedFile>();
  private readonly byId = new Map<number, TrackedFile>();
  private lastId = 0;

  [Symbol.iterator](): Iterator<TrackedFile> {
    return this.byUri.values();
  }

  at(uri: string): TrackedFile | undefined {
    return this.byUri.get(uri);
  }

  withId(id: number): TrackedFile | undefined {
    return this.byId.get(id);
  }

  under(uri: string | undefined): TrackedFile[] {
    return [...this].filter((file) => isUnder(file.uri, uri));
  }

  add(uri: string, id = this.lastId + 1): TrackedFile {
    const file = new TrackedFile(id, uri);
    this.lastId = Math.max(this.lastId, id);
    this.byUri.set(uri, file);
    this.byId.set(id, file);
    return file;
  }

  /** A file that had the new name is forgotten. */
  move(file: TrackedFile, uri: string): void {
    const replaced = this.byUri.get(uri);
    if (replaced) this.remove(replaced);
    this.byUri.delete(file.uri);
    file.formerUris = [file.uri, ...file.formerUris].slice(0, MAX_FORMER_URIS);
    this.byUri.set((file.uri = uri), file);
  }

  remove(file: TrackedFile): void {
    this.byUri.delete(file.uri);
    this.byId.delete(file.id);
  }
}
