import * as vscode from "vscode";
import { groupBy } from "../../core/groupBy";
import { counts } from "../../findings/grades";
import { type Entry, isOpen } from "../../store/entry";
import type { Store } from "../../store/store";
import { isInUnseenCell, rangeOf, uriOfPlace } from "../texts";
import { abilitiesOf } from "./abilities";
import { capitalized, findingAsMarkdown } from "./wording";

// Every thread is a widget in the window. Beyond these, a review is better read in the Findings view.
const MAX_THREADS = 200;
const MAX_EXPANDED = 3;

/** A review's findings, as comment threads under their code. */
export class ReviewComments implements vscode.Disposable {
  private controller?: vscode.CommentController;
  private readonly threads = new Map<string, { thread: vscode.CommentThread; body: string }>();
  private readonly listener: vscode.Disposable;

  constructor(
    private readonly store: Store,
    private readonly iconPath: vscode.Uri,
  ) {
    this.listener = store.onChange(() => this.update());
    this.update();
  }

  /** A thread's buttons pass the thread to their command. */
  keyOf(argument: unknown): string | undefined {
    return [...this.threads].find(([, { thread }]) => thread === argument)?.[0];
  }

  dispose(): void {
    this.listener.dispose();
    this.controller?.dispose();
  }

  private update(): void {
    const entries = this.store.entries.filter(hasThread);
    const wanted = new Map(entries.slice(0, MAX_THREADS).map((entry) => [entry.key, entry]));
    for (const [key, { thread, body }] of this.threads) {
      const entry = wanted.get(key);
      if (entry && body === findingAsMarkdown(entry.finding) && `${thread.uri}` === `${uriOfPlace(entry.place)}`) {
        const range = rangeOfThread(entry);
        if (thread.range?.end.line !== range.end.line) thread.range = range;
      } else {
        thread.dispose();
        this.threads.delete(key);
      }
    }
    const byFile = groupBy(entries, ({ place }) => place.file);
    for (const entry of wanted.values()) {
      const neighbours = byFile.get(entry.place.file) ?? [];
      if (!this.threads.has(entry.key)) this.create(entry, neighbours.length <= MAX_EXPANDED);
    }
  }

  private create(entry: Entry, isExpanded: boolean): void {
    const { finding, place, key } = entry;
    const body = findingAsMarkdown(finding);
    const comment = {
      author: { name: "Assay", iconPath: this.iconPath },
      body: new vscode.MarkdownString(body),
      mode: vscode.CommentMode.Preview,
    };
    this.controller ??= vscode.comments.createCommentController("assay", "Assay");
    const thread = this.controller.createCommentThread(uriOfPlace(place), rangeOfThread(entry), [comment]);
    const { Expanded, Collapsed } = vscode.CommentThreadCollapsibleState;
    thread.label = `Review: ${capitalized(finding.severity)}`;
    thread.canReply = false;
    thread.contextValue = abilitiesOf(entry).join(" ");
    thread.collapsibleState = isExpanded ? Expanded : Collapsed;
    this.threads.set(key, { thread, body });
  }
}

export function hasThread(entry: Entry): boolean {
  return entry.hasThread && isOpen(entry) && counts(entry.finding);
}

function rangeOfThread({ place }: Entry): vscode.Range {
  return isInUnseenCell(place) ? new vscode.Range(0, 0, 0, 0) : rangeOf(place.location);
}
