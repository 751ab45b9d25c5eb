import type * as vscode from "vscode";
import { type Entry, isOpen } from "../../store/entry";
import type { Store } from "../../store/store";
import { addressOf } from "../texts";

/** The open findings that touch some lines of an editor. */
export function openAt(store: Store, uri: vscode.Uri, { start, end }: vscode.Range): Entry[] {
  const { file, cell } = addressOf(uri);
  return store.entriesIn(file).filter((entry) => {
    const { location, revision } = entry.place;
    const isInText = location.cell === cell && revision === undefined;
    return isOpen(entry) && isInText && location.line <= end.line + 1 && location.endLine > start.line;
  });
}
