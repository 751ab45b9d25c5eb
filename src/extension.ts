import { setImmediate as nextTurn } from "node:timers/promises";
import type * as vscode from "vscode";
import { type Editor, registerStandIns } from "./vscode/deferred";

let editor: Promise<Editor> | undefined;

export function activate(context: vscode.ExtensionContext): void {
  context.subscriptions.push(...registerStandIns(context, (editor = loadEditor(context))));
}

export async function deactivate(): Promise<void> {
  await (await editor)?.save();
}

/** The rest loads in a later turn, so that other extensions can start first. */
async function loadEditor(context: vscode.ExtensionContext): Promise<Editor> {
  await nextTurn();
  return (await import("./vscode/editor")).startEditor(context);
}
