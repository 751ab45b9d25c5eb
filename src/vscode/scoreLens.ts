import * as vscode from "vscode";
import { count } from "../core/text";
import { counts } from "../findings/grades";
import { findingsOf } from "../findings/order";
import { isScorablePath } from "../score/modes";
import type { Envelope } from "../skills/envelope";
import type { Board } from "./findings/board";
import type { Result, SessionRun, Session } from "./session";

interface Score {
  title: string;
  isByModel: boolean;
  /** When its run began, as `Date.now()`. */
  at: number;
  result: Result;
}

/** Shows a prompt's, skill's, agent's or plan's grade at its top. `assay.showScore` opens the card behind that grade. */
export class ScoreLens implements vscode.CodeLensProvider, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChangeCodeLenses = this.changed.event;
  private readonly scores = new Map<string, Score>();
  private readonly listeners: vscode.Disposable;

  constructor(
    session: Session,
    private readonly board: Board,
  ) {
    this.listeners = vscode.Disposable.from(
      session.onDidReport(({ envelope, run }) => this.accept(envelope, run)),
      vscode.languages.registerCodeLensProvider([{ scheme: "file" }, { scheme: "untitled" }], this),
      this.changed,
    );
  }

  resultOf(uri: vscode.Uri): Result | undefined {
    return this.scores.get(uri.toString())?.result;
  }

  provideCodeLenses({ uri }: vscode.TextDocument): vscode.CodeLens[] {
    const score = this.scores.get(uri.toString());
    if (!score && !isScorablePath(vscode.workspace.asRelativePath(uri, false))) return [];
    const lens = (title: string, command: string) =>
      new vscode.CodeLens(new vscode.Range(0, 0, 0, 0), { title, command, arguments: [uri] });
    if (!score) return [lens("Score with Assay", "assay.scoreFile")];
    const title = `${score.title}${this.isStale(uri.toString(), score) ? " (edited since)" : ""}`;
    return [lens(title, "assay.showScore"), lens("Score Again", "assay.scoreFile")];
  }

  dispose(): void {
    this.listeners.dispose();
  }

  private accept(envelope: Envelope, { uriOf, call, startedAt }: SessionRun): void {
    if (!("data" in envelope) || call.args.startLine || call.args.endLine) return;
    for (const data of singleScores(envelope)) {
      const { analyzed, readByModel } = data.coverage;
      const path = analyzed[0] ?? readByModel[0];
      const file = path && uriOf(path)?.toString();
      const earlier = file ? this.scores.get(file) : undefined;
      if (!file || (call.isBackground && earlier?.isByModel && !this.isStale(file, earlier))) continue;
      const isByModel = readByModel.length > 0;
      const grade = data.overallGrade ? `grade ${data.overallGrade}` : "not graded";
      const found = count(findingsOf(data).filter(counts).length, "finding");
      const title = `Assay: ${grade}, ${found}${isByModel ? "" : ", without a model"}`;
      this.scores.set(file, { title, isByModel, at: startedAt, result: { envelope: { ...envelope, data }, uriOf } });
      this.changed.fire();
    }
  }

  private isStale(file: string, { at }: Score): boolean {
    return (this.board.editedAt.get(file) ?? 0) > at;
  }
}

/** A folder's scores, each as it would be for its file alone. */
function singleScores({ data }: Extract<Envelope, { type: "report-card" }>) {
  if (data.kind !== "scores") return data.kind === "score" ? [data] : [];
  return data.reports.map(({ mode, report }) => ({ kind: "score" as const, version: data.version, mode, ...report }));
}
