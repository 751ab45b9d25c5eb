// Spring Security's rules: the first chain that is for a request decides, by the first of its rules that matches.
import type { Value } from "../../../flow/state/value";
import { SPRING_SECURITY } from "../../../rules/routing/accessRules";
import { JAVA_WEB } from "../../../rules/routing/controllers";
import type { Endpoint, Step } from "../../endpoint";
import type { Inspector } from "../../inspector";
import { areTogether } from "../applications";
import { importing } from "../callers";
import { matchesRegex } from "../folding";
import { allOf, type Answer, anyOf, matchesMethod, matchesPath, not } from "../pathPatterns";
import type { NotedCall, Recorder } from "../recorder";
import { samplePath } from "../routeFacts";
import { constantText, itemsOf, upperCaseNames } from "../values";
import { type Rule, SecurityChains } from "./securityChains";

const HTTP_METHOD = /^(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS|TRACE)$/;
const { matchers } = SPRING_SECURITY;

/** Takes any of a Java program's routes, however they are made. */
export function withSpringSecurity(inspector: Inspector, endpoints: readonly Endpoint[]): Endpoint[] {
  const isUsed = endpoints.length > 0 && inspector.files.some(importing(SPRING_SECURITY.imports));
  const security = isUsed ? new SecurityChains(inspector) : undefined;
  const hasNoRules = security?.chains.every(({ rules }) => rules.length === 0);
  const isUnread = hasNoRules === true || inspector.files.some(importing(JAVA_WEB.otherSecurity));
  return endpoints.map((endpoint) => ({
    ...endpoint,
    steps: [...(security ? decidingRule(security, endpoint) : []), ...endpoint.steps],
    hasUnknownSteps: endpoint.hasUnknownSteps || isUnread,
  }));
}

/** Where several rules may be the one, they must agree. */
function decidingRule({ chains, recorder }: SecurityChains, endpoint: Endpoint): Step[] {
  const isOwn = ({ step }: Rule): boolean => areTogether(recorder.inspector, step.place.path, endpoint.declaredAt.path);
  const possible: Step[] = [];
  let isCertain = false;
  for (const { limits, rules } of chains.filter((chain) => chain.rules.every(isOwn))) {
    const isFor = limits.length === 0 || anyOf(limits.map((limit) => matches(recorder, limit, endpoint)));
    for (const { matcher, step } of isFor === false ? [] : rules) {
      const answer = matches(recorder, matcher, endpoint);
      if (answer !== false) possible.push(step);
      if (!answer || step.isConditional) continue;
      isCertain = isFor === true;
      break;
    }
    if (isFor) break;
  }
  const last = possible.at(-1);
  const agree = new Set(possible.map(({ means }) => JSON.stringify(means))).size === 1;
  return last ? [{ ...last, isConditional: !isCertain, means: agree ? last.means : "unknown" }] : [];
}

function matches(recorder: Recorder, { name, args }: NotedCall, endpoint: Endpoint): Answer {
  if (SPRING_SECURITY.everyRequest.test(name)) return true;
  if (matchers.noRoute.test(name)) return false;
  const given = args.flatMap(itemsOf);
  const sample = samplePath(endpoint.path);
  const answers = given
    .filter((value) => !isMethod(value) && typeof value.constant !== "boolean")
    .map((value): Answer => {
      const [inner, text] = [recorder.behind(value), constantText(value)];
      if (inner) return matches(recorder, inner, endpoint);
      if (!matchers.regexes.test(name)) return matchesPath(text, endpoint.path);
      return text && sample ? matchesRegex(`^(?:${text})$`, sample) : undefined;
    });
  if (matchers.allOf.test(name)) return allOf(answers);
  if (matchers.negation.test(name)) return not(anyOf(answers));
  if (![matchers.paths, matchers.regexes, matchers.anyOf].some((kind) => kind.test(name))) return undefined;
  const methods = given.filter(isMethod).flatMap(upperCaseNames);
  return allOf([matchesMethod(methods, endpoint.method), answers.length === 0 || anyOf(answers)]);
}

function isMethod(value: Value): boolean {
  return upperCaseNames(value).some((word) => HTTP_METHOD.test(word));
}
