import * as vscode from "vscode";
import { isScorablePath } from "../../score/modes";
import { errorEnvelope } from "../../skills/envelope";
import { callFor, type Job } from "../../skills/jobs";
import { kindOfPath, reasonToSkipContent, reasonToSkipName } from "../../workspace/fileKinds";
import { type Board, documentOf } from "../findings/board";
import type { Session } from "../session";
import { addressOf, openTexts } from "../texts";
import { isReachedByWalk } from "./reachedByWalk";

// Accepting findings for the team, or no longer, changes what every open file shows.
const PROJECT_FILES = "**/{assay.baseline.json,assay.config.json}";
const DIRTY_MARK_MS = 200;

/** Runs analysis, never a model, on a file when it comes into view and when it is saved. One file at a time. */
export class BackgroundAnalysis implements vscode.Disposable {
  /** The newest request is served first: it is the one that the user is looking at. */
  private readonly waiting = new Set<string>();
  private readonly seen = new Set<string>();
  private readonly savedVersions = new WeakMap<vscode.TextDocument, number>();
  private readonly listeners: vscode.Disposable;
  private isWorking = false;

  constructor(
    private readonly session: Session,
    private readonly board: Board,
  ) {
    const { window, workspace } = vscode;
    const watcher = workspace.createFileSystemWatcher(PROJECT_FILES);
    const startOver = () => (this.seen.clear(), this.lookAtEditors());
    this.listeners = vscode.Disposable.from(
      window.onDidChangeVisibleTextEditors(() => this.lookAtEditors()),
      workspace.onDidSaveTextDocument((document) => {
        this.savedVersions.set(document, document.version);
        this.afterChange(document.uri.toString());
      }),
      workspace.onDidSaveNotebookDocument(({ uri }) => this.afterChange(uri.toString())),
      workspace.onDidCloseTextDocument(({ uri }) => this.seen.delete(uri.toString())),
      workspace.onDidCloseNotebookDocument(({ uri }) => this.seen.delete(uri.toString())),
      workspace.onDidChangeTextDocument((event) => this.watchForReload(event)),
      workspace.onDidChangeConfiguration((event) => event.affectsConfiguration("assay.analyzeOnSave") && startOver()),
      ...[watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete].map((listen) => listen(startOver)),
      watcher,
    );
    this.lookAtEditors();
  }

  /** A flow that ran through the file may have ended, though its finding stands in another. */
  afterChange(file: string): void {
    const passing = this.board.ledger.entries.filter(({ trace }) => trace.some((step) => step.file === file));
    for (const { place } of passing) this.enqueue(place.file);
    this.enqueue(file);
  }

  dispose(): void {
    this.waiting.clear();
    this.listeners.dispose();
  }

  /** A text that changed and is still as saved was changed by another program, or reverted. */
  private watchForReload({ document, contentChanges }: vscode.TextDocumentChangeEvent): void {
    if (contentChanges.length === 0 || document.isDirty || !this.seen.has(document.uri.toString())) return;
    // The first key typed into a saved file is reported before the file is marked as changed.
    setTimeout(() => {
      if (document.isDirty || this.savedVersions.get(document) === document.version) return;
      if (this.seen.delete(document.uri.toString())) this.lookAtEditors();
    }, DIRTY_MARK_MS);
  }

  private lookAtEditors(): void {
    for (const { document } of vscode.window.visibleTextEditors) {
      const { file } = addressOf(document.uri);
      if (!this.seen.has(file)) this.enqueue(file);
    }
  }

  private enqueue(file: string): void {
    if (!file.startsWith("file:")) return;
    this.seen.add(file);
    this.waiting.delete(file);
    this.waiting.add(file);
    if (this.isWorking) return;
    this.isWorking = true;
    // Not at once, so that the requests of one turn are all there to choose from.
    queueMicrotask(() => void this.work());
  }

  private async work(): Promise<void> {
    for (let file = [...this.waiting].pop(); file; file = [...this.waiting].pop()) {
      this.waiting.delete(file);
      await this.analyse(file).catch((error) => this.session.host.log(`No analysis: ${errorEnvelope(error).message}`));
    }
    this.isWorking = false;
  }

  private async analyse(file: string): Promise<void> {
    const { host } = this.session;
    const settings = host.settings();
    const uri = vscode.Uri.parse(file);
    const jobs = settings.analyzeOnSave ? jobsFor(uri) : [];
    if (jobs.length === 0 || !(await isReachedByWalk(await host.workspace(settings), uri.fsPath))) return;
    const calls = jobs.map((job) => {
      const call = callFor(job, { path: uri.fsPath, isFolder: false }, "none");
      // The scan looks at security.
      const userOptions = { withoutSecurity: job === "review" };
      return this.session.call({ ...call, userOptions, caller: "user", isBackground: true });
    });
    await Promise.all(calls);
  }
}

function jobsFor(uri: vscode.Uri): Job[] {
  const path = vscode.workspace.asRelativePath(uri, false);
  if (isScorablePath(path)) return ["score"];
  const [text] = uri.path.endsWith(".ipynb") ? [] : openTexts(uri.toString());
  if (reasonToSkipName(path) || (text && reasonToSkipContent(documentOf(text)))) return [];
  return (kindOfPath(path) ?? "code") === "code" ? ["scan", "review"] : ["scan"];
}
