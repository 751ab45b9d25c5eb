import { existsSync } from "node:fs";
import { posix } from "node:path";
import * as vscode from "vscode";
import type { Location } from "../core/document";
import { AssayError } from "../core/errors";
import type { Place } from "../store/entry";
import { recordedUri } from "./uris";

/** A text that findings can lie in: a file, named by its URI, or one cell of it. */
export interface TextAddress {
  file: string;
  cell?: number;
}

const CELL_SCHEME = "vscode-notebook-cell";

export function addressOf(uri: vscode.Uri): TextAddress {
  const cell = cellAt(uri);
  return cell ? { file: cell.notebook.uri.toString(), cell: cell.index + 1 } : { file: uri.toString() };
}

/** A cell has a Uri of its own only while its notebook is open. Until then, this is the notebook's. */
export function uriAt({ file, cell }: TextAddress): vscode.Uri {
  const notebook = cell && vscode.workspace.notebookDocuments.find(({ uri }) => uri.toString() === file);
  return (notebook && cell <= notebook.cellCount && notebook.cellAt(cell - 1).document.uri) || vscode.Uri.parse(file);
}

export function addressOfPlace({ file, location }: Place): TextAddress {
  return { file, cell: location.cell };
}

export function uriOfPlace(place: Place): vscode.Uri {
  const { file, revision } = place;
  return revision === undefined ? uriAt(addressOfPlace(place)) : recordedUri(vscode.Uri.parse(file), revision);
}

/** A notebook that is closed, or in git's record, shows no cells. */
export function isInUnseenCell(place: Place): boolean {
  return place.location.cell !== undefined && uriOfPlace(place).scheme !== CELL_SCHEME;
}

export function rangeOf({ line, endLine, column = 1, endColumn = Number.MAX_SAFE_INTEGER }: Location): vscode.Range {
  return new vscode.Range(line - 1, column - 1, endLine - 1, endColumn - 1);
}

export function openTexts(file: string): vscode.TextDocument[] {
  const { notebookDocuments, textDocuments } = vscode.workspace;
  const notebook = notebookDocuments.find(({ uri }) => uri.toString() === file);
  return notebook?.getCells().map(({ document }) => document) ?? textDocuments.filter(({ uri }) => `${uri}` === file);
}

export function exists(file: string): boolean {
  const uri = vscode.Uri.parse(file);
  return uri.scheme === "file" ? existsSync(uri.fsPath) : openTexts(file).length > 0;
}

export async function writeText(uri: vscode.Uri, text: string): Promise<void> {
  await vscode.workspace.fs.writeFile(uri, Buffer.from(text)).then(undefined, () => {
    const message = `${posix.basename(uri.path)} could not be written.`;
    throw new AssayError(
      "INVALID_ARGS",
      message,
      "Check that you may write to its folder, and that the disk has room.",
    );
  });
}

export async function loadText(address: TextAddress): Promise<vscode.TextDocument> {
  if (address.cell) await vscode.workspace.openNotebookDocument(vscode.Uri.parse(address.file));
  return vscode.workspace.openTextDocument(uriAt(address));
}

/** Shows it where it is already open, and otherwise in the first group, so that it never covers the report card. */
export async function revealText(address: TextAddress, range: vscode.Range, preserveFocus = false): Promise<void> {
  const document = await loadText(address);
  const showsFile = ({ input }: vscode.Tab) =>
    (input instanceof vscode.TabInputText || input instanceof vscode.TabInputNotebook) &&
    input.uri.toString() === address.file;
  const { all, activeTabGroup } = vscode.window.tabGroups;
  const group = [activeTabGroup, ...all].find(({ tabs }) => tabs.some(showsFile));
  const viewColumn = group?.viewColumn ?? vscode.ViewColumn.One;
  const { start, end } = document.validateRange(range);
  await vscode.window.showTextDocument(document, {
    viewColumn,
    preserveFocus,
    selection: new vscode.Range(start, end),
  });
}

/** Staged code shows in the diff that Source Control has for it. */
export async function revealPlace(place: Place, range: vscode.Range, preserveFocus = false): Promise<void> {
  const { file, revision } = place;
  if (revision === undefined) return revealText(addressOfPlace(place), range, preserveFocus);
  const [uri, options] = [
    vscode.Uri.parse(file),
    { selection: range, preserveFocus, viewColumn: vscode.ViewColumn.One },
  ];
  const committed = recordedUri(uri, "HEAD");
  const hasDiff = revision === "" && (await vscode.workspace.fs.stat(committed).then(Boolean, () => false));
  const title = `${posix.basename(uri.path)} (Index)`;
  if (hasDiff) await vscode.commands.executeCommand("vscode.diff", committed, uriOfPlace(place), title, options);
  else await vscode.commands.executeCommand("vscode.open", uriOfPlace(place), options);
}

export function cellAt(uri: vscode.Uri): vscode.NotebookCell | undefined {
  if (uri.scheme !== CELL_SCHEME) return undefined;
  const cells = vscode.workspace.notebookDocuments.flatMap((notebook) => notebook.getCells());
  return cells.find(({ document }) => isSame(document.uri, uri));
}

export function isSame(a: vscode.Uri, b: vscode.Uri): boolean {
  return a.toString() === b.toString();
}
