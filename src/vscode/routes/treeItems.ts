import { posix } from "node:path";
import * as vscode from "vscode";
import type { Location } from "../../core/document";
import { count } from "../../core/text";
import { stepCode } from "../../findings/export/text";
import { locationLabel } from "../../findings/labels";
import type { Access, Route } from "../../findings/report";
import { routeLabel } from "../../findings/routes";
import type { RouteGroup } from "./arrange";

/** `id` keeps a node open or closed when the routes are mapped again. */
export type RouteNode = { id: string } & (
  { type: "file"; group: RouteGroup } | { type: "route"; route: Route } | { type: "guard"; guard: Location }
);

// Each has a shape of its own as well as a colour.
export const ACCESS_ICONS: Record<Access, [icon: string, color: string]> = {
  public: ["globe", "problemsWarningIcon.foreground"],
  authenticated: ["account", "foreground"],
  privileged: ["shield", "foreground"],
  unknown: ["question", "descriptionForeground"],
};

const { None, Collapsed, Expanded } = vscode.TreeItemCollapsibleState;

export function childrenOf(node: RouteNode): RouteNode[] {
  if (node.type === "guard") return [];
  if (node.type === "route")
    return node.route.guards.map((guard, at) => ({ type: "guard", id: `${node.id} ${at}`, guard }));
  const seen = new Map<string, number>();
  return node.group.routes.map((route) => {
    const label = routeLabel(route);
    seen.set(label, (seen.get(label) ?? 0) + 1);
    return { type: "route", id: `${node.id} ${label} ${seen.get(label)}`, route };
  });
}

export function routeItemOf(node: RouteNode, isCrowded: boolean): vscode.TreeItem {
  if (node.type === "route") return { id: node.id, ...routeItem(node.route) };
  if (node.type === "guard") return { id: node.id, ...guardItem(node.guard) };
  const { path, routes } = node.group;
  const folder = posix.dirname(path);
  return {
    // The editor would keep a group closed that a search has just narrowed.
    id: `${node.id} ${isCrowded}`,
    label: posix.basename(path),
    description: folder === "." ? undefined : folder,
    tooltip: `${path}: ${count(routes.length, "route")}`,
    accessibilityInformation: { label: `${path}, ${count(routes.length, "route")}` },
    iconPath: vscode.ThemeIcon.File,
    collapsibleState: isCrowded ? Collapsed : Expanded,
  };
}

export function routeFacts({ access, findings }: Route): string {
  return findings.length > 0 ? `${access}, ${count(findings.length, "finding")}` : access;
}

function routeItem(route: Route): vscode.TreeItem {
  const [icon, color] = ACCESS_ICONS[route.access];
  const label = routeLabel(route);
  return {
    label,
    description: routeFacts(route),
    tooltip: `${label}\n${routeFacts(route)}\n${locationLabel(route.handler)}`,
    accessibilityInformation: { label: `${label}, ${routeFacts(route)}` },
    iconPath: new vscode.ThemeIcon(icon, new vscode.ThemeColor(color)),
    collapsibleState: route.guards.length > 0 ? Collapsed : None,
    command: { command: "assay.openRoutePlace", title: "Go to Handler", arguments: [route.handler] },
  };
}

function guardItem(guard: Location): vscode.TreeItem {
  const label = stepCode(guard);
  return {
    label,
    description: `${posix.basename(guard.path)}:${guard.line}`,
    tooltip: `${label}\n${locationLabel(guard)}`,
    accessibilityInformation: { label: `Guard ${label}, ${locationLabel(guard)}` },
    iconPath: new vscode.ThemeIcon("lock"),
    command: { command: "assay.openRoutePlace", title: "Go to Guard", arguments: [guard] },
  };
}
