import * as vscode from "vscode";
import { oneLine, shorten } from "../../core/text";
import type { Entry } from "../../store/entry";
import type { Store } from "../../store/store";
import { hasThread } from "./comments";

const MAX_TITLE_LENGTH = 60;

/** The editor lists a thread of a notebook's cell in the Comments view, and draws none there. This stands at its foot. */
export function showCommentsInCells(store: Store): vscode.Disposable {
  const changed = new vscode.EventEmitter<void>();
  const provideCellStatusBarItems = ({ notebook, index }: vscode.NotebookCell) =>
    store
      .entriesIn(notebook.uri.toString())
      .filter((entry) => hasThread(entry) && entry.place.location.cell === index + 1)
      .map(itemOf);
  const provider = { onDidChangeCellStatusBarItems: changed.event, provideCellStatusBarItems };
  return vscode.Disposable.from(
    vscode.notebooks.registerNotebookCellStatusBarItemProvider("jupyter-notebook", provider),
    store.onChange(() => vscode.workspace.notebookDocuments.length > 0 && changed.fire()),
    changed,
  );
}

function itemOf({ key, finding, place }: Entry): vscode.NotebookCellStatusBarItem {
  // In a label, `$(name)` would become an icon.
  const title = shorten(oneLine(finding.title), MAX_TITLE_LENGTH).replaceAll("$(", "\\$(");
  return {
    text: `$(comment) Review, line ${place.location.line}: ${title}`,
    alignment: vscode.NotebookCellStatusBarAlignment.Left,
    tooltip: [finding.explanation, finding.fix && `Fix: ${finding.fix.description}`].filter(Boolean).join("\n"),
    command: { command: "assay.openFinding", title: "Go to Finding", arguments: [key] },
  };
}
