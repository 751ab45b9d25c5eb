import * as vscode from "vscode";
import { AssayError } from "../../core/errors";
import { count } from "../../core/text";
import { locationLabel } from "../../findings/labels";
import { ACCESS_LEVELS } from "../../findings/levels";
import { locationSchema, type Route } from "../../findings/report";
import { routeLabel } from "../../findings/routes";
import type { RouteMap } from "../../scan/routes/payload";
import { answered } from "../asking";
import type { Commands } from "../deferred";
import type { Result, Session } from "../session";
import { rangeOf, revealText } from "../texts";
import { arrangeRoutes, NO_FILTER, type RouteFilter, type RouteGroup } from "./arrange";
import { LiveRouteMap } from "./liveMap";
import { ACCESS_ICONS, childrenOf, routeFacts, routeItemOf, type RouteNode } from "./treeItems";

const MAX_EXPANDED_ROUTES = 100;

/** The Routes view: every route of the workspace, with who may call it. */
export class RoutesView implements vscode.TreeDataProvider<RouteNode>, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChangeTreeData = this.changed.event;
  private readonly view: vscode.TreeView<RouteNode>;
  private readonly map: LiveRouteMap;
  private readonly listeners: vscode.Disposable[];
  private filter = NO_FILTER;
  private groups: RouteGroup[] = [];
  private isCrowded = false;

  readonly commands: Commands = {
    showRoutes: async () => {
      await vscode.commands.executeCommand("assay.routes.focus");
      return (await this.map.current())?.envelope;
    },
    refreshRoutes: async () => {
      this.map.invalidate();
      return (await this.map.current())?.envelope;
    },
    goToRoute: () => this.pickRoute(),
    searchRoutes: () => this.askForSearch(),
    filterRoutes: () => this.pickAccess(),
    clearRouteFilter: () => this.refilter(NO_FILTER),
    openRoutePlace: (place) => this.open(place),
  };

  constructor(session: Session) {
    this.map = new LiveRouteMap(session);
    this.view = vscode.window.createTreeView("assay.routes", { treeDataProvider: this, showCollapseAll: true });
    this.listeners = [
      this.map.onDidChange(() => this.redraw()),
      this.view.onDidChangeVisibility(({ visible }) => this.map.want(visible)),
    ];
    this.redraw();
    this.map.want(this.view.visible);
  }

  getTreeItem(node: RouteNode): vscode.TreeItem {
    return routeItemOf(node, this.isCrowded);
  }

  getChildren(node?: RouteNode): RouteNode[] {
    return node ? childrenOf(node) : this.groups.map((group) => ({ type: "file", id: group.path, group }));
  }

  dispose(): void {
    for (const disposable of [...this.listeners, this.map, this.view, this.changed]) disposable.dispose();
  }

  private redraw(): void {
    const { result } = this.map;
    const routes = mapIn(result)?.routes ?? [];
    this.groups = arrangeRoutes(routes, this.filter);
    const shown = this.groups.reduce((total, group) => total + group.routes.length, 0);
    const isFiltered = this.filter.search !== "" || this.filter.hidden.length > 0;
    this.isCrowded = shown > MAX_EXPANDED_ROUTES;
    this.view.description = routes.length === 0 ? undefined : isFiltered ? `${shown} of ${routes.length}` : `${shown}`;
    this.view.message = messageFor(result, routes.length - shown, this.filter);
    void vscode.commands.executeCommand("setContext", "assay.areRoutesFiltered", isFiltered);
    this.changed.fire();
  }

  private refilter(change: Partial<RouteFilter>): void {
    this.filter = { ...this.filter, ...change };
    this.redraw();
  }

  private async open(place: unknown): Promise<void> {
    const location = locationSchema.parse(place);
    const uri = this.map.result?.uriOf(location.path);
    if (uri) await revealText({ file: uri.toString(), cell: location.cell }, rangeOf(location), true);
  }

  private async pickRoute(): Promise<void> {
    const items = this.map.current().then((result) => (mapIn(result)?.routes ?? []).map(pickOf));
    const options = { title: "Go to Route", placeHolder: "A method, path, access or file", matchOnDescription: true };
    const picked = await vscode.window.showQuickPick(items, options);
    const { envelope } = this.map.result ?? {};
    if (envelope?.ok === false) throw new AssayError(envelope.code, envelope.message, envelope.hint);
    await this.open(answered(picked).route.handler);
    await vscode.commands.executeCommand("workbench.action.focusActiveEditorGroup");
  }

  /** The view follows each key, and Escape puts the earlier search back. */
  private async askForSearch(): Promise<void> {
    const earlier = this.filter.search;
    const typed = await vscode.window.showInputBox({
      title: "Search Routes",
      placeHolder: "Words of a method, path, file or guard",
      value: earlier,
      validateInput: (text) => void this.refilter({ search: text.trim() }),
    });
    this.refilter({ search: typed?.trim() ?? earlier });
  }

  private async pickAccess(): Promise<void> {
    const items = ACCESS_LEVELS.map((access) => ({ label: access, picked: !this.filter.hidden.includes(access) }));
    const picked = answered(
      await vscode.window.showQuickPick(items, { title: "Show routes that are", canPickMany: true }),
    );
    this.refilter({ hidden: items.filter((item) => !picked.includes(item)).map(({ label }) => label) });
  }
}

function mapIn(result: Result | undefined): RouteMap | undefined {
  const envelope = result?.envelope;
  return envelope && "data" in envelope && envelope.data.kind === "routes" ? envelope.data : undefined;
}

function pickOf(route: Route): vscode.QuickPickItem & { route: Route } {
  return {
    route,
    iconPath: new vscode.ThemeIcon(ACCESS_ICONS[route.access][0]),
    // In a label, `$(name)` would become an icon.
    label: routeLabel(route).replaceAll("$(", "\\$("),
    description: `${routeFacts(route)} · ${locationLabel(route.handler)}`.replaceAll("$(", "\\$("),
  };
}

function messageFor(result: Result | undefined, hidden: number, { search }: RouteFilter): string | undefined {
  if (!result) return "Mapping the routes…";
  const { envelope } = result;
  if (!envelope.ok) return [envelope.message, envelope.hint].filter(Boolean).join(" ");
  const map = mapIn(result);
  const isBlind =
    map?.coverage.status !== "complete" || map.coverage.gaps.some(({ kind }) => kind === "unknownFramework");
  const sentences = [
    map?.routes.length === 0 && "No route was found.",
    hidden > 0 && `${search ? `The search for “${search}”` : "The filter"} hides ${count(hidden, "route")}.`,
    isBlind && "Some code could not be mapped, so routes may be missing. Scan Folder says which.",
  ];
  return sentences.filter(Boolean).join(" ") || undefined;
}
