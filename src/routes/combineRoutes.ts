import { compareText } from "../core/text";
import type { MappedRoute } from "./route";

/** The routes of a program's parts, which may share files, in order of path and method. */
export function combineRoutes(parts: readonly (readonly MappedRoute[])[]): MappedRoute[] {
  const routes = new Map<string, MappedRoute>();
  for (const route of parts.flat()) {
    const { method, path, declaredAt } = route;
    const key = `${method} ${path} ${declaredAt.path} ${declaredAt.start}`;
    const known = routes.get(key);
    // A part may hold the table of routes, and not their handlers.
    if (!known || (!hasHandler(known) && hasHandler(route))) routes.set(key, route);
  }
  return [...routes.values()].sort((a, b) => compareText(a.path, b.path) || compareText(a.method, b.method));
}

function hasHandler({ handler, declaredAt }: MappedRoute): boolean {
  return handler.path !== declaredAt.path || handler.start !== declaredAt.start;
}
