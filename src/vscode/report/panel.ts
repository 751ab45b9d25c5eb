import { randomUUID } from "node:crypto";
import * as vscode from "vscode";
import { z } from "zod";
import type { Envelope } from "../../skills/envelope";
import type { KeptReport } from "../../store/results";
import type { Standings } from "../../store/standings";
import type { Store } from "../../store/store";
import { ACTIONS } from "../findings/abilities";
import { cardHtml } from "./card";
import { html } from "./html";

/** What the card can show: a report of the store's, or a result that has no findings. */
export interface Shown {
  envelope: Envelope;
  subject: string;
  report?: KeptReport;
  uriOf(path: string): vscode.Uri | undefined;
}

export const REPORT_VIEW_TYPE = "assay.report";

const REDRAW_MS = 150;

const messageSchema = z.union([
  z.object({ file: z.string() }),
  z.object({ key: z.string(), action: z.enum(Object.keys(ACTIONS)) }),
  z.object({ key: z.string(), step: z.string() }),
  z.object({ isReady: z.literal(true) }),
]);

/** The one report card of the window. */
export class ReportPanel implements vscode.Disposable {
  private panel?: vscode.WebviewPanel;
  private result?: Shown;
  /** Changes with the result, so that the page knows a new report from a change in the old one. */
  private resultId = "";
  private drawn = "";
  private timer?: NodeJS.Timeout;
  private readonly listener: vscode.Disposable;

  constructor(
    private readonly store: Store,
    private readonly media: vscode.Uri,
  ) {
    this.listener = store.onChange(() => this.drawSoon());
  }

  /** Changes what the card holds, without opening it. */
  set(result: Shown | undefined): void {
    if (result?.envelope !== this.result?.envelope) [this.result, this.resultId] = [result, randomUUID()];
    this.drawSoon();
  }

  show(result: Shown | undefined): void {
    this.set(result);
    if (this.panel) return this.panel.reveal();
    const column =
      vscode.window.tabGroups.activeTabGroup.tabs.length > 0 ? vscode.ViewColumn.Beside : vscode.ViewColumn.Active;
    this.adopt(vscode.window.createWebviewPanel(REPORT_VIEW_TYPE, "Assay Report", column, { enableFindWidget: true }));
  }

  /** Takes a new panel, or one that the editor brought back after a reload. */
  adopt(panel: vscode.WebviewPanel): void {
    this.panel?.dispose();
    this.panel = panel;
    panel.iconPath = vscode.Uri.joinPath(this.media, "icon.png");
    panel.webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [this.media] };
    panel.webview.html = this.page(panel.webview);
    panel.webview.onDidReceiveMessage((message) => this.receive(message));
    panel.onDidDispose(() => (this.panel = undefined));
  }

  /** The panel stays, so that the editor can bring it back. */
  dispose(): void {
    clearTimeout(this.timer);
    this.listener.dispose();
  }

  private page(webview: vscode.Webview): string {
    const nonce = randomUUID();
    const address = (name: string) => webview.asWebviewUri(vscode.Uri.joinPath(this.media, name)).toString();
    const policy = `default-src 'none'; style-src ${webview.cspSource}; script-src 'nonce-${nonce}'; base-uri 'none'; form-action 'none'`;
    return html`<!doctype html>
      <html lang="en">
        <head>
          <meta charset="utf-8" />
          <meta http-equiv="Content-Security-Policy" content="${policy}" />
          <meta name="viewport" content="width=device-width, initial-scale=1" />
          <title>Assay Report</title>
          <link rel="stylesheet" href="${address("report.css")}" />
        </head>
        <body>
          <main></main>
          <script nonce="${nonce}" src="${address("report.js")}"></script>
        </body>
      </html>`.source;
  }

  private drawSoon(): void {
    if (this.panel) this.timer ??= setTimeout(() => void this.draw(), REDRAW_MS);
  }

  private async draw(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    const { result, resultId } = this;
    if (!this.panel?.visible) return;
    const standings: Standings = result?.report ? await this.store.standingsOf(result.report) : new Map();
    if (result !== this.result) return;
    const markup = cardHtml(result && { ...result, standings }).source;
    if (markup !== this.drawn) void this.panel?.webview.postMessage({ markup: (this.drawn = markup), resultId });
  }

  private async receive(raw: unknown): Promise<void> {
    const message = messageSchema.safeParse(raw).data;
    const { executeCommand } = vscode.commands;
    if (!message) return;
    if ("isReady" in message) {
      // The page is loaded anew whenever its tab comes back into view.
      this.drawn = "";
      await this.draw();
    } else if ("file" in message) {
      const uri = this.result?.uriOf(message.file);
      if (uri) await executeCommand("vscode.open", uri, vscode.ViewColumn.One);
    } else if ("action" in message) await executeCommand(`assay.${message.action}`, message.key);
    else await executeCommand("assay.openFinding", message.key, message.step ? Number(message.step) : undefined);
  }
}
