import * as vscode from "vscode";
import { ollamaTerminal } from "./ollamaTerminal";

/** A copy, so that it can be edited. One that is already there is kept, with the user's changes. */
export async function copySample(context: vscode.ExtensionContext): Promise<vscode.Uri> {
  const { fs } = vscode.workspace;
  const copy = folderOfCopy(context);
  const isThere = await fs.stat(copy).then(Boolean, () => false);
  if (!isThere) await fs.copy(vscode.Uri.joinPath(context.extensionUri, "sample"), copy);
  return copy;
}

/** Opening a folder in this window would end its terminals, and Ollama with the one that it runs in. */
export async function openSample(copy: vscode.Uri): Promise<void> {
  const forceNewWindow = Boolean(vscode.workspace.workspaceFolders?.length || ollamaTerminal());
  await vscode.commands.executeCommand("vscode.openFolder", copy, { forceNewWindow });
}

/** The walkthrough stays behind when the sample opens, so an empty window there shows what to try. */
export async function introduceSample(context: vscode.ExtensionContext): Promise<void> {
  const copy = folderOfCopy(context);
  const isInSample = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath === copy.fsPath;
  if (!isInSample || vscode.window.tabGroups.all.some(({ tabs }) => tabs.length > 0)) return;
  await vscode.commands.executeCommand("markdown.showPreview", vscode.Uri.joinPath(copy, "README.md"));
}

function folderOfCopy({ globalStorageUri }: vscode.ExtensionContext): vscode.Uri {
  return vscode.Uri.joinPath(vscode.Uri.file(globalStorageUri.fsPath), "assay-sample");
}
