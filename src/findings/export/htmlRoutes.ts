import { count } from "../../core/text";
import { locationLabel } from "../labels";
import type { Route } from "../report";
import { accessLabel, tallyOfRoutes } from "../routes";
import { html, type Markup } from "./markup";
import { changedRoutesOf, type ExportedRun } from "./run";
import { stepCode } from "./text";

/** A longer table starts folded. */
const MAX_OPEN_ROWS = 40;

// prettier-ignore
export function routesSection(run: ExportedRun): Markup | undefined {
  const { routes = [], findings } = run;
  if (routes.length === 0) return undefined;
  const titles = new Map(findings.map(({ id, title }) => [id, title]));
  const heading = changedRoutesOf(run).length > 0 ? `${count(routes.length, "route")} added or changed` : tallyOfRoutes(routes).replace(/\.$/, "");
  return html`<details${routes.length <= MAX_OPEN_ROWS && " open"}><summary><h2>${heading}</h2></summary>
<table class="routes" aria-label="Routes">
<thead><tr><th scope="col">Method</th><th scope="col">Path and handler</th><th scope="col">Access</th><th scope="col">Guards and findings</th></tr></thead>
<tbody>${routes.map((route) => routeRow(route, titles))}</tbody>
</table></details>`;
}

// prettier-ignore
function routeRow(route: Route, titles: ReadonlyMap<string, string>): Markup {
  const guards = route.guards.map((guard) => html`<div title="${locationLabel(guard)}"><code>${stepCode(guard)}</code></div>`);
  const findings = route.findings.map((id) => html`<div><a href="#finding-${id}">${titles.get(id)}</a></div>`);
  return html`<tr><td>${route.method}</td><td><code>${route.path}</code><div class="facts">${locationLabel(route.handler)}</div></td><td class="${route.access}">${accessLabel(route)}</td><td>${guards}${findings}</td></tr>\n`;
}
