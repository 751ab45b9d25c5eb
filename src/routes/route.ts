// A route of the map, by offsets. It is plain JSON, so that it can pass between threads and lie in the index.
import type { Access } from "../findings/report";
import type { Place } from "../rules/detection";

export interface MappedRoute {
  /** Upper case, or `ANY`. */
  method: string;
  /** In full, from `/`, with each parameter as `{name}`. */
  path: string;
  /** The whole function that answers. Where a library answers, the place that declares the route. */
  handler: Place;
  declaredAt: Place;
  /** In the order in which they run. */
  guards: Guard[];
  access: Access;
  /** Equal for the routes of one router, controller or folder, which are each other's siblings. */
  group: string;
}

/** A check that refuses some callers. Its place is where it is put on the route, or its test in the handler. */
export interface Guard extends Place {
  /** `ownership` ties the caller to one record; `role` is any right that not every user has. */
  checks: "identity" | "role" | "ownership";
  /** The same wherever one check is used, and in another version of the code: `requireRole`. */
  name: string;
  /** The constants that say what it asks for: `admin`. */
  demands: string[];
  /** A setting can let visitors past it. */
  isOptional?: boolean;
  /** The project's function that decides, if that is not the handler. */
  definition?: Place;
}
