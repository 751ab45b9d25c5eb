// A library's middleware that runs for the login page too, or for nearly every route, is unlikely to be a guard.
import { groupBy } from "../../core/groupBy";
import { isPublicByName } from "../../rules/access/publicPaths";
import type { Endpoint, Step } from "../endpoint";

const NEARLY_ALL = { routes: 5, share: 0.9 };

export function widespreadAmong(endpoints: readonly Endpoint[]): (step: Step) => boolean {
  const keyOf = ({ place, name }: Step): string => `${place.path} ${place.start} ${name}`;
  const uses = groupBy(
    endpoints.flatMap(({ steps, path }) => steps.map((step) => ({ step, path }))),
    ({ step }) => keyOf(step),
  );
  const least = Math.max(NEARLY_ALL.routes, endpoints.length * NEARLY_ALL.share);
  const widespread = [...uses].filter(
    ([, all]) => all.length >= least || (all.length > 1 && all.some(({ path }) => isPublicByName(path))),
  );
  const keys = new Set(widespread.map(([key]) => key));
  return (step) => keys.has(keyOf(step));
}
