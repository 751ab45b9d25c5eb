import * as vscode from "vscode";
import { AssayError } from "../../core/errors";
import { FAMILIES } from "../../core/settings";
import type { Commands } from "../deferred";
import { ollamaAddress } from "../host";
import type { Session } from "../session";
import { offerCheckAtFirstUse } from "./checkOffer";
import { askForCredentials } from "./credentials";
import { findOllama } from "./findOllama";
import { modelCommands } from "./models";
import { openSample } from "./sample";
import type { StatusItem } from "./statusItem";
import { updateSetting } from "./updateSetting";

export function setupCommands(
  session: Session,
  status: StatusItem,
  context: vscode.ExtensionContext,
  log: vscode.LogOutputChannel,
): Commands {
  const { executeCommand } = vscode.commands;
  const address = () => ollamaAddress(session.host.settings());
  context.subscriptions.push(offerCheckAtFirstUse(session, context.globalState));
  return {
    ...modelCommands(session, status),
    showStatus: () => status.showMenu(),
    showLog: () => log.show(),
    getStarted: () => openWalkthrough(`${context.extension.id}#start`),
    installOllama: () => vscode.env.openExternal(vscode.Uri.parse("https://ollama.com/download")),
    startOllama: () => startOllama(address().origin),
    setAddress: () => executeCommand("workbench.action.openSettings", "assay.ollamaUrl"),
    setApiKey: () => askForCredentials(context.secrets, address()),
    enableTools,
    trySample: () => openSample(context),
  };
}

/** The editor reads the extensions' walkthroughs only once one is asked for, so a first request shows its own page. */
async function openWalkthrough(id: string): Promise<void> {
  const open = () => vscode.commands.executeCommand("workbench.action.openWalkthrough", id, false);
  await open();
  await open();
}

/** In a terminal, where the user sees its log and can stop it. */
function startOllama(origin: string): void {
  const shellPath = findOllama();
  if (!shellPath) throw new AssayError("MODEL_FAILED", "Ollama was not found.", "Get it from ollama.com.");
  vscode.window
    .createTerminal({
      name: "Ollama",
      shellPath,
      shellArgs: ["serve"],
      env: { OLLAMA_HOST: origin },
      isTransient: true,
    })
    .show(true);
}

async function enableTools(): Promise<void> {
  for (const family of FAMILIES) await updateSetting(`agentAppSkills.${family}`, true);
  await updateSetting("agentAppSkillsEnabled", true);
  void vscode.window.showInformationMessage(
    "Assay's tools are on, for @assay and for other agents in this editor. A tool's result goes to the agent that called it.",
  );
}
