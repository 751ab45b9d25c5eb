import { posix } from "node:path";
import * as vscode from "vscode";
import { count, oneLine, shorten } from "../../core/text";
import { locationLabel } from "../../findings/labels";
import type { Severity } from "../../findings/report";
import { abilitiesOf } from "./abilities";
import type { Group } from "../../store/arrange";
import type { Entry, Place } from "../../store/entry";
import { capitalized, findingAsMarkdown, stepLabel } from "./wording";

export type Node =
  | { type: "group"; group: Group }
  | { type: "finding"; key: string; entry: Entry; group: Group }
  | { type: "step"; key: string; entry: Entry; group: Group; index: number; place: Place };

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

/** On a group, an action holds for all its findings. */
const GROUP_ABILITIES: Record<Group["kind"], string> = {
  file: "fixFile dismissFinding acceptFinding",
  severity: "dismissFinding acceptFinding",
  doubtful: "dismissFinding acceptFinding",
  dismissed: "undismissFinding",
};

const { None, Collapsed, Expanded } = vscode.TreeItemCollapsibleState;

/** In a crowded view the groups begin collapsed: it is easier to survey, and the editor asks only for what is opened. */
export function treeItemOf(node: Node, isCrowded: boolean): vscode.TreeItem {
  if (node.type === "group") {
    const { group } = node;
    const item = { id: group.name, contextValue: GROUP_ABILITIES[group.kind], ...groupItem(group) };
    return isCrowded ? { ...item, collapsibleState: Collapsed } : item;
  }
  if (node.type === "finding") return findingItem(node.entry, node.group);
  const { key, entry, index, place } = node;
  const label = shorten(oneLine(place.location.quote), 100);
  const step = stepLabel(
    entry.trace.map(({ location }) => location),
    index,
  );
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

function findingItem(entry: Entry, group: Group): vscode.TreeItem {
  const { key, finding, place, trace } = entry;
  const { cell, line } = place.location;
  const spot = group.kind === "file" ? `${cell ? `cell ${cell}, ` : ""}line ${line}` : shortPlace(place);
  const where = place.revision === undefined ? spot : `${spot}, ${place.revision ? `in ${place.revision}` : "staged"}`;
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

function shortPlace({ file, location }: Place): string {
  return locationLabel({ ...location, path: posix.basename(vscode.Uri.parse(file).path) });
}

function iconOf(severity: Severity): vscode.ThemeIcon {
  const [icon, color] = ICONS[severity];
  return new vscode.ThemeIcon(icon, new vscode.ThemeColor(color));
}
