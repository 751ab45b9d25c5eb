import * as vscode from "vscode";
import { AssayError } from "../core/errors";
import { BASELINE_FILE } from "../findings/baselineFile";
import { saveBaseline } from "../findings/saveBaseline";
import { checkDestination, type Destination } from "../workspace/destinations";
import { openTexts } from "./texts";

export async function checkWrite(uri: vscode.Uri, kind: Omit<Destination, "file">): Promise<void> {
  const folders = (vscode.workspace.workspaceFolders ?? []).map((folder) => folder.uri.fsPath);
  if (uri.scheme === "file") await checkDestination({ ...kind, file: uri.fsPath }, folders);
}

/**
 * To be made before the call that computes the new text. That call reads unsaved changes, so they are saved with it,
 * and what is typed after its start is not overwritten.
 */
export async function baselineWriter(uri: vscode.Uri): Promise<(text: string) => Promise<void>> {
  await checkWrite(uri, { role: "baseline", isOwn: () => true });
  const unsaved = () => openTexts(uri.toString()).find(({ isDirty }) => isDirty);
  const textAtStart = unsaved()?.getText();
  return async (text) => {
    const document = unsaved();
    const isAsRead = textAtStart === undefined ? !document : openTexts(uri.toString())[0]?.getText() === textAtStart;
    if (!isAsRead) throw new AssayError("INVALID_ARGS", `${BASELINE_FILE} was edited meanwhile.`, "Try again.");
    if (!document) return saveBaseline(uri.fsPath, text);
    const edit = new vscode.WorkspaceEdit();
    edit.replace(uri, new vscode.Range(document.positionAt(0), document.positionAt(Infinity)), text);
    if ((await vscode.workspace.applyEdit(edit)) && (await isSaved(document))) return;
    throw new AssayError("INVALID_ARGS", `${BASELINE_FILE} could not be saved.`, "Open it, and save it yourself.");
  };
}

/** The first save may only be the end of an automatic one, which began before the edit. */
export async function isSaved(document: vscode.TextDocument): Promise<boolean> {
  for (let attempt = 0; attempt < 2 && document.isDirty; attempt += 1) await document.save();
  return !document.isDirty;
}
