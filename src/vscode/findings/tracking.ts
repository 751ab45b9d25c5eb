import { stat } from "node:fs/promises";
import * as vscode from "vscode";
import type { Document } from "../../core/document";
import { addressOf, exists, openTexts } from "../texts";
import { findAgain, follow } from "./anchors";
import { type Board, documentOf, liesIn } from "./board";
import type { LedgerPlace } from "./ledger";

const DISK_SETTLE_MS = 300;

/** Keeps the findings with their code through edits, moved cells, renames and changes on the disk. */
export function trackFindings(board: Board): vscode.Disposable {
  const { workspace } = vscode;
  return vscode.Disposable.from(
    workspace.onDidChangeTextDocument((event) => followEdits(board, event)),
    workspace.onDidChangeNotebookDocument((event) => followCells(board, event)),
    workspace.onDidOpenTextDocument((text) => board.findAgainIn(text)),
    workspace.onDidOpenNotebookDocument(({ uri }) => openTexts(`${uri}`).forEach((text) => board.findAgainIn(text))),
    workspace.onDidCloseNotebookDocument(({ uri }) => forgetUnlessOnDisk(board, uri)),
    workspace.onDidCloseTextDocument(({ uri }) => forgetUnlessOnDisk(board, uri)),
    workspace.onDidRenameFiles((event) => board.move((file) => newNameOf(file, event))),
    followDisk(board),
  );
}

function followEdits(board: Board, { document: text, contentChanges }: vscode.TextDocumentChangeEvent): void {
  if (contentChanges.length === 0 || text.uri.scheme === "output") return;
  const address = addressOf(text.uri);
  board.editedAt.set(address.file, Date.now());
  const places = board.ledger.places().filter((place) => liesIn(place, address));
  if (places.length === 0) return;
  const document = documentOf(text);
  for (const place of places) Object.assign(place, follow(place, contentChanges, document));
  board.applyComments(address, document);
}

function followCells(board: Board, { notebook, contentChanges }: vscode.NotebookDocumentChangeEvent): void {
  if (contentChanges.length === 0) return;
  const file = notebook.uri.toString();
  board.editedAt.set(file, Date.now());
  const added = contentChanges.flatMap(({ addedCells }) => addedCells).filter(({ index }) => index >= 0);
  for (const place of board.ledger.places().filter((other) => other.file === file)) {
    for (const { range, addedCells } of contentChanges) {
      const { cell = 0 } = place.location;
      if (cell > range.end)
        place.location = { ...place.location, cell: cell + addedCells.length - range.end + range.start };
      else if (cell > range.start) place.isGone = true;
    }
    for (const cell of added) adopt(place, cell.index + 1, documentOf(cell.document));
  }
  board.announce();
}

/** A cell that is moved, or brought back by an undo, arrives as a new one. */
function adopt(place: LedgerPlace, cell: number, document: Document): void {
  const anchor = place.isGone && findAgain({ ...place.location, cell }, document);
  if (anchor && !anchor.isGone) Object.assign(place, anchor);
}

function forgetUnlessOnDisk(board: Board, uri: vscode.Uri): void {
  const file = uri.toString();
  if (uri.scheme === "file") return board.announce();
  // A change of language closes a document and opens it again at once.
  setImmediate(() => {
    board.editedAt.delete(file);
    if (board.ledger.entries.some(({ place }) => place.file === file) && !exists(file)) {
      board.remove(({ place }) => place.file === file);
    }
  });
}

function newNameOf(file: string, { files }: vscode.FileRenameEvent): string {
  const renamed = files.find(({ oldUri }) => `${file}/`.startsWith(`${oldUri}/`));
  return renamed ? `${renamed.newUri}${file.slice(`${renamed.oldUri}`.length)}` : file;
}

/** Another program, such as git, changed or deleted a file that no editor shows. */
function followDisk(board: Board): vscode.Disposable {
  const touched = new Set<string>();
  let timer: NodeJS.Timeout | undefined;
  const check = async () => {
    const files = new Set(board.ledger.entries.map(({ place }) => place.file));
    const isTouched = (file: string) =>
      [...file.matchAll(/\/|$/g)].some(({ index }) => touched.has(file.slice(0, index)));
    const affected = [...files].filter(isTouched);
    touched.clear();
    await followUnseen(board, affected);
  };
  const note = (uri: vscode.Uri) => {
    touched.add(uri.toString());
    clearTimeout(timer);
    timer = setTimeout(() => void check(), DISK_SETTLE_MS);
  };
  const watcher = vscode.workspace.createFileSystemWatcher("**/*", true);
  return vscode.Disposable.from(watcher, watcher.onDidChange(note), watcher.onDidDelete(note), {
    dispose: () => clearTimeout(timer),
  });
}

/** For findings from before a reload: their files may have changed or gone since. */
export async function followChangesSince(board: Board, time: number): Promise<void> {
  const files = [...new Set(board.ledger.entries.map(({ place }) => place.file))];
  const changedAt = (file: string) =>
    stat(vscode.Uri.parse(file).fsPath).then(
      ({ mtimeMs }) => mtimeMs,
      () => Infinity,
    );
  const times = await Promise.all(files.map(changedAt));
  await followUnseen(
    board,
    files.filter((_, index) => (times[index] ?? 0) >= time),
  );
}

async function followUnseen(board: Board, affected: string[]): Promise<void> {
  const deleted = new Set(affected.filter((file) => !exists(file)));
  if (deleted.size > 0) board.remove(({ place }) => deleted.has(place.file));
  for (const file of affected) {
    // Loading a text is what makes its findings look for their code again.
    const isUnseen = !deleted.has(file) && openTexts(file).length === 0 && !file.endsWith(".ipynb");
    if (isUnseen) await vscode.workspace.openTextDocument(vscode.Uri.parse(file)).then(undefined, () => undefined);
  }
}
