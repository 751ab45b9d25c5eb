import type { Document } from "../../core/document";
import type { FindingDraft, RouteDraft, ScanCategory } from "../../findings/report";
import type { MappedRoute } from "../../routes/route";
import type { FileChange } from "../../workspace/git/fileChanges";
import type { Snapshot } from "../../workspace/git/snapshot";
import type { MaskedView } from "../../workspace/maskedView";
import { compareRoutes } from "./comparison";
import { RouteLocator } from "./routeLocator";
import { weakenedRoutes } from "./weakenedRoutes";
import { checkNamesOf } from "./weakening";

/** The project before or after a change. */
export interface RoutedSide {
  documents: readonly Document[];
  surroundings?: Snapshot;
  routes: readonly MappedRoute[];
}

/** The routes that a change added or changed, and findings for those that it left with less protection. */
export async function routesOfChange(
  base: RoutedSide,
  head: RoutedSide,
  files: readonly FileChange[],
  view: MaskedView,
): Promise<{ changed: RouteDraft[]; drafts: FindingDraft<ScanCategory>[] }> {
  const changes = compareRoutes(base.routes, head.routes, files);
  const sides = {
    files,
    names: { base: checkNamesOf(base.routes), head: checkNamesOf(head.routes) },
    base: new RouteLocator(base.documents, base.surroundings, view),
    head: new RouteLocator(head.documents, head.surroundings, view),
  };
  const located = await sides.head.locate(changes.map(({ after }) => after));
  const changed = located.map((route, at): RouteDraft => {
    const before = changes[at]?.before;
    return before ? { ...route, change: "changed", accessBefore: before.access } : { ...route, change: "added" };
  });
  return { changed, drafts: await weakenedRoutes(changes, sides) };
}
