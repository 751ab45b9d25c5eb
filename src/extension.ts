import { setImmediate as nextTurn } from "node:timers/promises";
import type * as vscode from "vscode";
import { type Editor, registerStandIns } from "./vscode/deferred";

export function activate(context: vscode.ExtensionContext): void {
  context.subscriptions.push(...registerStandIns(context, loadEditor(context)));
}

/** The rest loads in a later turn, so that other extensions can start first. */
async function loadEditor(context: vscode.ExtensionContext): Promise<Editor> {
  await nextTurn();
  return (await import("./vscode/editor")).startEditor(context);
}
