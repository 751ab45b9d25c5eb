import * as vscode from "vscode";
import { AssayError, CancelledError } from "../core/errors";

/** Menus pass other things too. */
export function uriIn(argument: unknown): vscode.Uri | undefined {
  return argument instanceof vscode.Uri ? argument : undefined;
}

export async function pickFolder(): Promise<vscode.Uri> {
  const folders = vscode.workspace.workspaceFolders ?? [];
  if (folders.length === 0)
    throw new AssayError("INVALID_ARGS", "No folder is open.", "Open a folder first.", { step: "openFolder" });
  return answered(folders.length === 1 ? folders[0] : await vscode.window.showWorkspaceFolderPick()).uri;
}

/** Escape cancels the command. */
export function answered<Answer>(answer: Answer | undefined): Answer {
  if (answer === undefined) throw new CancelledError();
  return answer;
}

/** A line that is not empty, without the space around it. */
export async function askForLine(options: vscode.InputBoxOptions, whenEmpty: string): Promise<string> {
  const validateInput = (text: string) => (text.trim() ? undefined : whenEmpty);
  return answered(await vscode.window.showInputBox({ ...options, validateInput })).trim();
}

/** With the report card in front, the file beside it. */
export function activeFile(): vscode.Uri {
  const { activeNotebookEditor, activeTextEditor, visibleTextEditors } = vscode.window;
  const beside = visibleTextEditors.filter(({ viewColumn }) => viewColumn !== undefined);
  const editor = activeTextEditor ?? (beside.length === 1 ? beside[0] : undefined);
  const uri = activeNotebookEditor?.notebook.uri ?? editor?.document.uri;
  if (uri) return uri;
  throw new AssayError("INVALID_ARGS", "No file is open.", "Open a file, or right-click one in the Explorer.");
}
