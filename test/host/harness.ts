import * as vscode from "vscode";
import { FAMILIES } from "../../src/core/settings";
import { startScriptedOllama } from "../support/scriptedOllama";
import { until } from "../support/until";

export const workspaceUri = (path) => vscode.Uri.joinPath(vscode.workspace.workspaceFolders[0].uri, path);

/** Call inside `describe`: each test gets a scripted Ollama that the extension is pointed at, and default settings after. */
export function withScriptedOllama() {
  const changed = new Set();
  const configure = async (settings) => {
    for (const [key, value] of Object.entries(settings)) {
      changed.add(key);
      await vscode.workspace.getConfiguration("assay").update(key, value, vscode.ConfigurationTarget.Global);
    }
  };
  const openGates = () =>
    configure({
      agentAppSkillsEnabled: true,
      ...Object.fromEntries(FAMILIES.map((name) => [`agentAppSkills.${name}`, true])),
    });
  const harness = { ollama: undefined, configure, openGates };

  beforeEach(async () => {
    await vscode.extensions.getExtension("assay.assay").activate();
    harness.ollama = await startScriptedOllama();
    await configure({ ollamaUrl: harness.ollama.url, rateLimitPerMinute: 1000 });
    await until(async () => (await vscode.lm.selectChatModels({ vendor: "assay", id: "coder:7b" })).length > 0);
  });
  afterEach(async () => {
    await configure(Object.fromEntries([...changed].map((key) => [key, undefined])));
    changed.clear();
    await harness.ollama.close();
    await vscode.commands.executeCommand("workbench.action.closeAllEditors");
  });
  return harness;
}

export async function invokeTool(name, input, token, options = {}) {
  const result = await vscode.lm.invokeTool(
    `assay_${name}`,
    { input, toolInvocationToken: undefined, ...options },
    token,
  );
  return JSON.parse(result.content[0].value);
}

/** Sends a message in the Chat view, and resolves to the plain record of the response. */
export async function chat(query, options = {}) {
  const modelSelector = { vendor: "assay", id: "auto" };
  const result = await vscode.commands.executeCommand("workbench.action.chat.open", {
    query,
    blockOnResponse: true,
    modelSelector,
    ...options,
  });
  return result?.metadata?.record;
}
