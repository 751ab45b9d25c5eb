import * as vscode from "vscode";
import { oneLine, shorten } from "../../core/text";
import { counts } from "../../findings/grades";
import type { Severity } from "../../findings/report";
import { rangeOf, uriAt } from "../texts";
import { addressOfPlace, type Board } from "./board";
import type { LedgerEntry, LedgerPlace } from "./ledger";
import { rulePage } from "./rulePages";
import { stepLabel } from "./wording";

const SEVERITY: Record<Severity, vscode.DiagnosticSeverity> = {
  critical: vscode.DiagnosticSeverity.Error,
  high: vscode.DiagnosticSeverity.Error,
  medium: vscode.DiagnosticSeverity.Warning,
  low: vscode.DiagnosticSeverity.Information,
  info: vscode.DiagnosticSeverity.Information,
};

const FILES_PER_TURN = 5;

/** Puts the findings that count into Problems. Only a file whose findings changed is sent again. */
export function showFindingsAsProblems(board: Board): vscode.Disposable {
  const collection = vscode.languages.createDiagnosticCollection("assay");
  const shown = new Map<string, string>();
  const waiting = new Map<string, LedgerEntry[]>();
  let timer: NodeJS.Immediate | undefined;

  // A folder's findings go out a few files at a time, so that other extensions get their turn.
  const sendSome = () => {
    for (const [uri, entries] of [...waiting].slice(0, FILES_PER_TURN)) {
      waiting.delete(uri);
      const signature = JSON.stringify(entries.map(signatureOf));
      if (shown.get(uri) === signature) continue;
      if (entries.length > 0) shown.set(uri, signature);
      else shown.delete(uri);
      collection.set(vscode.Uri.parse(uri), entries.length > 0 ? entries.map(toDiagnostic) : undefined);
    }
    timer = waiting.size > 0 ? setImmediate(sendSome) : undefined;
  };
  const update = () => {
    waiting.clear();
    const active = vscode.window.activeTextEditor?.document.uri.toString() ?? "";
    for (const uri of [...(active ? [active] : []), ...shown.keys()]) waiting.set(uri, []);
    for (const entry of board.open.filter(({ finding }) => counts(finding))) {
      const uri = entry.place.location.cell ? uriAt(addressOfPlace(entry.place)).toString() : entry.place.file;
      if (!waiting.get(uri)?.push(entry)) waiting.set(uri, [entry]);
    }
    if (!timer) sendSome();
  };
  return vscode.Disposable.from(board.onDidChange(update), { dispose: () => clearImmediate(timer) }, collection);
}

export function toDiagnostic({ finding, place, trace }: LedgerEntry): vscode.Diagnostic {
  const { title, explanation, severity, rule } = finding;
  const { cell, line } = place.location;
  const isInClosedNotebook = cell && uriAt(addressOfPlace(place)).toString() === place.file;
  const diagnostic = new vscode.Diagnostic(
    isInClosedNotebook ? new vscode.Range(0, 0, 0, 0) : rangeOf(place.location),
    `${isInClosedNotebook ? `Cell ${cell}, line ${line}: ` : ""}${title}: ${explanation}`,
    SEVERITY[severity],
  );
  diagnostic.source = "Assay";
  const target = vscode.Uri.from({ scheme: "command", path: "assay.showRule", query: JSON.stringify([rule]) });
  diagnostic.code = rulePage(finding) ? { value: rule, target } : rule;
  diagnostic.relatedInformation = trace.flatMap((step, index) => {
    const message = `${stepLabel(index, trace.length)}: ${shorten(oneLine(step.location.quote), 120)}`;
    const location = new vscode.Location(uriAt(addressOfPlace(step)), rangeOf(step.location));
    return step.isGone ? [] : new vscode.DiagnosticRelatedInformation(location, message);
  });
  return diagnostic;
}

function signatureOf({ finding, place, trace }: LedgerEntry): unknown {
  const where = ({ file, isGone, location: { cell, line, column, endLine, endColumn } }: LedgerPlace) =>
    isGone || [file, cell, line, column, endLine, endColumn];
  return [finding.title, finding.explanation, finding.severity, where(place), trace.map(where)];
}
