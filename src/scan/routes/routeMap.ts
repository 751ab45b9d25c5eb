import type { Coverage, Report, Route } from "../../findings/report";
import type { ServiceContext } from "../../investigate/service";
import { pathInside } from "../../workspace/realPath";
import type { Entry } from "../../workspace/workspace";
import { scan } from "../scan";
import type { RouteMap } from "./payload";

const STATUSES_WORST_FIRST = ["failed", "budget"] as const;

/** A route's prefix and guards may stand anywhere, so the whole workspace folder is scanned, whatever is asked for. */
export async function mapRoutes(within: Entry | undefined, context: ServiceContext): Promise<RouteMap> {
  const { workspace } = context;
  const reports: Report[] = [];
  for (const { absolutePath } of within ? [within.folder] : workspace.folders) {
    const result = await scan({ target: { source: await workspace.resolve(absolutePath) } }, context);
    if ("report" in result) reports.push(result.report);
  }
  const isAskedFor = ({ handler }: Route) =>
    !within || pathInside(within.absolutePath, workspace.absolutePathOf(handler.path) ?? "") !== undefined;
  return {
    kind: "routes",
    version: 1,
    routes: reports.flatMap(({ routes = [] }) => routes).filter(isAskedFor),
    coverage: joined(reports.map(({ coverage }) => coverage)),
  };
}

function joined(coverages: readonly Coverage[]): Coverage {
  return {
    status: STATUSES_WORST_FIRST.find((status) => coverages.some((each) => each.status === status)) ?? "complete",
    analyzed: coverages.flatMap(({ analyzed }) => analyzed),
    readByModel: [],
    skipped: coverages.flatMap(({ skipped }) => skipped),
    gaps: coverages.flatMap(({ gaps }) => gaps),
    notes: [...new Set(coverages.flatMap(({ notes }) => notes))],
  };
}
