import * as vscode from "vscode";
import { count } from "../../core/text";
import { isOpen } from "../../store/entry";
import type { Store } from "../../store/store";
import type { Commands } from "../deferred";
import { rangeOf, revealPlace } from "../texts";
import {
  arrange,
  type Arrangement,
  FILTERS,
  type Group,
  isFiltered,
  neighbour,
  readArrangement,
} from "../../store/arrange";
import { openAt } from "./atCursor";
import { type Node, treeItemOf, withTooltip } from "./treeItems";

const ARRANGEMENT_KEY = "findingsView";
// Typing moves findings with every key, and the list need not keep up with that.
const REDRAW_MS = 100;
const MAX_EXPANDED_FINDINGS = 100;

/** The Findings view: every open finding of the window, grouped and filtered. */
export class FindingsView implements vscode.TreeDataProvider<Node>, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChangeTreeData = this.changed.event;
  readonly resolveTreeItem = withTooltip;
  private readonly view: vscode.TreeView<Node>;
  private readonly listener: vscode.Disposable;
  private arrangement: Arrangement;
  private groups: Group[] = [];
  private drawn?: Store["published"];
  private isCrowded = false;
  private visitedKey?: string;
  private timer?: NodeJS.Timeout;

  readonly commands: Commands = {
    openFinding: (key, step) => this.open(String(key), typeof step === "number" ? step : undefined),
    nextFinding: () => this.go(1),
    previousFinding: () => this.go(-1),
    groupByFile: () => this.rearrange({ groupBy: "file" }),
    groupBySeverity: () => this.rearrange({ groupBy: "severity" }),
    filterFindings: () => this.pickFilter(),
    changeFilter: () => this.pickFilter(),
    clearFindings: () => this.store.clear(),
  };

  constructor(
    private readonly store: Store,
    private readonly memory: vscode.Memento,
  ) {
    this.arrangement = readArrangement(memory.get(ARRANGEMENT_KEY));
    this.view = vscode.window.createTreeView("assay.findings", {
      treeDataProvider: this,
      showCollapseAll: true,
      canSelectMany: true,
    });
    this.listener = store.onChange(() => {
      if (store.published !== this.drawn) this.timer ??= setTimeout(() => this.redraw(), REDRAW_MS);
    });
    this.redraw();
  }

  getTreeItem(node: Node): vscode.TreeItem {
    return treeItemOf(node, this.isCrowded);
  }

  getChildren(node?: Node): Node[] {
    if (!node) return this.groups.map((group) => ({ type: "group", group }));
    const { group } = node;
    if (node.type === "group") return group.entries.map((entry) => ({ type: "finding", key: entry.key, entry, group }));
    return node.type === "step"
      ? []
      : node.entry.trace.map((place, index) => ({ ...node, type: "step", index, place }));
  }

  getParent(node: Node): Node | undefined {
    if (node.type === "group") return undefined;
    return node.type === "step" ? { ...node, type: "finding" } : { type: "group", group: node.group };
  }

  dispose(): void {
    clearTimeout(this.timer);
    for (const disposable of [this.listener, this.view, this.changed]) disposable.dispose();
  }

  private redraw(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.drawn = this.store.published;
    const { entries } = this.store;
    this.groups = arrange(entries, this.arrangement);
    const open = entries.filter(isOpen).length;
    const sizeOf = (...kinds: Group["kind"][]) =>
      this.groups.reduce((total, { kind, entries }) => total + (kinds.includes(kind) ? entries.length : 0), 0);
    const [counted, listed] = [sizeOf("file", "severity"), sizeOf("file", "severity", "doubtful")];
    this.isCrowded = counted > MAX_EXPANDED_FINDINGS;
    this.view.badge = { value: counted, tooltip: count(counted, "finding") };
    this.view.description = open > 0 ? `${counted}` : undefined;
    this.view.message = listed < open ? `The filter hides ${count(open - listed, "finding")}.` : undefined;
    const state = {
      groupBy: this.arrangement.groupBy,
      isFiltered: isFiltered(this.arrangement),
      hasFindings: open > 0,
    };
    for (const [name, value] of Object.entries(state)) {
      void vscode.commands.executeCommand("setContext", `assay.${name}`, value);
    }
    this.changed.fire();
  }

  private async open(key: string, step?: number, preserveFocus = true): Promise<void> {
    const entry = this.store.entry(key);
    const place = step === undefined ? entry?.place : entry?.trace[step];
    this.visitedKey = key;
    if (place) await revealPlace(place, rangeOf(place.location), preserveFocus);
  }

  /** From the finding under the cursor, else from the one visited last. */
  private async go(step: 1 | -1): Promise<void> {
    if (this.timer) this.redraw();
    const editor = vscode.window.activeTextEditor;
    const underCursor = (editor ? openAt(this.store, editor.document.uri, editor.selection) : []).map(({ key }) => key);
    const from = underCursor.find((key) => key === this.visitedKey) ?? underCursor[0] ?? this.visitedKey;
    const entry = neighbour(this.groups, from, step);
    const group = entry && this.groups.find(({ entries }) => entries.includes(entry));
    if (!entry || !group) return void vscode.window.setStatusBarMessage("Assay has no findings to go to.", 3000);
    await this.open(entry.key, undefined, false);
    if (this.view.visible) await this.view.reveal({ type: "finding", key: entry.key, entry, group });
  }

  private async pickFilter(): Promise<void> {
    const items = Object.entries(FILTERS).flatMap(([heading, choices]) => [
      { label: heading, kind: vscode.QuickPickItemKind.Separator, id: "" },
      ...Object.entries(choices).map(([id, label]) => ({ id, label, picked: !this.arrangement.hidden.includes(id) })),
    ]);
    const picked = await vscode.window.showQuickPick(items, { title: "Show findings that are", canPickMany: true });
    if (!picked) return;
    await this.rearrange({ hidden: items.filter((item) => item.id && !picked.includes(item)).map(({ id }) => id) });
  }

  private async rearrange(change: Partial<Arrangement>): Promise<void> {
    this.arrangement = { ...this.arrangement, ...change };
    this.redraw();
    await this.memory.update(ARRANGEMENT_KEY, this.arrangement);
  }
}
