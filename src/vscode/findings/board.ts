import * as vscode from "vscode";
import { Document } from "../../core/document";
import type { Report } from "../../findings/report";
import { silences, suppressionsIn } from "../../findings/suppressions";
import { reportsOf } from "../../skills/envelope";
import type { Job } from "../../skills/jobs";
import type { Result, SessionRun, Session } from "../session";
import { addressOf, exists, openTexts, type TextAddress } from "../texts";
import { findAgain } from "./anchors";
import { Dismissals } from "./dismissals";
import { type LedgerEntry, isOpen, Ledger, type LedgerPlace } from "./ledger";

/** The window's findings, where they stand now. Every view draws from here. */
export class Board implements vscode.Disposable {
  readonly ledger = new Ledger();
  /** When each file was last edited, as `Date.now()`. */
  readonly editedAt = new Map<string, number>();
  private readonly dismissals: Dismissals;
  private readonly changed = new vscode.EventEmitter<void>();
  private readonly listeners: vscode.Disposable;
  private announcement?: NodeJS.Immediate;
  readonly onDidChange = this.changed.event;

  constructor(session: Session, memory: vscode.Memento) {
    this.dismissals = new Dismissals(memory, exists);
    this.listeners = vscode.Disposable.from(
      session.onDidReport(({ envelope, run }) => this.accept(reportsOf(envelope), run, speaksOfWholeFiles(run))),
      session.onDidReportPartly(({ report, run }) => this.accept([report], run, false)),
    );
  }

  get open(): LedgerEntry[] {
    return this.ledger.entries.filter(isOpen);
  }

  /** The open findings that touch some lines of an editor. */
  at(uri: vscode.Uri, { start, end }: vscode.Range): LedgerEntry[] {
    const address = addressOf(uri);
    return this.open.filter(
      ({ place }) =>
        liesIn(place, address) && place.location.line <= end.line + 1 && place.location.endLine > start.line,
    );
  }

  /** Brings back the findings of a report from before a reload. They yield to any newer report. */
  restore({ envelope, uriOf }: Result, name: string): void {
    const run = { call: { name, args: {}, caller: "user" as const }, uriOf, startedAt: 0 };
    this.accept(reportsOf(envelope), run, false);
  }

  async dismiss(entry: LedgerEntry): Promise<void> {
    await this.dismissals.add(entry);
    this.applyDismissals();
  }

  async undismiss(entry: LedgerEntry): Promise<void> {
    await this.dismissals.remove(entry, this.ledger.entries);
    this.applyDismissals();
  }

  async move(newNameOf: (file: string) => string): Promise<void> {
    for (const place of this.ledger.places()) place.file = newNameOf(place.file);
    this.announce();
    await this.dismissals.move(newNameOf);
  }

  remove(matches: (entry: LedgerEntry) => boolean): void {
    this.ledger.remove(matches);
    this.applyDismissals();
  }

  /** For a text that changed unseen. */
  findAgainIn(text: vscode.TextDocument, places = this.ledger.places()): void {
    const address = addressOf(text.uri);
    const inText = places.filter((place) => liesIn(place, address));
    if (inText.length === 0) return;
    const document = documentOf(text);
    for (const place of inText) Object.assign(place, findAgain(place.location, document));
    this.applyComments(address, document);
  }

  /** The services honour comments too. This hides a finding as its comment is typed, and a model's without a new run. */
  applyComments(address: TextAddress, document: Document): void {
    const comments = suppressionsIn(document);
    for (const entry of this.ledger.entries.filter(({ place }) => liesIn(place, address))) {
      const current = { ...entry.finding, category: entry.category, location: entry.place.location };
      if (comments.some((comment) => silences(comment, current))) entry.settledBy ??= "comment";
      else if (entry.settledBy === "comment") entry.settledBy = undefined;
    }
    this.announce();
  }

  /** Tells the views, once for all the changes of one turn. */
  announce(): void {
    this.announcement ??= setImmediate(() => {
      this.announcement = undefined;
      this.changed.fire();
    });
  }

  dispose(): void {
    clearImmediate(this.announcement);
    this.listeners.dispose();
    this.changed.dispose();
  }

  private accept(reports: Report[], run: SessionRun, isOfWholeFiles: boolean): void {
    const files = new Map<string, string | undefined>();
    const fileOf = (path: string) => files.get(path) ?? files.set(path, run.uriOf(path)?.toString()).get(path);
    const extent = isOfWholeFiles ? "wholeFiles" : "someLines";
    const delivery = { job: jobOf(run), run, fileOf, extent, isBackground: run.call.isBackground ?? false } as const;
    const places = reports
      .flatMap((report) => this.ledger.accept({ ...delivery, report }))
      .flatMap(({ place, trace }) => [place, ...trace]);
    // What git recorded, and what was read before an edit or a reload, need not be what the editor shows.
    const mayDiffer = (file: string) => "changes" in argsOf(run) || (this.editedAt.get(file) ?? 0) >= run.startedAt;
    for (const file of new Set(places.map((place) => place.file))) {
      if (mayDiffer(file)) for (const text of openTexts(file)) this.findAgainIn(text, places);
    }
    this.applyDismissals();
    if (isOfWholeFiles) void this.dismissals.refresh(this.ledger.entries);
  }

  private applyDismissals(): void {
    const { entries } = this.ledger;
    const dismissed = this.dismissals.among(entries);
    for (const entry of entries) {
      if (dismissed.has(entry)) entry.settledBy = "dismissal";
      else if (entry.settledBy === "dismissal" && !entry.place.isGone) entry.settledBy = undefined;
    }
    this.announce();
  }
}

export function liesIn({ file, location }: LedgerPlace, address: TextAddress): boolean {
  return file === address.file && location.cell === address.cell;
}

export function addressOfPlace({ file, location }: LedgerPlace): TextAddress {
  return { file, cell: location.cell };
}

export function documentOf(text: vscode.TextDocument): Document {
  return new Document(text.uri.path, text.getText());
}

function jobOf({ call: { name } }: SessionRun): Job {
  return name.startsWith("review") ? "review" : name.startsWith("pentest") ? "scan" : "score";
}

function speaksOfWholeFiles(run: SessionRun): boolean {
  return !["changes", "startLine", "endLine"].some((name) => name in argsOf(run));
}

function argsOf({ call }: SessionRun): object {
  return Object.fromEntries(Object.entries(call.args).filter(([, value]) => (value ?? undefined) !== undefined));
}
