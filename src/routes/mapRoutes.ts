// Finds a program's routes, and judges who may call each.
import type { Abandonment } from "../flow/observations/observations";
import { resultOf } from "../flow/observations/results";
import { Run } from "../flow/run";
import type { World } from "../flow/world/world";
import type { Detection } from "../rules/detection";
import { declaredRoutes, withDeclaredRules } from "./declared";
import type { Endpoint } from "./endpoint";
import { Inspector } from "./inspector";
import { judge } from "./judge";
import { calledEndpoints } from "./map/calledEndpoints";
import type { MappedRoute } from "./route";

export interface RouteMap {
  routes: MappedRoute[];
  /** Missing and weak access checks, in the files that are reported on. */
  detections: Detection[];
  abandoned: Abandonment[];
}

/** Each finds the routes of some frameworks. */
const SOURCES: ((inspector: Inspector) => Endpoint[])[] = [calledEndpoints, declaredRoutes];

/** Takes a frozen world. */
export function mapRoutes(world: World): RouteMap {
  const targets = new Set(world.files.flatMap(({ path, isTarget, isTest }) => (isTarget && !isTest ? path : [])));
  if (targets.size === 0) return { routes: [], detections: [], abandoned: [] };
  return world.apart(world.files[0], (store) => {
    const inspector = new Inspector(new Run(world, store));
    const endpoints = SOURCES.flatMap((source) => source(inspector));
    const { routes, detections } = judge(inspector, withDeclaredRules(inspector, endpoints));
    const { abandoned } = resultOf(inspector.run.observations.list());
    return { routes, detections: detections.filter(({ path }) => targets.has(path)), abandoned };
  });
}
