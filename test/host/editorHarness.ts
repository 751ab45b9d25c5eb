import * as vscode from "vscode";
import { findings, startScriptedOllama } from "../support/scriptedOllama";
import { until } from "../support/until";
import { workspaceUri } from "./harness";

export const run = (command, ...args): Thenable<any> => vscode.commands.executeCommand(`assay.${command}`, ...args);

let tests = 0;

/**
 * Call inside `describe`. Its tests share these settings and a scripted Ollama, because changing a setting is slow.
 * Each gets a folder of its own in the workspace, and leaves no finding behind.
 */
export function withEditor(settings) {
  const harness = { ollama: undefined };
  const configure = async (values) => {
    for (const key of ["ollamaUrl", ...Object.keys(settings)]) {
      await vscode.workspace.getConfiguration("assay").update(key, values[key], vscode.ConfigurationTarget.Global);
    }
  };
  const uriOf = (path = "") => workspaceUri(`scratch${tests}/${path}`.replace(/\/$/, ""));
  const write = async (path, text) => {
    await vscode.workspace.fs.writeFile(uriOf(path), Buffer.from(text));
    return uriOf(path);
  };
  const open = async (path, text) => (await vscode.window.showTextDocument(await write(path, text))).document;

  before(async () => {
    harness.ollama = await startScriptedOllama();
    await configure({ ...settings, ollamaUrl: harness.ollama.url });
  });
  after(() => Promise.all([configure({}), harness.ollama.close()]));
  beforeEach(async () => {
    tests += 1;
    Object.assign(harness.ollama, { requests: [], reply: () => findings() });
    await vscode.workspace.fs.createDirectory(uriOf());
  });
  afterEach(async () => {
    await vscode.workspace.saveAll();
    await vscode.commands.executeCommand("workbench.action.closeAllEditors");
    await vscode.workspace.fs.delete(uriOf(), { recursive: true });
    await run("clearFindings");
  });
  return { harness, uriOf, write, open };
}

export const problemsIn = (uri) => vscode.languages.getDiagnostics(uri).filter(({ source }) => source === "Assay");

/** Waits until the text's problems stand on exactly these lines, which count from 1. */
export async function problemsAt(uri, ...lines) {
  const shown = () =>
    problemsIn(uri)
      .map(({ range }) => range.start.line + 1)
      .sort((a, b) => a - b)
      .join();
  await until(() => shown() === lines.join()).catch(() => {
    throw new Error(`Expected problems on lines [${lines}] of ${uri}, and they are on [${shown()}].`);
  });
  return problemsIn(uri);
}

export async function quickFixesAt(uri, line): Promise<vscode.CodeAction[]> {
  const range = new vscode.Range(line - 1, 0, line - 1, 1);
  const actions: vscode.CodeAction[] = await vscode.commands.executeCommand(
    "vscode.executeCodeActionProvider",
    uri,
    range,
    "quickfix",
  );
  return actions.filter(({ command, edit }) => edit || command?.command.startsWith("assay."));
}

/** Runs the quick fix that calls this command, with more arguments in place of what it would ask for. */
export async function runQuickFix(uri, line, name, ...more) {
  const { command } = (await quickFixesAt(uri, line)).find((action) => action.command?.command === `assay.${name}`);
  return run(name, ...command.arguments, ...more);
}

export async function replace(document: vscode.TextDocument, old: string, text: string) {
  // The editor refuses an edit for a version of the text that it has just reloaded.
  await until(() => {
    const start = document.getText().indexOf(old);
    const edit = new vscode.WorkspaceEdit();
    edit.replace(
      document.uri,
      new vscode.Range(document.positionAt(start), document.positionAt(start + old.length)),
      text,
    );
    return vscode.workspace.applyEdit(edit);
  });
}

export const readText = async (uri) => Buffer.from(await vscode.workspace.fs.readFile(uri)).toString();

export const previewTabs = () =>
  vscode.window.tabGroups.all
    .flatMap(({ tabs }) => tabs)
    .filter(({ input }) => input instanceof vscode.TabInputTextDiff);
