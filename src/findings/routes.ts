// Routes as a report holds them, and the words for them.
import { groupBy } from "../core/groupBy";
import { compareText, count, listAtMost } from "../core/text";
import { ACCESS_LEVELS } from "./levels";
import type { Access, Finding, Route, RouteDraft, RouteName } from "./report";

const NAMED_ROUTES = 3;
/** Most open first. Nobody has shown that a route of unknown access is closed. */
const BY_EXPOSURE: readonly Access[] = ["public", "unknown", "authenticated", "privileged"];

const CALLERS: Record<Access, string> = {
  public: "open to anyone",
  authenticated: "needs a login",
  privileged: "needs a special right",
  unknown: "who may call it is not known",
};

export function routeLabel({ method, path }: Pick<RouteName, "method" | "path">): string {
  return `${method} ${path}`;
}

/** The lower, the more callers get through. */
export function closednessOf(access: Access = "unknown"): number {
  return BY_EXPOSURE.indexOf(access);
}

export function mostOpenFirst(a: RouteName, b: RouteName): number {
  return closednessOf(a.access) - closednessOf(b.access) || byPathAndMethod(a, b);
}

export function byPathAndMethod(a: RouteName, b: RouteName): number {
  return compareText(a.path, b.path) || compareText(a.method, b.method);
}

/** "Route: POST /notes (needs a login)." */
export function routesSentence({ routes = [] }: Pick<Finding, "routes">): string | undefined {
  if (routes.length === 0) return undefined;
  const labels = routes.map((route) => `${routeLabel(route)} (${CALLERS[route.access]})`);
  return `${routes.length > 1 ? "Routes" : "Route"}: ${listAtMost(NAMED_ROUTES, labels)}.`;
}

/** "12 routes: 2 public, 10 authenticated." */
export function tallyOfRoutes(routes: readonly RouteName[]): string {
  if (routes.length === 0) return "No route was found.";
  const byAccess = groupBy(routes, ({ access }) => access);
  const amounts = ACCESS_LEVELS.flatMap((access) => {
    const amount = byAccess.get(access)?.length;
    return amount ? `${amount} ${access}` : [];
  });
  return `${count(routes.length, "route")}: ${amounts.join(", ")}.`;
}

/** "public", or in a change "public (added)" and "public (was authenticated)". */
export function accessLabel({ access, change, accessBefore }: Route): string {
  if (accessBefore && accessBefore !== access) return `${access} (was ${accessBefore})`;
  return change ? `${access} (${change})` : access;
}

/** Each route with the findings that it leads to, or that lie in its handler. */
export function withFindings(routes: readonly RouteDraft[], findings: readonly Finding[]): Route[] {
  const named = groupBy(
    findings.flatMap((finding) => finding.routes?.map((route) => ({ label: routeLabel(route), finding })) ?? []),
    ({ label }) => label,
  );
  const unnamed = groupBy(
    findings.filter(({ routes }) => !routes),
    ({ location }) => location?.path,
  );
  return routes.toSorted(byPathAndMethod).map(({ lastLine, ...route }) => {
    const { path, line, cell } = route.handler;
    const isInHandler = ({ location }: Finding) =>
      location && location.cell === cell && line <= location.line && location.line <= lastLine;
    const own = [
      ...(named.get(routeLabel(route))?.map(({ finding }) => finding) ?? []),
      ...(unnamed.get(path)?.filter(isInHandler) ?? []),
    ];
    return { ...route, findings: own.map(({ id }) => id) };
  });
}
