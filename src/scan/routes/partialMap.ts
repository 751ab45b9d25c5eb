import type { Skipped } from "../../core/skipped";
import type { RouteName } from "../../findings/report";
import { dialectOfPath } from "../../languages";
import { isTestFile } from "../../program/testFiles";
import { reasonToSkipName } from "../../workspace/fileKinds";

type Doubter = <Route extends RouteName>(route: Route, handlerPath?: string) => Route;

/**
 * A guard may stand in code that a scan of one file or folder did not read, so there no route is known to be public.
 * `unscanned` are the workspace's other files, or nothing if they could not be listed.
 */
export function withAccessInDoubt(unscanned: readonly string[] | undefined, skipped: readonly Skipped[]): Doubter {
  const inScope = new Set(skipped.map(({ path }) => path));
  const others = unscanned?.filter((path) => !inScope.has(path) && !isTestFile(path) && !reasonToSkipName(path));
  const unreadLanguages = others && new Set(others.flatMap((path) => dialectOfPath(path)?.language ?? []));
  return (route, handlerPath = "") => {
    const language = dialectOfPath(handlerPath)?.language;
    const mayLackGuards = !unreadLanguages || (language !== undefined && unreadLanguages.has(language));
    return mayLackGuards && route.access === "public" ? { ...route, access: "unknown" } : route;
  };
}
