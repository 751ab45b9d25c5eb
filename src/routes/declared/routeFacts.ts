// What code can ask about a request that is the same for every request to one route.
import { constantValue, type Value } from "../../flow/state/value";
import { ROUTE_FACTS } from "../../rules/routing/routeFacts";

export interface RouteFacts {
  method: string;
  path: string;
  /** The handler's name, as the framework gives it to filters. */
  action?: string;
  controller?: string;
  /** The full name of a remote procedure. */
  procedure?: string;
  /** What decorators have attached to the handler or its class, by key. */
  metadata?: ReadonlyMap<string, Value>;
}

export type FactName = keyof typeof ROUTE_FACTS;

const NAMES = Object.keys(ROUTE_FACTS) as FactName[];

/** The fact that reading or calling `receiver.name` gives. */
export function factNamed(receiver: string, name: string): FactName | undefined {
  return NAMES.find((fact) => ROUTE_FACTS[fact].test(`${receiver}.${name}`));
}

export function factValue(facts: RouteFacts, name: FactName): Value | undefined {
  const text = name === "path" ? samplePath(facts.path) : facts[name];
  return text === undefined || text === "ANY" ? undefined : constantValue(text);
}

/** A path that a request to the route may have. */
export function samplePath(path: string): string | undefined {
  return path.includes("{?}") ? undefined : path.replace(/#.*/, "").replace(/\{\w+\}/g, "1");
}
