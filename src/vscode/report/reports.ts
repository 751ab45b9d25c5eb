import * as vscode from "vscode";
import type { Envelope } from "../../skills/envelope";
import { currentEnvelope } from "../../store/currentReport";
import type { KeptReport, Request } from "../../store/results";
import { scoreOf } from "../../store/scores";
import type { Store } from "../../store/store";
import { uriIn } from "../asking";
import type { Commands } from "../deferred";
import { exportReport } from "../exportReport";
import type { Session, SessionRun } from "../session";
import { REPORT_VIEW_TYPE, ReportPanel, type Shown } from "./panel";

/** Decides what the report card shows, and when it opens by itself. */
export class Reports implements vscode.Disposable {
  private readonly panel: ReportPanel;
  private readonly owned: vscode.Disposable[];

  readonly commands: Commands = {
    showReport: () => this.panel.show(this.shown(this.store.state.report)),
    showScore: (argument) => {
      const file = this.store.state.files.at(String(uriIn(argument)));
      const score = file && scoreOf(file);
      if (score) this.panel.show(this.shown(score.report));
    },
    exportReport: async (uri, format) => exportReport(await this.currentEnvelope(), uriIn(uri), format),
  };

  constructor(
    session: Session,
    private readonly store: Store,
    extensionUri: vscode.Uri,
  ) {
    this.panel = new ReportPanel(store, vscode.Uri.joinPath(extensionUri, "media"));
    this.panel.set(this.shown(store.state.report));
    const deserializeWebviewPanel = async (panel: vscode.WebviewPanel) => this.panel.adopt(panel);
    this.owned = [
      this.panel,
      session.onDidEnd(({ run, envelope }) => this.accept(run, envelope)),
      vscode.window.registerWebviewPanelSerializer(REPORT_VIEW_TYPE, { deserializeWebviewPanel }),
    ];
  }

  dispose(): void {
    for (const disposable of this.owned) disposable.dispose();
  }

  private async currentEnvelope(): Promise<Envelope | undefined> {
    const { report } = this.store.state;
    return report && currentEnvelope(report.envelope, await this.store.standingsOf(report));
  }

  private accept({ call, uriOf }: SessionRun, envelope: Envelope): void {
    const { report } = this.store.state;
    if (report?.envelope === envelope) this.panel.set(this.shown(report));
    // These have no place in the code, so the card is the only way to see them.
    const kind = call.isFromCommand && "data" in envelope && envelope.data.kind;
    if (kind === "scores") this.panel.show(this.shown(report));
    if (kind === "preview")
      this.panel.show({ envelope, uriOf, subject: labelOf(vscode.Uri.file(String(call.args.folder))) });
  }

  private shown(report: KeptReport | undefined): Shown | undefined {
    const uriOf = (path: string) => {
      const file = this.store.state.files.withId(new Map(report?.texts).get(path)?.file ?? 0);
      return file && vscode.Uri.parse(file.uri);
    };
    return report && { envelope: report.envelope, subject: subjectOf(report.run), report, uriOf };
  }
}

function subjectOf({ uri, changes }: Request): string {
  return changes ? `changes: ${changes}` : uri ? labelOf(vscode.Uri.parse(uri)) : "snippet";
}

function labelOf(uri: vscode.Uri): string {
  const root = vscode.workspace.getWorkspaceFolder(uri);
  return root?.uri.path === uri.path ? root.name : vscode.workspace.asRelativePath(uri);
}
