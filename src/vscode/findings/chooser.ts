import * as vscode from "vscode";
import { AssayError } from "../../core/errors";
import { oneLine } from "../../core/text";
import { locationLabel } from "../../findings/labels";
import type { Entry } from "../../store/entry";
import type { Store } from "../../store/store";
import { answered } from "../asking";
import type { Findings } from "../tracking/start";
import { abilitiesOf, type Action } from "./abilities";
import { openAt } from "./atCursor";
import type { ReviewComments } from "./comments";
import type { Node } from "./treeItems";

export type Chosen = [Entry, ...Entry[]];

/** Which findings a command's arguments mean. From the palette, the one at the cursor, or else the one that is picked. */
export class Chooser {
  constructor(
    private readonly findings: Findings,
    private readonly comments: ReviewComments,
  ) {}

  /** The view passes the row that was clicked, and then all that are selected. */
  async choose(action: Action, args: readonly unknown[]): Promise<Chosen> {
    const [argument, selection] = args;
    // The view passes nothing for a row that it is just drawing anew. The finding at the cursor may be another.
    if (args.length > 0 && !argument) throw new AssayError("INVALID_ARGS", "The list has just changed.", "Try again.");
    const given = (Array.isArray(selection) && selection.includes(argument) ? selection : [argument]).flat();
    const keys = new Set(given.flatMap((each) => this.keysIn(each)));
    if (keys.size === 0) return [await this.pick(action)];
    const entries = [...keys].flatMap((key) => this.findings.store.entry(key) ?? []);
    const [first, ...others] = entries.filter((entry) => abilitiesOf(entry).includes(action));
    if (first) return [first, ...others];
    throw keys.size > 1 ? nothingApplies() : noLongerOpen();
  }

  private keysIn(argument: unknown): string[] {
    const node = argument as Node | undefined;
    if (node?.type === "group") return node.group.entries.map(({ key }) => key);
    const key = this.comments.keyOf(argument) ?? node?.key ?? argument;
    return typeof key === "string" ? [key] : [];
  }

  private async pick(action: Action): Promise<Entry> {
    const { store, upkeep } = this.findings;
    if (action === "undismissFinding") await upkeep.lookForDismissed();
    const editor = vscode.window.activeTextEditor;
    const offers = (entry: Entry) => abilitiesOf(entry).includes(action);
    const atCursor = editor ? openAt(store, editor.document.uri, editor.selection).filter(offers) : [];
    if (atCursor.length === 1 && atCursor[0]) return atCursor[0];
    const entries = atCursor.length > 0 ? atCursor : store.entries.filter(offers);
    if (entries.length === 0) throw nothingApplies();
    const items = entries.map((entry) => {
      return { entry, label: oneLine(entry.finding.title), description: locationLabel(entry.place.location) };
    });
    const options = { placeHolder: "Which finding?", matchOnDescription: true };
    return current(answered(await vscode.window.showQuickPick(items, options)).entry, store);
  }
}

/** Its file may have changed while the user was asked something. */
export function current({ key }: Entry, store: Store): Entry {
  const entry = store.entry(key);
  if (!entry) throw noLongerOpen();
  return entry;
}

function noLongerOpen(): AssayError {
  return new AssayError("INVALID_ARGS", "That finding is no longer open.", "Run the review or scan again.");
}

function nothingApplies(): AssayError {
  return new AssayError("INVALID_ARGS", "There is no finding that this applies to.");
}
