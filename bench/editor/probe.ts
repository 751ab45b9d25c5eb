// Runs inside the extension host, beside the installed extension. run.ts bundles and starts it.
import { execFile } from "node:child_process";
import { appendFileSync, writeFileSync } from "node:fs";
import { monitorEventLoopDelay } from "node:perf_hooks";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import * as vscode from "vscode";
import { until } from "../../test/support/until";
import { BRANCHES, ownFileOf } from "./branches";
import type { FlawedSaves } from "./flawedSaves";
import { SAVED_FILE, SMALL_FOLDER } from "./project";

const SAVES = 20;
const FOLDER_SCANS = 10;
const BRANCH_SWITCHES = 4;
const SETTLE_MS = 10_000;
const MEMORY_SCANS = 200;
const MEMORY_EVERY = 50;
// As between a user's saves: the last one's work is over.
const PAUSE_MS = 700;
const CLOSE_WATCH = { patienceMs: 60_000, everyMs: 2 };

const { executeCommand } = vscode.commands;
const uriOf = (path: string) => vscode.Uri.joinPath(vscode.workspace.workspaceFolders![0]!.uri, path);

type Code = { value: string };

export type Figures = Awaited<ReturnType<typeof measure>>;

export async function run(): Promise<void> {
  const saves = process.env.ASSAY_BENCH_SAVES;
  const isOfBranches = process.env.ASSAY_BENCH_ONLY === "branches";
  const figures = await (saves ? savesInApplication(JSON.parse(saves)) : isOfBranches ? branchSwitches() : measure());
  writeFileSync(process.env.ASSAY_BENCH_RESULT_FILE!, JSON.stringify(figures));
}

/** For each file, the time from each save to its finding. */
async function savesInApplication(files: FlawedSaves[]): Promise<number[][]> {
  const times: number[][] = [];
  for (const { path, additions } of files) {
    const { document } = await vscode.window.showTextDocument(uriOf(path));
    times.push([]);
    for (const addition of additions) {
      await sleep(PAUSE_MS);
      const edit = new vscode.WorkspaceEdit();
      edit.insert(document.uri, document.positionAt(document.getText().length), addition);
      await vscode.workspace.applyEdit(edit);
      const isAdded = ({ range, code }: vscode.Diagnostic) =>
        range.start.line === document.lineCount - 1 && (code as Code).value === "code-injection";
      const [savedAt, foundAt] = await Promise.all([nextSave(), shownAt(document.uri, isAdded), document.save()]);
      times.at(-1).push(foundAt - savedAt);
    }
    await executeCommand("workbench.action.closeAllEditors");
  }
  return times;
}

function nextSave(): Promise<number> {
  return new Promise((resolve) => {
    const listener = vscode.workspace.onDidSaveTextDocument(() => (listener.dispose(), resolve(performance.now())));
  });
}

async function measure() {
  const extension = vscode.extensions.getExtension("assay.assay")!;
  const wasActive = extension.isActive;
  const activeAt = await until(() => extension.isActive, CLOSE_WATCH).then(() => performance.now());
  await executeCommand("assay.clearFindings");
  const readyMs = wasActive ? undefined : performance.now() - activeAt;
  const hasParser = Object.keys(require.cache).some((path) => /assay.*tree-sitter/.test(path));
  const activationMs = await activationTime();
  if (process.env.ASSAY_BENCH_ONLY === "activation") return { activationMs, readyMs, hasParser };
  return {
    activationMs,
    readyMs,
    hasParser,
    work: { ...(await saves()), ...(await folderScans()), memory: await memory() },
  };
}

/** The editor's own record: loading the code, calling `activate`, and waiting for it. */
async function activationTime(): Promise<number[]> {
  await executeCommand("perfview.show");
  const row = await until(() => {
    const text = vscode.window.activeTextEditor?.document.getText() ?? "";
    return /^\| assay\.assay +\| \w+ +\| (\d+) +\| (\d+) +\| (\d+) /m.exec(text);
  }, CLOSE_WATCH);
  await executeCommand("workbench.action.closeAllEditors");
  return row.slice(1).map(Number);
}

/** Each save adds one flaw, whose source is in another file, and one bug. A time ends when its diagnostic is set. */
async function saves() {
  const uri = uriOf(SAVED_FILE);
  const openedAt = performance.now();
  const { document } = await vscode.window.showTextDocument(uri);
  const firstOpenMs = (await shownAt(uri, () => true)) - openedAt;
  const [flawMs, bugMs]: number[][] = [[], []];
  for (let save = 0; save < SAVES; save += 1) {
    await sleep(PAUSE_MS);
    const { line } = document.positionAt(document.getText().indexOf(`exports.find${save} =`));
    const edit = new vscode.WorkspaceEdit();
    const added = `  await pool.query("DELETE FROM s${save} WHERE a = " + name);\n  if (name.a${save} < name.a${save}) return [];\n`;
    edit.insert(uri, new vscode.Position(line + 1, 0), added);
    await vscode.workspace.applyEdit(edit);
    const savedAt = nextSave();
    const shown = ["sql-injection", "bugs/self-comparison"].map((rule, index) =>
      shownAt(uri, ({ range, code }) => range.start.line === line + 1 + index && (code as Code).value === rule),
    );
    await document.save();
    flawMs!.push((await shown[0]!) - (await savedAt));
    bugMs!.push((await shown[1]!) - (await savedAt));
  }
  return { savedLines: document.lineCount - 2 * SAVES, firstOpenMs, flawMs: flawMs!, bugMs: bugMs! };
}

/** With the Findings view and the report card open, from the command until every finding is in Problems. */
async function folderScans() {
  await executeCommand("assay.findings.focus");
  await executeCommand("assay.showReport");
  const scans = [];
  for (let scan = 0; scan < FOLDER_SCANS; scan += 1) {
    await executeCommand("assay.clearFindings");
    await sleep(2 * PAUSE_MS);
    const blocking = watchBlocking();
    const { durationMs } = await command("assay.scanFolder", uriOf("src"));
    await sleep(3 * PAUSE_MS);
    scans.push({ durationMs, ...blocking(), problems: problemCount() });
  }
  return { scans };
}

/** With the Findings view and the report card open, from the checkout until the other branch's findings show. */
export async function branchSwitches() {
  await executeCommand("assay.findings.focus");
  await executeCommand("assay.showReport");
  await command("assay.scanFolder", uriOf("src"));
  const switches = [];
  for (let number = 1; number <= BRANCH_SWITCHES; number += 1) {
    const branch = BRANCHES[number % 2];
    await sleep(SETTLE_MS);
    const startedAt = performance.now();
    const checkout = promisify(execFile)("git", ["checkout", "--quiet", branch], { cwd: uriOf("").fsPath });
    const blocking = watchBlocking();
    await checkout;
    const isShown = () => vscode.languages.getDiagnostics(uriOf(ownFileOf(branch))).length > 0;
    await until(isShown, { patienceMs: 600_000, everyMs: 20 });
    const durationMs = performance.now() - startedAt;
    // The other views are drawn, and the store is saved.
    await sleep(SETTLE_MS);
    switches.push({ durationMs, ...blocking(), problems: problemCount() });
  }
  return switches;
}

function problemCount(): number {
  return vscode.languages.getDiagnostics().flatMap(([, all]) => all.filter(({ source }) => source === "Assay")).length;
}

function watchBlocking(): () => { longestBlockMs: number; longestTurnMs: number } {
  const delay = monitorEventLoopDelay({ resolution: 1 });
  delay.enable();
  const longestTurn = watchTurns();
  return () => (delay.disable(), { longestBlockMs: delay.max / 1e6, longestTurnMs: longestTurn() });
}

/** The most processor time that this thread used without yielding. Unlike a delay, it leaves out waiting for a core. */
function watchTurns(): () => number {
  const used = () => {
    const { user, system } = (process as unknown as { threadCpuUsage(): NodeJS.CpuUsage }).threadCpuUsage();
    return (user + system) / 1000;
  };
  let [last, longest] = [used(), 0];
  const timer = setInterval(() => ([last, longest] = [used(), Math.max(longest, used() - last)]), 1);
  return () => (clearInterval(timer), longest);
}

async function memory() {
  setFlagsFromString("--expose-gc");
  const collectGarbage = runInNewContext("gc") as () => void;
  await executeCommand("assay.clearFindings");
  const samples = [];
  for (let scans = 1; scans <= MEMORY_SCANS; scans += 1) {
    // A changed file is parsed anew.
    appendFileSync(uriOf(`${SMALL_FOLDER}/store0.js`).fsPath, `// ${scans}\n`);
    await command("assay.scanFolder", uriOf(SMALL_FOLDER));
    if (scans % MEMORY_EVERY !== 0) continue;
    await sleep(PAUSE_MS);
    collectGarbage();
    const { rss, heapUsed } = process.memoryUsage();
    samples.push({ scans, rss, heapUsed });
  }
  return samples;
}

async function command(id: string, uri: vscode.Uri): Promise<{ durationMs: number }> {
  const envelope = await executeCommand<{ ok: boolean; message: string; durationMs: number }>(id, uri);
  if (!envelope.ok) throw new Error(envelope.message);
  return envelope;
}

function shownAt(uri: vscode.Uri, matches: (diagnostic: vscode.Diagnostic) => boolean): Promise<number> {
  const isShown = () =>
    vscode.languages.getDiagnostics(uri).some((other) => other.source === "Assay" && matches(other));
  // The editor's event for this comes 50 ms late.
  return until(isShown, CLOSE_WATCH).then(() => performance.now());
}
