// What a route does to stored data, and which other routes are like it.
import { groupBy } from "../../core/groupBy";
import { isFillerSegment, onlyReads } from "../../rules/access/publicPaths";
import { wordsOf } from "../../rules/access/words";
import type { Detection, Place } from "../../rules/detection";
import type { Endpoint } from "../endpoint";
import { type DataUse, dataUsesIn } from "../reading/dataUses";
import { isCheck } from "../reading/following";
import { FROM } from "../reading/terms";
import type { Guard } from "../route";
import type { Protection } from "./protection";

export interface Profile extends Protection {
  readonly endpoint: Endpoint;
  /** Those of its handler whose model is known, apart from the checks' own. */
  readonly uses: readonly DataUse[];
  /** Those that change records which the client picks or describes. */
  readonly changes: readonly DataUse[];
  /** The first part of its path that says what it is about. */
  readonly resource: string;
}

/** Deeper than this, what a request that reads changes is a cache or a counter. */
const SHALLOW = 2;

export class Siblings {
  readonly profiles: readonly Profile[];
  private readonly byGroup: Map<string, Profile[]>;
  private readonly byModel: Map<string, { profile: Profile }[]>;

  constructor(routes: readonly Protection[]) {
    this.profiles = routes.map(profileOf);
    this.byGroup = groupBy(this.profiles, ({ endpoint }) => endpoint.group);
    const users = this.profiles.flatMap((profile) =>
      [...new Set(profile.uses.map(modelOf))].map((model) => ({ model, profile })),
    );
    this.byModel = groupBy(users, ({ model }) => model);
  }

  inGroupOf(route: Profile): Profile[] {
    return othersAmong(this.byGroup.get(route.endpoint.group) ?? [], route);
  }

  /** The other routes that use its model. */
  usersOf(use: DataUse, route: Profile): Profile[] {
    return othersAmong(this.byModel.get(modelOf(use))?.map(({ profile }) => profile) ?? [], route);
  }
}

export function modelOf({ model }: DataUse): string {
  return wordsOf(model)
    .replace(/_?(model|repository|repo|store|dao)$/, "")
    .replace(/s$/, "");
}

/** By its method, or else by what its code does. */
export function changesData({ endpoint: { method, path }, changes }: Profile): boolean {
  return (
    changes.length > 0 || (/^(POST|PUT|PATCH|DELETE)$/.test(method) && !onlyReads(path.slice(path.lastIndexOf("/"))))
  );
}

/** From the route to its work, and then the sibling with its guard. */
export function evidence(
  route: Profile,
  work: DataUse | undefined,
  sibling: Profile,
  guard: Guard | undefined,
  notes: [route: string, guard: string],
): Pick<Detection, keyof Place | "trace" | "entries"> {
  const start = startOf(route.endpoint);
  const { path, start: from, end } = guard ?? startOf(sibling.endpoint);
  const trace = [
    { ...startOf(sibling.endpoint), note: "A sibling route" },
    { path, start: from, end, note: notes[1] },
    { ...start, note: notes[0] },
    ...(work
      ? [{ ...work.call.at, note: work.verb === "load" ? "It reads the data here" : "It changes the data here" }]
      : []),
  ];
  const direct = work && (work.via.length > 0 ? work.via.find(({ name }) => name !== "")?.at : undefined);
  return {
    ...(work ? (direct ?? work.call.at) : start),
    trace,
    entries: [`${route.endpoint.method} ${route.endpoint.path}`],
  };
}

export function startOf({ handler, declaredAt }: Endpoint): Place {
  const closure = handler?.closure;
  if (!closure) return declaredAt;
  const { header, start, parameters } = closure.definition;
  return { path: closure.file.path, ...(header ?? { start, end: parameters.at(-1)?.end ?? start + 1 }) };
}

function profileOf(protection: Protection): Profile {
  const { endpoint, handler } = protection.reading;
  const uses = dataUsesIn(handler).filter(({ model, via }) => model !== "" && !via.some(({ name }) => isCheck(name)));
  const depth = /^(GET|HEAD)$/.test(endpoint.method) ? SHALLOW : Infinity;
  const changes = uses.filter(
    ({ verb, call, via }) => verb !== "load" && call.from & FROM.input && via.length <= depth,
  );
  const resource = endpoint.path.split("/").find((part) => !isFillerSegment(part) && !part.startsWith("{")) ?? "";
  return { ...protection, endpoint, uses, changes, resource: wordsOf(resource).replace(/s$/, "") };
}

/** One handler on two routes is no sibling of itself. */
function othersAmong(profiles: readonly Profile[], { endpoint }: Profile): Profile[] {
  return profiles.filter(
    (other) => other.endpoint !== endpoint && (!endpoint.handler || other.endpoint.handler !== endpoint.handler),
  );
}
