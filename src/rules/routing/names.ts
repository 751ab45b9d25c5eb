import type { Language } from "../../languages";
import { CREDENTIAL_SCHEMES, LOGIN_LIBRARIES, ONLY_IDENTIFIES } from "../access/libraryGuards";
import { CALLED_ROUTING } from "./calls";
import { CONTROLLERS } from "./controllers";
import { DJANGO_NAMES } from "./django";
import { GRAPHQL } from "./graphql";

/** Data of the route map in which each `api` field is a pattern of library names. */
const TABLES: Partial<Record<Language, unknown>>[] = [CALLED_ROUTING, CONTROLLERS, DJANGO_NAMES, GRAPHQL];

/** The flow analysis merges the library names that no rule tells apart, and must keep these. */
export function namesForRoutes(language: Language): string[] {
  return [
    LOGIN_LIBRARIES,
    ONLY_IDENTIFIES,
    CREDENTIAL_SCHEMES,
    ...TABLES.flatMap((table) => patternsIn(table[language])),
  ];
}

function patternsIn(data: unknown): string[] {
  if (typeof data !== "object" || data === null) return [];
  return Object.entries(data).flatMap(([key, held]: [string, unknown]) =>
    key === "api" && typeof held === "string" ? (held.startsWith("~") ? [] : held) : patternsIn(held),
  );
}
