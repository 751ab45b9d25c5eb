import { Document } from "../core/document";
import { count } from "../core/text";
import type { ChangeSet } from "../workspace/git/changes";
import { isFolder, type Target } from "../workspace/target";

/** What a report is about, in words. `documents` are those that were read. */
export function scopeOfTarget(target: Target, documents: readonly Document[]): string {
  const { source, lines } = target;
  if (isFolder(target))
    return `${source.path === "." ? "the whole project" : source.path}, ${count(documents.length, "file")}`;
  const name = source instanceof Document ? `${source.path} (given as text)` : source.path;
  const last = lines && Math.min(lines.last, documents[0]?.lineCount ?? lines.last);
  if (!lines) return name;
  return `${name}, ${lines.first === last ? `line ${last}` : `lines ${lines.first} to ${last}`}`;
}

export function scopeOfChanges({ spec, within, files }: ChangeSet): string {
  const which =
    spec.kind === "range"
      ? `changes in ${spec.base}...${spec.head}`
      : spec.kind === "sinceRevision"
        ? `changes since ${spec.base}`
        : `${spec.kind} changes`;
  return `${which}${within && within.path !== "." ? ` under ${within.path}` : ""}, ${count(files.length, "file")}`;
}
