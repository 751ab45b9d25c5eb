// What a framework's own access rules ask of a caller.
import { ACCESS_WORDS } from "../../rules/routing/accessRules";
import { IDENTITY, type Meaning, role } from "./steps";

const QUOTED = /'([^']*)'|"([^"]*)"/g;
const FIRST_NAME = /^[\s(]*([@#!]?[\w.]+)/;
/** `#id`, or Symfony's `subject`. */
const NAMES_A_RECORD = /#\w|\b(subject|object)\b|returnObject/;

/** Any one of the roles will do. */
export function meaningOfRoles(roles: readonly string[]): Meaning {
  if (roles.some((name) => ACCESS_WORDS.open.test(name))) return "open";
  return roles.some((name) => ACCESS_WORDS.identity.test(name)) ? IDENTITY : role(...roles);
}

/** For `hasRole('ADMIN') or #id == principal.id`. */
export function meaningOfExpression(text: string): Meaning {
  const alternatives = text.split(/\s+or\s+|\|\|/i);
  return weakest(alternatives.map((all) => strongest(all.split(/\s+and\s+|&&/i).map(meaningOfTerm))));
}

function meaningOfTerm(term: string): Meaning {
  const name = FIRST_NAME.exec(term)?.[1] ?? "";
  const texts = Array.from(term.matchAll(QUOTED), ([, single, double]) => single ?? double ?? "");
  if (/^\s*(!|not\s)\s*isAnonymous/.test(term) || ACCESS_WORDS.identity.test(name)) return IDENTITY;
  if (ACCESS_WORDS.open.test(name)) return "open";
  if (NAMES_A_RECORD.test(term)) return { checks: "ownership", demands: texts };
  if (ACCESS_WORDS.takesRoles.test(name)) return meaningOfRoles(texts);
  // A bean that is asked for a right by name.
  return /^(@|hasPermission)/.test(name) && texts.length > 0 ? role(...texts) : "unknown";
}

const STRENGTHS = ["open", "unknown", "identity", "ownership", "role"];

function strengthOf(meaning: Meaning): number {
  return STRENGTHS.indexOf(typeof meaning === "string" ? meaning : meaning.checks);
}

/** What meeting any one of them shows. */
export function weakest(meanings: readonly Meaning[]): Meaning {
  return meanings.toSorted((a, b) => strengthOf(a) - strengthOf(b))[0] ?? "unknown";
}

/** What meeting all of them shows. */
export function strongest(meanings: readonly Meaning[]): Meaning {
  return meanings.toSorted((a, b) => strengthOf(b) - strengthOf(a))[0] ?? "unknown";
}
