import * as vscode from "vscode";
import { type Envelope, reportsOf } from "../../skills/envelope";
import { uriIn } from "../asking";
import type { Commands } from "../deferred";
import type { Board } from "../findings/board";
import { followChangesSince } from "../findings/tracking";
import type { ScoreLens } from "../scoreLens";
import type { SessionRun, Session } from "../session";
import { LastReport, subjectLabel } from "./lastReport";
import { REPORT_VIEW_TYPE, ReportPanel } from "./panel";

/** Decides what the report card shows, and when it opens by itself. */
export class Reports implements vscode.Disposable {
  readonly last: LastReport;
  private readonly panel: ReportPanel;
  private readonly owned: vscode.Disposable[];

  readonly commands: Commands = {
    showReport: () => this.panel.show(this.last.current),
    showScore: (argument) => {
      const uri = uriIn(argument);
      const result = uri && this.lens.resultOf(uri);
      if (result) this.panel.show({ ...result, subject: vscode.workspace.asRelativePath(uri) });
    },
  };

  constructor(
    session: Session,
    private readonly board: Board,
    private readonly lens: ScoreLens,
    { extensionUri, storageUri }: vscode.ExtensionContext,
  ) {
    this.last = new LastReport(storageUri, session);
    this.panel = new ReportPanel(board, vscode.Uri.joinPath(extensionUri, "media"));
    this.owned = [this.panel, session.onDidEnd(({ run, envelope }) => this.accept(run, envelope))];
  }

  async restore(): Promise<void> {
    const stored = await this.last.restore();
    if (stored) {
      this.board.restore(stored, stored.tool);
      void followChangesSince(this.board, stored.startedAt);
    }
    this.panel.set(stored);
    const deserializeWebviewPanel = async (panel: vscode.WebviewPanel) => this.panel.adopt(panel);
    this.owned.push(vscode.window.registerWebviewPanelSerializer(REPORT_VIEW_TYPE, { deserializeWebviewPanel }));
  }

  dispose(): void {
    for (const disposable of this.owned) disposable.dispose();
  }

  private accept(run: SessionRun, envelope: Envelope): void {
    const { call, uriOf } = run;
    if (call.isBackground || !envelope.ok) return;
    const kind = "data" in envelope ? envelope.data.kind : "summary";
    if (kind === "summary" || kind === "scores" || reportsOf(envelope).length > 0) {
      this.last.keep(run, envelope);
      this.panel.set(this.last.current);
    }
    // These have no place in the code, so the card is the only way to see them.
    if (call.isFromCommand && kind === "scores") this.panel.show(this.last.current);
    if (call.isFromCommand && kind === "preview")
      this.panel.show({ envelope, uriOf, subject: subjectLabel(call.args) });
  }
}
