import * as vscode from "vscode";
import { groupBy } from "../../core/groupBy";
import { oneLine, shorten } from "../../core/text";
import { counts } from "../../findings/grades";
import type { Severity } from "../../findings/report";
import { type Entry, isOpen, type Place } from "../../store/entry";
import type { Store } from "../../store/store";
import { addressOf, isInUnseenCell, rangeOf, uriOfPlace } from "../texts";
import { rulePage } from "./rulePages";
import { stepLabel } from "./wording";

const SEVERITY: Record<Severity, vscode.DiagnosticSeverity> = {
  critical: vscode.DiagnosticSeverity.Error,
  high: vscode.DiagnosticSeverity.Error,
  medium: vscode.DiagnosticSeverity.Warning,
  low: vscode.DiagnosticSeverity.Information,
  info: vscode.DiagnosticSeverity.Information,
};

const PROBLEMS_PER_TURN = 100;

/** Puts the findings that count into Problems. Only a text whose findings changed is sent again. */
export function showFindingsAsProblems(store: Store): vscode.Disposable {
  const collection = vscode.languages.createDiagnosticCollection("assay");
  /** By file: its entries, and a signature for each text that shows some. A notebook has a text for each cell. */
  const shown = new Map<string, { entries: readonly Entry[]; signatures: Map<string, string> }>();
  const waiting = new Set<string>();
  let timer: NodeJS.Immediate | undefined;

  const send = (file: string): number => {
    const entries = store.published.get(file) ?? [];
    const counted = entries.filter((entry) => isOpen(entry) && counts(entry.finding));
    const earlier = shown.get(file)?.signatures;
    const signatures = new Map<string, string>();
    for (const [uri, inText] of groupBy(counted, ({ place }) => uriOfPlace(place).toString())) {
      signatures.set(uri, JSON.stringify(inText.map(signatureOf)));
      if (earlier?.get(uri) !== signatures.get(uri)) collection.set(vscode.Uri.parse(uri), inText.map(toDiagnostic));
    }
    for (const uri of earlier?.keys() ?? []) if (!signatures.has(uri)) collection.delete(vscode.Uri.parse(uri));
    if (entries.length > 0) shown.set(file, { entries, signatures });
    else shown.delete(file);
    return Math.max(counted.length, PROBLEMS_PER_TURN / 10);
  };
  // A folder's findings go out a few at a time, so that other extensions get their turn.
  const sendSome = () => {
    const active = vscode.window.activeTextEditor && addressOf(vscode.window.activeTextEditor.document.uri).file;
    let sent = active && waiting.delete(active) ? send(active) : 0;
    for (const file of waiting) {
      if (sent >= PROBLEMS_PER_TURN) break;
      waiting.delete(file);
      sent += send(file);
    }
    timer = waiting.size > 0 ? setImmediate(sendSome) : undefined;
  };
  const update = () => {
    for (const file of [...store.published.keys(), ...shown.keys()]) {
      const entries = store.published.get(file);
      // A cell's Uri comes and goes with its notebook's editor.
      if (entries !== shown.get(file)?.entries || entries?.[0]?.place.location.cell) waiting.add(file);
    }
    if (!timer) sendSome();
  };
  update();
  return vscode.Disposable.from(store.onChange(update), { dispose: () => clearImmediate(timer) }, collection);
}

export function toDiagnostic({ finding, place, trace }: Entry): vscode.Diagnostic {
  const { title, explanation, severity, rule } = finding;
  const { cell, line } = place.location;
  const isInClosedNotebook = isInUnseenCell(place);
  const diagnostic = new vscode.Diagnostic(
    isInClosedNotebook ? new vscode.Range(0, 0, 0, 0) : rangeOf(place.location),
    `${isInClosedNotebook ? `Cell ${cell}, line ${line}: ` : ""}${title}: ${explanation}`,
    SEVERITY[severity],
  );
  diagnostic.source = "Assay";
  const target = vscode.Uri.from({ scheme: "command", path: "assay.showRule", query: JSON.stringify([rule]) });
  diagnostic.code = rulePage(finding) ? { value: rule, target } : rule;
  const steps = trace.map(({ location }) => location);
  diagnostic.relatedInformation = trace.flatMap((step, index) => {
    const message = `${stepLabel(steps, index)}: ${shorten(oneLine(step.location.quote), 120)}`;
    const location = new vscode.Location(uriOfPlace(step), rangeOf(step.location));
    return step.isGone ? [] : new vscode.DiagnosticRelatedInformation(location, message);
  });
  return diagnostic;
}

function signatureOf({ finding, place, trace }: Entry): unknown {
  const where = ({ file, isGone, location: { cell, line, column, endLine, endColumn } }: Place) =>
    isGone || [file, cell, line, column, endLine, endColumn];
  return [finding.title, finding.explanation, finding.severity, where(place), trace.map(where)];
}
