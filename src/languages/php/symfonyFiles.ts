// The routes and access rules that a Symfony application keeps in YAML.
import { parse } from "yaml";

export const SYMFONY_FILE = /(^|\/)config\/(packages\/security|security|rout(es|ing)(\/[^/]*|_\w+)?)\.ya?ml$/;
/** The value of each of these keys is JSON. A route's key goes on with its name. */
export const SECURITY_KEY = "<security>";
export const ROUTE_KEY = "<route>";

export function readSymfonyFile(text: string): [key: string, json: string][] {
  try {
    const entries = Object.entries<unknown>(parse(text, { logLevel: "error", maxAliasCount: 20 }) ?? {});
    return entries.map(([name, held]) => [name === "security" ? SECURITY_KEY : ROUTE_KEY + name, JSON.stringify(held)]);
  } catch {
    // With no rules read, the access to its routes is unknown.
    return [];
  }
}
