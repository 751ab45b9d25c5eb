import { groupBy } from "../../core/groupBy";
import { compareText } from "../../core/text";
import type { Access, Route } from "../../findings/report";
import { routeLabel } from "../../findings/routes";

export interface RouteFilter {
  hidden: readonly Access[];
  /** Words that must all occur in a route's method, path, file or guards. */
  search: string;
}

export interface RouteGroup {
  /** The file of their handlers. */
  path: string;
  routes: Route[];
}

export const NO_FILTER: RouteFilter = { hidden: [], search: "" };

export function arrangeRoutes(routes: readonly Route[], { hidden, search }: RouteFilter): RouteGroup[] {
  const words = search.toLowerCase().split(/\s+/);
  const isShown = (route: Route) => {
    const text = [routeLabel(route), route.handler.path, ...route.guards.map(({ quote }) => quote)]
      .join(" ")
      .toLowerCase();
    return !hidden.includes(route.access) && words.every((word) => text.includes(word));
  };
  const byFile = groupBy(routes.filter(isShown), ({ handler }) => handler.path);
  return Array.from(byFile, ([path, routes]) => ({ path, routes })).sort((a, b) => compareText(a.path, b.path));
}
