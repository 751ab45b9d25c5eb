// Files of routes that a framework is told to load by their path.
import { posix } from "node:path";
import type { Frame } from "../../flow/run";
import { constantValue, UNKNOWN } from "../../flow/state/value";
import type { SourceFile } from "../../flow/world/world";
import { nearestFirst } from "../../languages/folders";
import { SCRIPT } from "../../languages/php/includes";
import { HOLE } from "../../rules/vocabulary";
import type { Host } from "./filling";
import { pathBeside } from "./folders";
import { stepOf } from "./operands";
import type { RouteNode } from "./routeNode";
import { surveyOf } from "./fileSurvey";

/** A path that is known whole is taken from the root of the application. */
export function loadRouteFile(host: Host, frame: Frame, written: string, group: RouteNode): void {
  const { file: from, run } = frame;
  const known = written.slice(written.lastIndexOf(HOLE) + 1);
  const [beside, ending] = [pathBeside(frame, written), posix.join("/", known)];
  const files = new Map(run.world.files.map((file) => [file.path, file]));
  const [nearest = ""] = nearestFirst(
    from.path,
    [...files.keys()].filter((path) => `/${path}`.endsWith(ending)),
  );
  const file = (known !== written && files.get(beside)) || files.get(nearest);
  if (file && surveyOf(file)) runRouteFile(host, frame, file, group, group.rule?.loadsUsualFiles === true);
}

/** With `isUsual`, the file's name says which prefix and middleware it gets. */
export function runRouteFile(
  host: Host,
  frame: Frame,
  file: SourceFile,
  outer: RouteNode,
  isUsual: boolean,
): RouteNode {
  const { routing, place } = outer;
  const group = host.routers.make(routing, "group", place, outer);
  const usual = isUsual ? routing.files?.find((each) => each.file.test(file.path)) : undefined;
  if (usual) group.paths = [usual.prefix];
  group.steps = usual?.steps.map((name) => stepOf({ value: constantValue(name), place })) ?? [];
  const script = file.scope?.get(SCRIPT) ?? UNKNOWN;
  host.routers.within(group, () => host.enter(frame, script, { at: place, name: "", args: [] }));
  return group;
}
