import * as vscode from "vscode";
import { AssayError } from "../../core/errors";
import { BASELINE_FILE } from "../../findings/baselineFile";
import { followLinks } from "../../workspace/realPath";
import { baselineWriter } from "../destinations";
import { withProgressBar } from "../notifications";
import type { SessionRun, Session } from "../session";
import type { Board } from "./board";
import type { LedgerEntry } from "./ledger";

let lastAcceptance: Promise<unknown> = Promise.resolve();

/** Resolves to what was done, in words. One at a time, since each rewrites the file that the one before it wrote. */
export function acceptInBaseline(entry: LedgerEntry, reason: string, session: Session, board: Board): Promise<string> {
  const acceptance = lastAcceptance.then(() => accept(entry, reason, session, board));
  lastAcceptance = acceptance.catch(() => undefined);
  return acceptance;
}

async function accept(entry: LedgerEntry, reason: string, session: Session, board: Board): Promise<string> {
  const { job, finding, place } = entry;
  const workspace = await session.host.workspace(session.host.settings());
  const file = workspace.place(await followLinks(vscode.Uri.parse(place.file).fsPath));
  const opened = vscode.workspace.workspaceFolders?.filter(({ uri }) => uri.scheme === "file");
  const root = file && opened?.[workspace.folders.indexOf(file.folder)];
  if (!root) throw new AssayError("PATH_DENIED", "A baseline belongs to a workspace folder.", "Open the folder first.");
  const write = await baselineWriter(vscode.Uri.joinPath(root.uri, BASELINE_FILE));

  const { id, rule, origin } = finding;
  const seen = { id, rule, origin, location: { ...place.location, path: file.path } };
  // Its own file is the quickest to analyse, and nearly always enough.
  const subjects = [{ path: file.absolutePath }, ...subjectOf(entry), { path: file.folder.absolutePath }];
  const args = { id, reason, seen, runs: subjects.map((subject) => ({ job, ...subject })) };
  const { envelope } = await withProgressBar("Assay", (onProgress, token) =>
    session.call({ name: "baseline_accept", args, caller: "user", onProgress }, token),
  );
  if (!envelope.ok) throw new AssayError(envelope.code, envelope.message, envelope.hint);
  if (!("data" in envelope) || envelope.data.kind !== "acceptance") throw new Error("No baseline came back.");
  await write(envelope.data.text);
  // Its id may have passed to equal code by now, so it is known by its place.
  board.remove((other) => other.finding.rule === rule && isSamePlace(other, entry));
  return envelope.data.summary;
}

function isSamePlace({ place: a }: LedgerEntry, { place: b }: LedgerEntry): boolean {
  return a.file === b.file && (["cell", "line", "column"] as const).every((key) => a.location[key] === b.location[key]);
}

/** What the run that reported it looked at. */
function subjectOf({ run }: LedgerEntry): { path: unknown; changes: unknown }[] {
  const { sourcePath, folder, changes } = (run as SessionRun).call.args;
  const path = sourcePath ?? folder ?? (changes ? "." : undefined);
  return path ? [{ path, changes: changes ?? undefined }] : [];
}
