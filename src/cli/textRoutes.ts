import { count } from "../core/text";
import { plain, stepCode } from "../findings/export/text";
import { blindSpotLines, locationLabel } from "../findings/labels";
import type { Access, Route } from "../findings/report";
import { accessLabel, tallyOfRoutes } from "../findings/routes";
import type { RouteMap } from "../scan/routes/payload";
import { fitted, paragraph, table } from "./layout";
import type { Screen } from "./screen";

/** A longer path pushes the rest of its own row aside, and no other row's. */
const PATH_COLUMNS = 56;

export function routeMapLines({ routes, coverage }: RouteMap, screen: Screen): string[] {
  const { bold, dim } = screen.colors;
  const flawed = routes.filter(({ findings }) => findings.length > 0).length;
  return [
    ...(routes.length > 0 ? [...routeTable(routes, screen), ""] : []),
    bold(tallyOfRoutes(routes)),
    ...(flawed > 0 ? [`assay scan shows the findings of ${count(flawed, "route")}.`] : []),
    ...blindSpotLines(coverage).flatMap((line) => paragraph(line, screen).map(dim)),
  ];
}

export function changedRouteLines(routes: readonly Route[], screen: Screen): string[] {
  if (routes.length === 0) return [];
  const heading = screen.colors.bold(`${count(routes.length, "route")} added or changed:`);
  return [heading, ...routeTable(routes, screen), ""];
}

function routeTable(routes: readonly Route[], { colors, columns }: Screen): string[] {
  const paints: Record<Access, (text: string) => string> = {
    public: colors.yellow,
    authenticated: colors.green,
    privileged: colors.green,
    unknown: colors.dim,
  };
  const pathColumns = routes.reduce((most, { path }) => Math.max(most, Math.min(path.length, PATH_COLUMNS)), 0);
  const rows = routes.map((route) => {
    const details = [
      plain(route.path).padEnd(pathColumns),
      colors.cyan(plain(locationLabel(route.handler))),
      route.findings.length > 0 && colors.red(count(route.findings.length, "finding")),
      route.guards.length > 0 && colors.dim(route.guards.map(stepCode).join("; ")),
    ];
    return [paints[route.access](accessLabel(route)), plain(route.method), details.filter(Boolean).join("  ")];
  });
  return table(rows).map((line) => fitted(line, columns));
}
