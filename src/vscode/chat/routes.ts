import type * as vscode from "vscode";
import { escapeMarkdown } from "../../core/markdown";
import { count } from "../../core/text";
import { blindSpotLines } from "../../findings/labels";
import type { Route } from "../../findings/report";
import { accessLabel, mostOpenFirst, routeLabel, tallyOfRoutes } from "../../findings/routes";
import type { RouteMap } from "../../scan/routes/payload";
import type { Result } from "../session";
import { bullets, MAX_ROWS } from "./blocks";
import { paragraph, showLocation } from "./parts";

export function showRouteMap(stream: vscode.ChatResponseStream, { routes, coverage }: RouteMap, result: Result): void {
  paragraph(stream, `### ${escapeMarkdown(tallyOfRoutes(routes).replace(/\.$/, ""))}`);
  showRouteTable(stream, routes, result);
  paragraph(stream, bullets(blindSpotLines(coverage)));
  if (routes.length > 0) stream.button({ command: "assay.showRoutes", title: "Open the Routes View" });
}

export function showChangedRoutes(stream: vscode.ChatResponseStream, routes: readonly Route[], result: Result): void {
  const changed = routes.filter(({ change }) => change);
  if (changed.length === 0) return;
  paragraph(stream, `#### ${count(changed.length, "route")} added or changed`);
  showRouteTable(stream, changed, result);
}

/** Written cell by cell, because a link to a place is a part of its own. A third column would not fit the side bar. */
function showRouteTable(stream: vscode.ChatResponseStream, routes: readonly Route[], result: Result): void {
  if (routes.length === 0) return;
  stream.markdown("| Route | Access |\n| --- | --- |\n");
  for (const route of routes.toSorted(mostOpenFirst).slice(0, MAX_ROWS)) {
    const flaws = route.findings.length > 0 ? `, **${count(route.findings.length, "finding")}**` : "";
    stream.markdown(`| ${escapeMarkdown(routeLabel(route))} `);
    showLocation(stream, route.handler, result);
    stream.markdown(` | ${accessLabel(route)}${flaws} |\n`);
  }
  paragraph(stream, routes.length > MAX_ROWS ? `\nAnd ${routes.length - MAX_ROWS} more.` : "");
}
