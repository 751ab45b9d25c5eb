import { groupBy } from "../core/groupBy";
import { byPathAndMethod } from "../findings/routes";
import { UNKNOWN_PART } from "./paths";
import type { MappedRoute } from "./route";

/** The routes of a program's parts, which may share files, in order of path and method. */
export function combineRoutes(parts: readonly (readonly MappedRoute[])[]): MappedRoute[] {
  const copies = parts.flatMap((routes, part) => routes.map((route) => ({ route, part })));
  const byDeclaration = groupBy(
    copies,
    ({ route: { method, declaredAt } }) => `${method} ${declaredAt.path} ${declaredAt.start}`,
  );
  const routes = [...byDeclaration.values()].flatMap((all) => {
    // A part may hold a router, and not the code that mounts it.
    const whole = all.filter(
      ({ route, part }) => !all.some((other) => other.part !== part && completes(other.route, route)),
    );
    const byPath = groupBy(
      whole.map(({ route }) => route),
      ({ path }) => path,
    );
    return Array.from(byPath.values(), (same) =>
      same.reduce((best, route) => (knownOf(route) > knownOf(best) ? route : best)),
    );
  });
  return routes.sort(byPathAndMethod);
}

function completes({ path }: MappedRoute, partial: MappedRoute): boolean {
  const known = partial.path.replace(`/${UNKNOWN_PART}`, "");
  const mayLackPrefix = known !== partial.path || partial.access === "unknown";
  return mayLackPrefix && path !== partial.path && path.endsWith(known) && !path.includes(UNKNOWN_PART);
}

/** A part may also hold a table of routes, and not their handlers. */
function knownOf({ handler, declaredAt, access }: MappedRoute): number {
  const hasHandler = handler.path !== declaredAt.path || handler.start !== declaredAt.start;
  return 2 * Number(hasHandler) + Number(access !== "unknown");
}
