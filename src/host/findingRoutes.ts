import { mostOpenFirst } from "../findings/routes";
import { ReachingRoutes } from "../routes/reachingRoutes";
import type { MappedRoute } from "../routes/route";
import type { Detection } from "../rules/detection";
import type { MaskedView } from "../workspace/maskedView";
import { withMaskedPaths } from "./maskedRoutes";
import type { ReadFile } from "./readProgram";

/** Gives each flow the routes that reach it, and masks the paths of those that any detection names. */
export async function withRoutes(
  detections: readonly Detection[],
  routes: readonly MappedRoute[],
  files: readonly ReadFile[],
  view: MaskedView,
): Promise<Detection[]> {
  const reaching = new ReachingRoutes(routes);
  const lists = detections.map((detection) => detection.routes ?? reaching.of(detection));
  const paths = new Set(lists.flat().map(({ path }) => path));
  const declaring = new Set(routes.flatMap(({ path, declaredAt }) => (paths.has(path) ? declaredAt.path : [])));
  const documents = files.flatMap(({ document }) => (declaring.has(document.path) ? document : []));
  const masked = await withMaskedPaths(
    Array.from(paths, (path) => ({ path, written: path })),
    documents,
    view,
  );
  const shown = new Map(masked.map(({ path, written }) => [written, path]));
  return detections.map((detection, position) => {
    const names = (lists[position] ?? []).map(({ method, path, access }) => ({
      method,
      path: shown.get(path) ?? "",
      access,
    }));
    const distinct = [...new Map(names.map((name) => [JSON.stringify(name), name])).values()];
    return distinct.length > 0 ? { ...detection, routes: distinct.sort(mostOpenFirst) } : detection;
  });
}
