import { randomUUID } from "node:crypto";
import { posix } from "node:path";
import * as vscode from "vscode";
import { AssayError } from "../../core/errors";
import { oneLine, shorten } from "../../core/text";
import type { Fix } from "../../fix/payload";
import type { Envelope } from "../../skills/envelope";
import type { BackgroundAnalysis } from "../background/analysis";
import type { Commands } from "../deferred";
import { holdsExactly } from "../findings/anchors";
import { addressOfPlace, type Board, documentOf } from "../findings/board";
import type { LedgerEntry } from "../findings/ledger";
import { runWithProgress, withoutLinks } from "../notifications";
import type { Session } from "../session";
import { subjectOf } from "../subjects";
import { addressOf, loadText, rangeOf, revealText } from "../texts";

const SCHEME = "assay-fix";

interface Proposal {
  key: string;
  fix: Fix;
  uri: vscode.Uri;
  /** The whole file or cell, as the fix was made for it and as it would leave it. */
  before: string;
  after: string;
  sides: [before: vscode.Uri, after: vscode.Uri];
}

/** Shows one proposed fix at a time as a diff. Only the user applies it. */
export class FixPreview implements vscode.Disposable {
  private proposal?: Proposal;
  private applied?: Proposal;
  private readonly listeners: vscode.Disposable;

  readonly commands: Commands = { applyFix: () => this.apply(), discardFix: () => this.close() };

  constructor(
    private readonly session: Session,
    private readonly board: Board,
    private readonly analysis: BackgroundAnalysis,
  ) {
    const provideTextDocumentContent = (uri: vscode.Uri) =>
      (uri.authority === "before" ? this.proposal?.before : this.proposal?.after) ?? "";
    this.listeners = vscode.Disposable.from(
      vscode.workspace.registerTextDocumentContentProvider(SCHEME, { provideTextDocumentContent }),
      vscode.workspace.onDidChangeTextDocument((event) => this.followUndo(event)),
      vscode.window.tabGroups.onDidChangeTabs(({ closed }) => closed.some((tab) => this.isShownIn(tab)) && this.set()),
    );
    // A preview that a reload brought back has lost its proposal.
    void this.close();
  }

  async propose(entry: LedgerEntry): Promise<Envelope> {
    const { key, job, finding, place } = entry;
    const text = await loadText(addressOfPlace(place));
    const before = text.getText();
    const { subject } = await subjectOf(text.uri);
    const source =
      "path" in subject ? { sourcePath: subject.path } : { code: subject.text, filename: subject.filename };
    const args = {
      model: this.session.host.settings().model,
      ...source,
      job,
      finding: { ...finding, location: place.location },
    };
    const envelope = await runWithProgress(this.session, { name: "fix_propose", args });
    if (!("data" in envelope) || envelope.data.kind !== "fix") return envelope;

    const fix = envelope.data;
    const fits = fix.edits.every(({ location }) => holdsExactly(location, documentOf(text)));
    if (text.getText() !== before || !fits) throw codeHasChanged();
    await this.close();
    const side = (authority: string) =>
      vscode.Uri.from({ scheme: SCHEME, authority, path: text.uri.path.replace(/^\/?/, "/"), query: randomUUID() });
    const proposal: Proposal = {
      key,
      fix,
      uri: text.uri,
      before,
      after: withEdits(text, fix),
      sides: [side("before"), side("after")],
    };
    this.set(proposal);
    await this.show(proposal, text.languageId, shorten(oneLine(finding.title), 40));
    return envelope;
  }

  dispose(): void {
    this.listeners.dispose();
  }

  private async show(proposal: Proposal, language: string, title: string): Promise<void> {
    const { sides, uri, fix } = proposal;
    for (const side of sides) {
      await vscode.languages.setTextDocumentLanguage(await vscode.workspace.openTextDocument(side), language);
    }
    const label = `Fix: ${title} (${posix.basename(uri.path)})`;
    const beside = vscode.window.visibleTextEditors.find(({ document }) => `${document.uri}` === `${uri}`);
    const options = { viewColumn: beside?.viewColumn ?? vscode.ViewColumn.One, preview: false };
    await vscode.commands.executeCommand("vscode.diff", ...sides, label, options);
    // A changed line is often wider than the editor. The toggle holds for these two texts only.
    if (!wrapsInDiffs()) await vscode.commands.executeCommand("editor.action.toggleWordWrap");
    const message = withoutLinks(`${fix.description} ${fix.checked}`);
    void vscode.window.showInformationMessage(message, "Apply Fix", "Discard").then((choice) => {
      if (!choice) return;
      if (this.proposal === proposal)
        void vscode.commands.executeCommand(choice === "Discard" ? "assay.discardFix" : "assay.applyFix");
      else vscode.window.setStatusBarMessage("That fix is no longer proposed.", 5000);
    });
  }

  private async apply(): Promise<boolean> {
    const { proposal } = this;
    if (!proposal) throw new AssayError("INVALID_ARGS", "No fix is being previewed.", "Run “Assay: Propose a Fix”.");
    const { uri, fix, before } = proposal;
    const text = await vscode.workspace.openTextDocument(uri).then(undefined, () => undefined);
    const edit = new vscode.WorkspaceEdit();
    for (const { location, replacement } of fix.edits) edit.replace(uri, rangeOf(location), replacement);
    const isApplied = text?.getText() === before && (await vscode.workspace.applyEdit(edit));
    await this.close();
    if (!isApplied) throw codeHasChanged();

    this.applied = proposal;
    this.settle(proposal, true);
    const place = this.board.ledger.get(proposal.key)?.place;
    if (place) {
      const { start } = rangeOf(place.location);
      await revealText(addressOfPlace(place), new vscode.Range(start, start));
    }
    return true;
  }

  private followUndo({ document, reason }: vscode.TextDocumentChangeEvent): void {
    const { applied } = this;
    if (!applied || reason === undefined || `${document.uri}` !== `${applied.uri}`) return;
    const text = document.getText();
    if (text === applied.before || text === applied.after) this.settle(applied, text === applied.after);
  }

  /** A fix may leave the quoted code as it is, as when it adds a check above it. */
  private settle({ key, uri }: Proposal, isFixed: boolean): void {
    const entry = this.board.ledger.get(key);
    if (entry && (isFixed || entry.settledBy === "fix")) entry.settledBy = isFixed ? "fix" : undefined;
    this.board.announce();
    this.analysis.afterChange(addressOf(uri).file);
  }

  private set(proposal?: Proposal): void {
    // An extension cannot close one notification, and this one's buttons would no longer do anything.
    if (this.proposal) void vscode.commands.executeCommand("notifications.hideToasts");
    this.proposal = proposal;
    void vscode.commands.executeCommand("setContext", "assay.hasProposal", proposal !== undefined);
  }

  private async close(): Promise<void> {
    this.set();
    const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
    await vscode.window.tabGroups.close(tabs.filter((tab) => proposedIn(tab)?.scheme === SCHEME));
  }

  private isShownIn(tab: vscode.Tab): boolean {
    return this.proposal !== undefined && proposedIn(tab)?.query === this.proposal.sides[1].query;
  }
}

function wrapsInDiffs(): boolean {
  const inDiffs = vscode.workspace.getConfiguration("diffEditor").get("wordWrap");
  return (inDiffs === "inherit" ? vscode.workspace.getConfiguration("editor").get("wordWrap") : inDiffs) !== "off";
}

function proposedIn({ input }: vscode.Tab): vscode.Uri | undefined {
  return input instanceof vscode.TabInputTextDiff ? input.modified : undefined;
}

function withEdits(text: vscode.TextDocument, { edits }: Fix): string {
  const lineEnd = text.eol === vscode.EndOfLine.CRLF ? "\r\n" : "\n";
  return edits.reduceRight((result, { location, replacement }) => {
    const { start, end } = rangeOf(location);
    return (
      result.slice(0, text.offsetAt(start)) + replacement.replaceAll("\n", lineEnd) + result.slice(text.offsetAt(end))
    );
  }, text.getText());
}

function codeHasChanged(): AssayError {
  const message = "The code has changed since this fix was made, so it was not applied.";
  return new AssayError("INVALID_ARGS", message, "Propose a fix again.");
}
