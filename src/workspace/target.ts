import { Document } from "../core/document";
import { AssayError } from "../core/errors";
import type { FileChoice } from "./fileKinds";
import { readSources, type Sources } from "./walk";
import type { Entry, Workspace } from "./workspace";

/** Both ends included. */
export interface LineRange {
  first: number;
  last: number;
}

/** What a service is asked to look at. */
export interface Target {
  /** Inline text, or a file or folder of the workspace. */
  source: Document | Entry;
  /** A selection within the text or the file. */
  lines?: LineRange;
}

export function overlaps(a: LineRange, b: LineRange): boolean {
  return a.first <= b.last && b.first <= a.last;
}

export function isFolder({ source }: Target): boolean {
  return !(source instanceof Document) && source.kind === "folder";
}

export async function readTarget(
  workspace: Workspace,
  target: Target,
  signal: AbortSignal,
  choice?: FileChoice,
): Promise<Sources> {
  const { source, lines } = target;
  const sources =
    source instanceof Document
      ? { documents: [source], skipped: [] }
      : await readSources(workspace, source, signal, choice);
  const lineCount = sources.documents[0]?.lineCount ?? 0;
  if (lines && lines.first > lineCount) {
    const message = `${source.path} ends at line ${lineCount}, before startLine.`;
    throw new AssayError("INVALID_ARGS", message, "Choose lines inside it, or leave startLine and endLine out.");
  }
  return sources;
}
