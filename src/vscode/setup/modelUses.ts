import * as vscode from "vscode";
import type { ModelUse } from "../../model/connection";

/** Every attempt of this window to get a model's reply, whether by a command, chat, a tool or another extension. */
export const modelUses = new vscode.EventEmitter<ModelUse>();
