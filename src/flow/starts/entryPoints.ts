import type { Closure } from "../state/heap";
import type { Observation } from "../observations/observations";
import { type Registration, type Run, SEEN } from "../run";
import { validationKeyOf } from "../validation/routes";

const CHANGES_DATA = /^(POST|PUT|PATCH|DELETE)/;
/** Such a route needs a check of who owns the record. */
const NAMES_A_RECORD = /[:{<]/;

export function labelOf({ definition }: Closure, registration: Registration | undefined): string {
  const route = registration?.route;
  return route?.includes("/") ? route : definition.name;
}

/** For a run that has just called the function. */
export function entryPointOf(run: Run, closure: Closure, registration: Registration | undefined): Observation {
  const { seen } = run;
  const { definition, file } = closure;
  const route = registration?.route;
  const points = [
    seen & SEEN.input ? 3 : 0,
    seen & SEEN.sink ? 2 : 0,
    CHANGES_DATA.test(route ?? "") ? 2 : 0,
    NAMES_A_RECORD.test(route ?? "") ? 1 : 0,
  ];
  const { start, end } = definition;
  const risk = points.reduce((sum, point) => sum + point);
  const label = labelOf(closure, registration);
  const entryPoint = { path: file.path, start, end, label, risk };
  return { kind: "entryPoint", key: JSON.stringify(entryPoint), entryPoint };
}

/** The same for two routes of a function that check the same. */
export function checksKeyOf(registration: Omit<Registration, "function" | "handler">): string {
  return `${validationKeyOf(registration)} ${registration.isForAdministrators === true}`;
}
