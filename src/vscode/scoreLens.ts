import * as vscode from "vscode";
import { count } from "../core/text";
import { counts } from "../findings/grades";
import { findingsOf } from "../findings/order";
import { isScorablePath } from "../score/modes";
import { reportsOf } from "../skills/envelope";
import { scoreOf } from "../store/scores";
import type { Store } from "../store/store";

/** Shows a prompt's, skill's, agent's or plan's grade at its top. `assay.showScore` opens the card behind that grade. */
export function showScoresAsLenses(store: Store): vscode.Disposable {
  const changed = new vscode.EventEmitter<void>();
  const titleOf = ({ uri }: vscode.TextDocument) => titleFor(uri, store);
  const given = new WeakMap<vscode.TextDocument, string | undefined>();
  const provideCodeLenses = (text: vscode.TextDocument) => {
    const { uri } = text;
    const title = titleOf(text);
    given.set(text, title);
    const lens = (title: string, command: string) =>
      new vscode.CodeLens(new vscode.Range(0, 0, 0, 0), { title, command, arguments: [uri] });
    if (title) return [lens(title, "assay.showScore"), lens("Score Again", "assay.scoreFile")];
    return isScorablePath(vscode.workspace.asRelativePath(uri, false))
      ? [lens("Score with Assay", "assay.scoreFile")]
      : [];
  };
  // The event makes the editor ask every extension for its lenses.
  const refresh = () => {
    if (vscode.window.visibleTextEditors.some(({ document }) => given.get(document) !== titleOf(document)))
      changed.fire();
  };
  const provider = { onDidChangeCodeLenses: changed.event, provideCodeLenses };
  return vscode.Disposable.from(
    store.onChange(refresh),
    vscode.languages.registerCodeLensProvider([{ scheme: "file" }, { scheme: "untitled" }], provider),
    changed,
  );
}

function titleFor(uri: vscode.Uri, store: Store): string | undefined {
  const file = store.state.files.at(uri.toString());
  const score = file && scoreOf(file);
  const [report] = score ? reportsOf(score.report.envelope) : [];
  if (!score || !report) return undefined;
  const grade = report.overallGrade ? `grade ${report.overallGrade}` : "not graded";
  const found = count(findingsOf(report).filter(counts).length, "finding");
  return `Assay: ${grade}, ${found}${score.isByModel ? "" : ", without a model"}${score.isOutdated ? " (edited since)" : ""}`;
}
