import { OWASP, type Rule } from "../rule";

/** The flaws in the guards of a route. */
export const GUARD_RULES = {
  "missing-authentication": {
    title: "Route without its siblings' login",
    category: "accessControl",
    severity: "high",
    cwe: 306,
    owasp: OWASP.accessControl,
    harm: "Anyone who can reach the server can read or change data that the routes beside this one keep behind a login.",
    advice:
      "Give the route the guard of its siblings. If it is public on purpose, list it under publicRoutes in the project file.",
    guidance:
      "It is real if a caller with no login gets private data or changes some. It is not if the data is public, the request proves itself with a signature or a secret link, or a proxy or middleware that is not shown demands the login.",
  },
  "weaker-guard": {
    title: "Action under a weaker guard than its siblings",
    category: "accessControl",
    severity: "high",
    cwe: 863,
    owasp: OWASP.accessControl,
    harm: "Any user who is logged in can do what the routes beside this one keep for a role or a permission.",
    advice: "Demand the role or the permission that its siblings do.",
    guidance:
      "It is real if an ordinary user can change what belongs to the whole site or to other users. It is not if the action is meant for every user, touches only the caller's own data, or a service further on checks the right.",
  },
  "ineffective-access-check": {
    title: "Access check that stops nothing",
    category: "accessControl",
    severity: "high",
    cwe: 285,
    owasp: OWASP.accessControl,
    harm: "The check's answer is dropped, or the code goes on after it has refused, so a caller who fails it gets the work done all the same.",
    advice: "Test the check's result, and return or throw when it fails.",
    guidance:
      "It is real if the work that follows runs for a caller who fails the check. It is not if the check or the refusal throws, or something later stops the request.",
  },
} satisfies Record<string, Rule>;
