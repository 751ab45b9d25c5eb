import { posix } from "node:path";
import * as vscode from "vscode";
import { count, oneLine, shorten } from "../../core/text";
import { locationLabel } from "../../findings/labels";
import type { Severity } from "../../findings/report";
import { abilitiesOf } from "./abilities";
import type { Group } from "./arrange";
import type { LedgerEntry, LedgerPlace } from "./ledger";
import { capitalized, findingAsMarkdown, stepLabel } from "./wording";

export type Node =
  | { type: "group"; group: Group }
  | { type: "finding"; key: string; entry: LedgerEntry; group: Group }
  | { type: "step"; key: string; entry: LedgerEntry; group: Group; index: number; place: LedgerPlace };

// Each has a shape of its own as well as a colour.
const ICONS: Record<Severity, [icon: string, color: string]> = {
  critical: ["flame", "problemsErrorIcon.foreground"],
  high: ["error", "problemsErrorIcon.foreground"],
  medium: ["warning", "problemsWarningIcon.foreground"],
  low: ["info", "problemsInfoIcon.foreground"],
  info: ["comment", "descriptionForeground"],
};

const APART = {
  doubtful: ["Low confidence, not counted", "question"],
  dismissed: ["Dismissed", "eye-closed"],
} as const;

const { None, Collapsed, Expanded } = vscode.TreeItemCollapsibleState;

/** In a crowded view the groups begin collapsed: it is easier to survey, and the editor asks only for what is opened. */
export function treeItemOf(node: Node, isCrowded: boolean): vscode.TreeItem {
  if (node.type === "group") {
    return { id: node.group.name, ...groupItem(node.group), ...(isCrowded && { collapsibleState: Collapsed }) };
  }
  if (node.type === "finding") return findingItem(node.entry, node.group);
  const { key, entry, index, place } = node;
  const label = shorten(oneLine(place.location.quote), 100);
  const step = stepLabel(index, entry.trace.length);
  return {
    id: `${key} ${index}`,
    label: `${index + 1}. ${label}`,
    description: place.isGone ? "changed since" : shortPlace(place),
    tooltip: `${step}: ${label}`,
    accessibilityInformation: { label: `${step}, ${shortPlace(place)}: ${label}` },
    command: { command: "assay.openFinding", title: "Go to Step", arguments: [key, index] },
  };
}

export function withTooltip(item: vscode.TreeItem, node: Node): vscode.TreeItem {
  if (node.type === "finding") item.tooltip = new vscode.MarkdownString(findingAsMarkdown(node.entry.finding));
  return item;
}

function groupItem({ kind, name, entries }: Group): vscode.TreeItem {
  const amount = count(entries.length, "finding");
  if (kind === "severity") {
    return {
      label: capitalized(name),
      description: amount,
      iconPath: iconOf(name as Severity),
      collapsibleState: Expanded,
    };
  }
  if (kind !== "file") {
    const [label, icon] = APART[kind];
    return { label, description: amount, iconPath: new vscode.ThemeIcon(icon), collapsibleState: Collapsed };
  }
  const resourceUri = vscode.Uri.parse(name);
  const folder = posix.dirname(vscode.workspace.asRelativePath(resourceUri));
  const description = folder === "." ? undefined : folder;
  const accessibilityInformation = { label: `${posix.basename(resourceUri.path)}, ${amount}` };
  return {
    resourceUri,
    description,
    accessibilityInformation,
    iconPath: vscode.ThemeIcon.File,
    collapsibleState: Expanded,
  };
}

function findingItem(entry: LedgerEntry, group: Group): vscode.TreeItem {
  const { key, finding, place, trace } = entry;
  const { cell, line } = place.location;
  const where = group.kind === "file" ? `${cell ? `cell ${cell}, ` : ""}line ${line}` : shortPlace(place);
  return {
    id: key,
    label: oneLine(finding.title),
    description: `${where}${finding.verdict?.answer === "notReal" ? ", doubted by the model" : ""}`,
    iconPath: iconOf(finding.severity),
    contextValue: abilitiesOf(entry).join(" "),
    accessibilityInformation: { label: `${finding.severity}: ${oneLine(finding.title)}, ${where}` },
    collapsibleState: trace.length > 0 ? Collapsed : None,
    command: { command: "assay.openFinding", title: "Go to Finding", arguments: [key] },
  };
}

function shortPlace({ file, location }: LedgerPlace): string {
  return locationLabel({ ...location, path: posix.basename(vscode.Uri.parse(file).path) });
}

function iconOf(severity: Severity): vscode.ThemeIcon {
  const [icon, color] = ICONS[severity];
  return new vscode.ThemeIcon(icon, new vscode.ThemeColor(color));
}
