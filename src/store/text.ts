// Each line of a file has an id, which it keeps while it only moves. That tells equal lines apart.
import { createHash } from "node:crypto";
import { diffArrays } from "diff";
import type { Document, Location, Region } from "../core/document";

/** What is remembered of a text that a file once had. It holds none of it. */
export interface Version {
  lineIds: readonly number[];
  regions?: Region[];
}

/** Where an edit began. Without it, a line that is pasted next to an equal one could be either of the two. */
export type EditStart = Pick<Location, "line" | "column" | "cell">;

/** A diff takes the square of this in steps. Beyond it, all lines from the first change to the last count as new. */
const MAX_CHANGED_LINES = 200;

const digests = new WeakMap<Document, string>();

/** The same under any name. */
export function digestOfContent(document: Document): string {
  let digest = digests.get(document);
  if (!digest) {
    const hash = createHash("sha256").update(JSON.stringify(document.options.regions ?? []));
    digests.set(document, (digest = hash.update(document.text).digest("base64").slice(0, 16)));
  }
  return digest;
}

/** A file's present content. */
export class Text implements Version {
  private linesById?: Map<number, number>;

  constructor(
    readonly document: Document,
    readonly lineIds: readonly number[],
  ) {}

  get digest(): string {
    return digestOfContent(this.document);
  }

  get regions(): Region[] | undefined {
    return this.document.options.regions;
  }

  lineWith(id: number | undefined): number | undefined {
    this.linesById ??= new Map(this.lineIds.map((each, index) => [each, index + 1]));
    return id === undefined ? undefined : this.linesById.get(id);
  }

  /** For each line of a later document, the id that it has here. A line that was written since has none. */
  idsIn(later: Document, start?: EditStart): (number | undefined)[] {
    const [old, now] = [this.document.text.split("\n"), later.text.split("\n")];
    const shortest = Math.min(old.length, now.length);
    const untouched = start ? Math.min(this.linesBefore(start), shortest) : shortest;
    let [head, tail] = [0, 0];
    while (head < untouched && old[head] === now[head]) head += 1;
    while (head + tail < shortest && old.at(-1 - tail) === now.at(-1 - tail)) tail += 1;

    const ids: (number | undefined)[] = this.lineIds.slice(0, head);
    const middle = (lines: string[]) => lines.slice(head, lines.length - tail).map((line) => line.replace(/\s/g, ""));
    const changes = diffArrays(middle(old), middle(now), { maxEditLength: MAX_CHANGED_LINES }) ?? [];
    let oldLine = head;
    for (const { added, removed, count } of changes) {
      for (let line = 0; line < count && !removed; line += 1)
        ids.push(added ? undefined : this.lineIds[oldLine + line]);
      if (!added) oldLine += count;
    }
    while (ids.length < now.length - tail) ids.push(undefined);
    return ids.concat(this.lineIds.slice(old.length - tail));
  }

  private linesBefore(start: EditStart): number {
    const line = textLineOf(start, this);
    const isAtLineEnd = (start.column ?? 1) > Math.max(this.document.lineText(line).length, 1);
    return isAtLineEnd ? line : line - 1;
  }
}

/** In a notebook, lines count through all code cells. */
export function textLineOf({ line, cell }: EditStart, { regions }: Pick<Version, "regions">): number {
  const region = regions?.findLast((other) => other.cell === cell && other.line <= line);
  return region ? line + region.textLine - region.line : line;
}
