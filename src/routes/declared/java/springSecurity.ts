// Spring Security's rules: the first chain that is for a request decides, by the first of its rules that matches.
import type { HeapObject } from "../../../flow/state/heap";
import { writtenName } from "../../../flow/evaluator/names";
import { ACCESS_WORDS, SPRING_SECURITY } from "../../../rules/routing/accessRules";
import { JAVA_WEB } from "../../../rules/routing/controllers";
import type { Endpoint, Step } from "../../endpoint";
import type { Inspector } from "../../inspector";
import { meaningOfExpression, meaningOfRoles } from "../accessRules";
import { Annotations } from "../annotated/annotations";
import { areTogether } from "../applications";
import { functionsCalling, importing } from "../callers";
import { matchesRegex } from "../folding";
import { allOf, type Answer, anyOf, matchesMethod, matchesPath, not } from "../pathPatterns";
import { type NotedCall, Recorder } from "../recorder";
import { samplePath } from "../routeFacts";
import { IDENTITY, type Meaning, statedStep } from "../steps";
import { constantText, functionIn, itemsOf, textsIn, upperCaseNames } from "../values";

interface Rule {
  matcher: NotedCall;
  step: Step;
}

interface Chain {
  /** It is for the requests that any of these match, or for all. */
  limits: NotedCall[];
  rules: Rule[];
}

const HTTP_METHOD = /^(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS|TRACE)$/;
const {
  beginsRules,
  limitsChain,
  decides,
  paths,
  regexes,
  allOf: all,
  anyOf: any,
  negation,
  noRoute,
} = SPRING_SECURITY;

/** Takes any of a Java program's routes, however they are made. */
export function withSpringSecurity(inspector: Inspector, endpoints: readonly Endpoint[]): Endpoint[] {
  const isUsed = inspector.files.some(importing(SPRING_SECURITY.imports));
  const security = isUsed && endpoints.length > 0 ? new SpringSecurity(inspector) : undefined;
  const isUnread = security?.isEmpty === true || inspector.files.some(importing(JAVA_WEB.otherSecurity));
  return endpoints.map((endpoint) => ({
    ...endpoint,
    steps: [...(security?.stepsOf(endpoint) ?? []), ...endpoint.steps],
    hasUnknownSteps: endpoint.hasUnknownSteps || isUnread,
  }));
}

class SpringSecurity {
  private readonly recorder: Recorder;
  private readonly chains: Chain[] = [];

  constructor(private readonly inspector: Inspector) {
    const matchers = [paths, regexes, all, any, negation, noRoute];
    this.recorder = new Recorder(inspector, {
      notes: ({ name, callee }) => callee.objects.length === 0 && matchers.some((matcher) => matcher.test(name)),
    });
    const annotations = new Annotations(inspector);
    const orderOf = (method: HeapObject): number => {
      const owner = method.closure?.owner;
      const order = [method, ...(owner ? [owner] : [])]
        .flatMap((holder) => annotations.on(holder))
        .find(({ name }) => name === "Order");
      const position = order?.args[0]?.constant;
      return typeof position === "number" ? position : order?.args[0] ? -Number.MAX_VALUE : Number.MAX_VALUE;
    };
    const usesSecurity = importing(/^org\.springframework\.security\./);
    const builders = functionsCalling(inspector, /^build$/, usesSecurity).filter(makesChain);
    const methods = [...new Set([...builders, ...functionsCalling(inspector, beginsRules, usesSecurity)])];
    const read = methods
      .sort((a, b) => orderOf(a) - orderOf(b))
      .map((method) => ({ method, calls: this.callsOf(method) }));
    const whole = read.filter(({ method }) => makesChain(method));
    const sites = new Set(whole.flatMap(({ calls }) => calls.map(({ site }) => site)));
    // Rules that no chain is seen to ask for are handed to one as beans.
    const loose = read.flatMap(({ calls }) => calls.filter(({ site }) => !sites.has(site)));
    const ignored = read.flatMap(({ calls }) =>
      calls.filter((call) => paths.test(call.name) && this.isUnder(call, /^ignoring$/)),
    );
    const chains = whole
      .map(({ calls }) => this.chainOf(calls))
      .filter(({ rules, limits }) => rules.length + limits.length > 0);
    this.chains.push(
      ...ignored.map((matcher) => ({ limits: [matcher], rules: [{ matcher, step: statedStep(matcher, "open") }] })),
    );
    const { rules } = this.chainOf(loose);
    this.chains.push(
      ...(chains.length > 0 ? chains : [{ limits: [], rules: [] }]).map((chain) =>
        chain.rules.length > 0 ? chain : { ...chain, rules },
      ),
    );
  }

  get isEmpty(): boolean {
    return this.chains.every(({ rules }) => rules.length === 0);
  }

  /** Where several rules may be the one, they must agree. */
  stepsOf(endpoint: Endpoint): Step[] {
    const possible: Step[] = [];
    let isCertain = false;
    const isOwn = ({ step }: Rule): boolean => areTogether(this.inspector, step.place.path, endpoint.declaredAt.path);
    for (const { limits, rules } of this.chains.filter((chain) => chain.rules.every(isOwn))) {
      const isFor = limits.length === 0 || anyOf(limits.map((limit) => this.matches(limit, endpoint)));
      for (const { matcher, step } of isFor === false ? [] : rules) {
        const answer = this.matches(matcher, endpoint);
        if (answer !== false) possible.push(step);
        if (answer && !step.isConditional) {
          isCertain = isFor === true;
          break;
        }
      }
      if (isFor) break;
    }
    const last = possible.at(-1);
    const agree = new Set(possible.map(({ means }) => JSON.stringify(means))).size === 1;
    return last ? [{ ...last, isConditional: !isCertain, means: agree ? last.means : "unknown" }] : [];
  }

  private callsOf(method: HeapObject): NotedCall[] {
    const before = this.recorder.calls.length;
    const configurer = functionIn(this.recorder.runWithGiven(method));
    if (configurer) this.recorder.runWithGiven(configurer);
    return this.recorder.calls.slice(before);
  }

  private chainOf(calls: readonly NotedCall[]): Chain {
    const isOnChain = (call: NotedCall): boolean => !this.recorder.chainOf(call.within ?? call).at(-1)?.site;
    const limits = calls.filter(
      (call) =>
        call.args.length > 0 &&
        !call.args.some(functionIn) &&
        isOnChain(call) &&
        this.recorder.behind(call.receiver) &&
        (limitsChain.test(call.name) || paths.test(call.name)) &&
        !this.isUnder(call, /^(authorize\w+|ignoring|csrf|logout|cors)$/),
    );
    const rules = calls.flatMap((call) => {
      const matcher = this.recorder.behind(call.receiver);
      const isRule = matcher && decides.test(call.name) && this.isUnder(call, beginsRules);
      return isRule
        ? { matcher, step: statedStep({ ...call, place: placeOfRule(matcher, call) }, meaningOf(call)) }
        : [];
    });
    return { limits, rules };
  }

  /** In a callback of such a call, or chained to one since the last `and()`. */
  private isUnder(call: NotedCall, name: RegExp): boolean {
    const chain = this.recorder.chainOf(call);
    const end = chain.findIndex((link) => link.name === "and" || link.args.some(functionIn));
    return [...(end < 0 ? chain : chain.slice(0, end)), call.within].some((link) => link && name.test(link.name));
  }

  private matches(matcher: NotedCall, endpoint: Endpoint): Answer {
    const { name } = matcher;
    if (SPRING_SECURITY.everyRequest.test(name)) return true;
    if (noRoute.test(name)) return false;
    const given = matcher.args.flatMap(itemsOf);
    const isMethod = (value: (typeof given)[number]): boolean =>
      upperCaseNames(value).some((word) => HTTP_METHOD.test(word));
    const answers = given
      .filter((value) => !isMethod(value) && typeof value.constant !== "boolean")
      .map((value): Answer => {
        const [inner, text, sample] = [this.recorder.behind(value), constantText(value), samplePath(endpoint.path)];
        if (inner) return this.matches(inner, endpoint);
        if (regexes.test(name)) return text && sample ? matchesRegex(`^(?:${text})$`, sample) : undefined;
        return matchesPath(text, endpoint.path);
      });
    if (all.test(name)) return allOf(answers);
    if (negation.test(name)) return not(anyOf(answers));
    if (![paths, regexes, any, limitsChain].some((kind) => kind.test(name))) return undefined;
    const methods = given.filter(isMethod).flatMap(upperCaseNames);
    return allOf([matchesMethod(methods, endpoint.method), answers.length === 0 || anyOf(answers)]);
  }
}

function makesChain({ closure }: HeapObject): boolean {
  const { name, resultType } = closure?.definition ?? {};
  return name === "configure" || /^Security(Web)?FilterChain$/.test((resultType && writtenName(resultType)) ?? "");
}

/** A chained call starts where its whole chain does, so a rule is placed from the end of its matcher. */
function placeOfRule(matcher: NotedCall, { place }: NotedCall): NotedCall["place"] {
  return { ...place, start: Math.max(place.start, Math.min(matcher.place.end - 1, place.end)) };
}

function meaningOf({ name, args }: NotedCall): Meaning {
  if (ACCESS_WORDS.open.test(name)) return "open";
  if (ACCESS_WORDS.identity.test(name)) return IDENTITY;
  const texts = textsIn(...args);
  if (ACCESS_WORDS.takesRoles.test(name)) return meaningOfRoles(texts);
  return name === "access" && texts[0] ? meaningOfExpression(texts[0]) : "unknown";
}
