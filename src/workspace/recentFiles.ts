// The editor analyses on every save, and looks through the other files each time. One is read again only when it changed.
import { statSync } from "node:fs";
import type { Document } from "../core/document";
import { throwIfAborted } from "../core/errors";
import { readSource } from "./walk";
import type { Entry, Workspace } from "./workspace";

const PARALLEL_READS = 32;
const MAX_KEPT_CHARACTERS = 50_000_000;

/** By absolute path. */
const kept = new Map<string, { stamp: string; document?: Document }>();
let keptCharacters = 0;

/** Those of the files that are source written by hand. A file that has not changed gives the very same document. */
export async function readRecent(
  workspace: Workspace,
  files: readonly Entry[],
  signal: AbortSignal,
): Promise<Document[]> {
  const documents: (Document | undefined)[] = [];
  for (let next = 0; next < files.length; next += PARALLEL_READS) {
    throwIfAborted(signal);
    documents.push(
      ...(await Promise.all(files.slice(next, next + PARALLEL_READS).map((file) => read(workspace, file)))),
    );
  }
  return documents.filter((document) => document !== undefined);
}

async function read(workspace: Workspace, file: Entry): Promise<Document | undefined> {
  const stamp = workspace.unsaved.has(file.absolutePath) ? undefined : stampOf(file);
  const known = kept.get(file.absolutePath);
  if (known && known.stamp === stamp) return known.document;
  const source = await readSource(workspace, file);
  const document = "text" in source ? source : undefined;
  const growth = (document?.text.length ?? 0) - (known?.document?.text.length ?? 0);
  if (stamp && keptCharacters + growth <= MAX_KEPT_CHARACTERS) {
    kept.set(file.absolutePath, { stamp, document });
    keptCharacters += growth;
  }
  return document;
}

/** The round trip of an asynchronous call would cost more than the answer. */
function stampOf({ absolutePath, path }: Entry): string | undefined {
  try {
    const { mtimeMs, size } = statSync(absolutePath);
    return `${mtimeMs} ${size} ${path}`;
  } catch {
    return undefined;
  }
}
