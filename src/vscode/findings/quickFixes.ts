import * as vscode from "vscode";
import { Document } from "../../core/document";
import { oneLine, shorten } from "../../core/text";
import { counts } from "../../findings/grades";
import { rangeOf } from "../texts";
import { abilitiesOf, type Action } from "./abilities";
import { holdsExactly } from "../../store/quotes";
import type { Store } from "../../store/store";
import { openAt } from "./atCursor";
import type { Entry } from "../../store/entry";
import { toDiagnostic } from "./problems";

const TITLES: Partial<Record<Action, (title: string) => string>> = {
  proposeFix: (title) => `Propose a fix for “${title}”`,
  explainFinding: (title) => `Explain “${title}” in chat`,
  suppressFinding: (title) => `Ignore “${title}” with a comment`,
  acceptFinding: (title) => `Accept “${title}” in the baseline`,
  dismissFinding: (title) => `Dismiss “${title}”`,
  neverSayAgain: (title) => `Never say “${title}” again`,
};

export function offerQuickFixes(store: Store): vscode.Disposable {
  const provideCodeActions = (text: vscode.TextDocument, range: vscode.Range) =>
    openAt(store, text.uri, range)
      .filter(({ finding }) => counts(finding))
      .flatMap((entry) => actionsFor(entry, text));
  const metadata = { providedCodeActionKinds: [vscode.CodeActionKind.QuickFix] };
  return vscode.languages.registerCodeActionsProvider("*", { provideCodeActions }, metadata);
}

function actionsFor(entry: Entry, text: vscode.TextDocument): vscode.CodeAction[] {
  const common = { kind: vscode.CodeActionKind.QuickFix, diagnostics: [toDiagnostic(entry)] };
  const mechanical = mechanicalFix(entry, text);
  const commands = abilitiesOf(entry).flatMap((action) => {
    const title = TITLES[action]?.(shorten(oneLine(entry.finding.title), 50));
    if (!title || (mechanical && action === "proposeFix")) return [];
    return { ...common, title, command: { title, command: `assay.${action}`, arguments: [entry.key] } };
  });
  return mechanical ? [{ ...common, ...mechanical, isPreferred: true }, ...commands] : commands;
}

/** A format fault has one right repair, which code wrote, so it needs no preview. */
function mechanicalFix({ job, finding: { origin, fix }, place }: Entry, text: vscode.TextDocument) {
  if (job !== "score" || origin !== "analysis" || fix?.replacement === undefined) return undefined;
  if (!holdsExactly(place.location, new Document(text.uri.path, text.getText()))) return undefined;
  const edit = new vscode.WorkspaceEdit();
  edit.replace(text.uri, text.validateRange(rangeOf(place.location)), fix.replacement);
  return { title: oneLine(fix.description).replace(/\.$/, ""), edit };
}
