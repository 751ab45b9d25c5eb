import { randomUUID } from "node:crypto";
import { posix } from "node:path";
import * as vscode from "vscode";
import { AssayError } from "../../core/errors";
import { count, oneLine, shorten } from "../../core/text";
import { withChanges } from "../../fix/candidate";
import type { Fix } from "../../fix/payload";
import type { Envelope } from "../../skills/envelope";
import type { ToolCall } from "../../skills/jobs";
import type { Entry } from "../../store/entry";
import { holdsExactly } from "../../store/quotes";
import type { Text } from "../../store/text";
import { activeFile, uriIn } from "../asking";
import type { Commands } from "../deferred";
import { abilitiesOf } from "../findings/abilities";
import type { Node } from "../findings/treeItems";
import { runWithProgress, withoutLinks } from "../notifications";
import { subjectOf } from "../subjects";
import { addressOf, addressOfPlace, loadText, rangeOf, revealText, uriAt } from "../texts";
import type { Findings } from "../tracking/start";

const SCHEME = "assay-fix";

interface Proposal {
  entries: readonly Entry[];
  fix: Fix;
  file: string;
  /** The text that the fix was made for. Of a notebook, all its code. */
  before: Text;
  sides: [before: vscode.Uri, after: vscode.Uri];
}

/** Shows one proposed fix at a time as a diff. Only the user applies it. */
export class FixPreview implements vscode.Disposable {
  private proposal?: Proposal;
  private readonly listeners: vscode.Disposable;

  readonly commands: Commands = {
    fixFile: (argument) => this.proposeAll(argument),
    applyFix: () => this.apply(),
    discardFix: () => this.close(),
  };

  constructor(private readonly findings: Findings) {
    const provideTextDocumentContent = ({ authority }: vscode.Uri) => {
      if (!this.proposal) return "";
      return authority === "before" ? this.proposal.before.document.text : textAfter(this.proposal);
    };
    this.listeners = vscode.Disposable.from(
      vscode.workspace.registerTextDocumentContentProvider(SCHEME, { provideTextDocumentContent }),
      vscode.window.tabGroups.onDidChangeTabs(({ closed }) => closed.some((tab) => this.isShownIn(tab)) && this.set()),
    );
    // A preview that a reload brought back has lost its proposal.
    void this.close();
  }

  propose(entry: Entry): Promise<Envelope> {
    const args = { model: this.findings.session.host.settings().model, ...findingArgs(entry) };
    return this.preview([entry], { name: "fix_propose", args });
  }

  dispose(): void {
    this.listeners.dispose();
  }

  /** Takes a Uri or a file's row in the Findings view. */
  private async proposeAll(argument: unknown): Promise<Envelope> {
    const { store, upkeep } = this.findings;
    const row = argument as Node | undefined;
    const file = row?.type === "group" ? row.group.name : addressOf(uriIn(argument) ?? activeFile()).file;
    await upkeep.catchUpWithEdits();
    const [first, ...others] = store.entriesIn(file).filter((entry) => abilitiesOf(entry).includes("proposeFix"));
    if (!first) throw new AssayError("INVALID_ARGS", "This file has no open finding.", "Scan or review it first.");
    return this.preview([first, ...others], {
      name: "fix_file",
      args: { findings: [first, ...others].map(findingArgs) },
    });
  }

  private async preview(entries: [Entry, ...Entry[]], { name, args }: ToolCall): Promise<Envelope> {
    const [{ place }] = entries;
    const { file } = place;
    const before = this.textOf(file);
    const { uri, languageId } = await loadText(addressOfPlace(place));
    const { subject } = await subjectOf(uri);
    const source =
      "path" in subject ? { sourcePath: subject.path } : { code: subject.text, filename: subject.filename };
    const envelope = await runWithProgress(this.findings.session, { name, args: { ...args, ...source } });
    if (!("data" in envelope) || envelope.data.kind !== "fix") return envelope;

    const fix = envelope.data;
    const fits = before && fix.edits.every(({ location }) => holdsExactly(location, before.document));
    if (!fits || this.textOf(file)?.digest !== before.digest) throw codeHasChanged();
    await this.close();
    // The diff of a path that ends in .ipynb would open as two notebooks.
    const path = uri.path.replace(/^\/?/, "/").replace(/\.ipynb$/i, "");
    const side = (authority: string) => vscode.Uri.from({ scheme: SCHEME, authority, path, query: randomUUID() });
    const repaired = entries.filter(({ finding }) => fix.repairs?.includes(finding.id) ?? true);
    const proposal: Proposal = { entries: repaired, fix, file, before, sides: [side("before"), side("after")] };
    this.set(proposal);
    await this.show(proposal, languageId);
    return envelope;
  }

  private textOf(file: string): Text | undefined {
    return this.findings.store.state.files.at(file)?.text;
  }

  private async show(proposal: Proposal, language: string): Promise<void> {
    const { sides, file, fix, entries } = proposal;
    for (const side of sides) {
      await vscode.languages.setTextDocumentLanguage(await vscode.workspace.openTextDocument(side), language);
    }
    const title = entries.length > 1 ? count(entries.length, "finding") : oneLine(entries[0]?.finding.title ?? "");
    const label = `Fix: ${shorten(title, 40)} (${posix.basename(vscode.Uri.parse(file).path)})`;
    const beside = vscode.window.visibleTextEditors.find(({ document }) => `${document.uri}` === file);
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
    const { file, fix, before, entries } = proposal;
    const { store, upkeep } = this.findings;
    const [first] = fix.edits;
    const address = { file, cell: first?.location.cell };
    const isLoaded = await loadText(address).then(Boolean, () => false);
    const edit = new vscode.WorkspaceEdit();
    for (const { location, replacement } of fix.edits) {
      edit.replace(uriAt({ file, cell: location.cell }), rangeOf(location), replacement);
    }
    const isApplied =
      isLoaded && this.textOf(file)?.digest === before.digest && (await vscode.workspace.applyEdit(edit));
    await this.close();
    if (!isApplied || !first) throw codeHasChanged();

    await store.mended(entries, before.digest);
    const { start } = rangeOf(first.location);
    await revealText(address, new vscode.Range(start, start));
    await upkeep.catchUpWithEdits();
    return true;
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

function findingArgs({ job, finding, place, trace }: Entry) {
  const steps = finding.trace && trace.flatMap(({ location, isGone }) => (isGone ? [] : location));
  return { job, finding: { ...finding, location: place.location, trace: steps } };
}

function textAfter({ before: { document }, fix }: Proposal): string {
  const changes = fix.edits.map(({ location, replacement }) => {
    const [start, end] = document.offsetsOf(location);
    return { start, end, text: replacement };
  });
  return withChanges(document.text, changes);
}

function codeHasChanged(): AssayError {
  const message = "The code has changed since this fix was made, so it was not applied.";
  return new AssayError("INVALID_ARGS", message, "Propose a fix again.");
}
