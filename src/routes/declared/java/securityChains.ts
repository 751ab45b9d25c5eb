// Reads Spring Security's filter chains, in the order in which they are asked.
import { writtenName } from "../../../flow/evaluator/names";
import type { HeapObject } from "../../../flow/state/heap";
import { ACCESS_WORDS, SPRING_SECURITY } from "../../../rules/routing/accessRules";
import type { Step } from "../../endpoint";
import type { Inspector } from "../../inspector";
import { meaningOfExpression, meaningOfRoles } from "../accessRules";
import { Annotations } from "../annotated/annotations";
import { functionsCalling, importing } from "../callers";
import { type NotedCall, Recorder } from "../recorder";
import { IDENTITY, type Meaning, statedStep } from "../steps";
import { functionIn, textsIn } from "../values";

export interface Rule {
  matcher: NotedCall;
  step: Step;
}

export interface Chain {
  /** It is for the requests that any of these match, or for all. */
  limits: NotedCall[];
  rules: Rule[];
}

const { beginsRules, limitsChain, decides, matchers } = SPRING_SECURITY;
/** A matcher under one of these says nothing of which requests the chain is for. */
const HAS_OWN_MATCHERS = /^(authorize\w+|ignoring|csrf|logout|cors|requiresChannel)$/;

export class SecurityChains {
  readonly recorder: Recorder;
  readonly chains: Chain[];

  constructor(inspector: Inspector) {
    const isMatcher = (name: string): boolean => Object.values(matchers).some((kind) => kind.test(name));
    this.recorder = new Recorder(inspector, { notes: ({ name, callee }) => !callee.objects[0] && isMatcher(name) });
    const read = configuringMethods(inspector).map((method) => ({ method, calls: this.callsOf(method) }));
    const all = read.flatMap(({ calls }) => calls);
    const whole = read.filter(({ method }) => makesChain(method));
    const inChains = new Set(whole.flatMap(({ calls }) => calls.map(({ site }) => site)));
    // Rules that no chain is seen to ask for are handed to one as beans.
    const handedIn = this.rulesIn(all.filter(({ site }) => !inChains.has(site)));
    const ignored = all.filter((call) => matchers.paths.test(call.name) && this.isUnder(call, /^ignoring$/));
    const chains = whole.map(({ calls }) => ({ limits: this.limitsIn(calls), rules: this.rulesIn(calls) }));
    const telling = chains.filter(({ limits, rules }) => limits.length + rules.length > 0);
    this.chains = [
      ...ignored.map((matcher) => ({ limits: [matcher], rules: [{ matcher, step: statedStep(matcher, "open") }] })),
      ...telling.map((chain) => (chain.rules.length > 0 ? chain : { ...chain, rules: handedIn })),
      ...(telling.length > 0 ? [] : [{ limits: [], rules: handedIn }]),
    ];
  }

  private callsOf(method: HeapObject): NotedCall[] {
    const before = this.recorder.calls.length;
    const configurer = functionIn(this.recorder.runWithGiven(method));
    if (configurer) this.recorder.runWithGiven(configurer);
    return this.recorder.calls.slice(before);
  }

  private limitsIn(calls: readonly NotedCall[]): NotedCall[] {
    return calls.filter((call) => {
      const { name, args, receiver } = call;
      const namesRequests = (limitsChain.test(name) || matchers.paths.test(name)) && args[0] && !functionIn(args[0]);
      const isOnBuilder = this.recorder.behind(receiver) && !this.recorder.chainOf(call.within ?? call).at(-1)?.site;
      return namesRequests && isOnBuilder && !this.isUnder(call, HAS_OWN_MATCHERS);
    });
  }

  private rulesIn(calls: readonly NotedCall[]): Rule[] {
    const logins = calls
      .filter(({ name }) => name === "permitAll")
      .flatMap((call) => this.recorder.chainOf(call).filter(({ name }) => SPRING_SECURITY.loginPages.test(name)))
      .map((page) => ({ matcher: { ...page, name: "requestMatchers" }, step: statedStep(page, "open") }));
    const rules = calls.flatMap((call) => {
      const matcher = this.recorder.behind(call.receiver);
      if (!matcher || !decides.test(call.name) || !this.isUnder(call, beginsRules)) return [];
      // A chained call starts where its whole chain does, so a rule is placed from the end of its matcher.
      const start = matcher.place.start === call.place.start ? matcher.place.end : call.place.start;
      return { matcher, step: statedStep({ ...call, place: { ...call.place, start } }, meaningOf(call)) };
    });
    return rules.length > 0 ? [...logins, ...rules] : [];
  }

  /** In a callback of such a call, or chained to one since the last `and()`. */
  private isUnder(call: NotedCall, name: RegExp): boolean {
    const before = this.recorder.chainOf(call).slice(1);
    const end = before.findIndex(
      (link) => link.name === "and" || (link.name !== "access" && link.args.some(functionIn)),
    );
    return [...(end < 0 ? before : before.slice(0, end)), call.within].some((link) => link && name.test(link.name));
  }
}

function configuringMethods(inspector: Inspector): HeapObject[] {
  const annotations = new Annotations(inspector);
  const orderOf = (method: HeapObject): number => {
    const holders = [method, method.closure?.owner ?? method];
    const [given] =
      holders.flatMap((holder) => annotations.on(holder)).find(({ name }) => name === "Order")?.args ?? [];
    // An order that is a library's constant is mostly given to come first.
    return typeof given?.constant === "number"
      ? given.constant
      : given
        ? Number.MIN_SAFE_INTEGER
        : Number.MAX_SAFE_INTEGER;
  };
  const usesSecurity = importing(/^org\.springframework\.security\./);
  const builders = functionsCalling(inspector, /^build$/, usesSecurity).filter(makesChain);
  const methods = new Set([...builders, ...functionsCalling(inspector, beginsRules, usesSecurity)]);
  return [...methods].sort((a, b) => orderOf(a) - orderOf(b));
}

function makesChain({ closure }: HeapObject): boolean {
  const { name, resultType } = closure?.definition ?? {};
  return name === "configure" || /^Security(Web)?FilterChain$/.test((resultType && writtenName(resultType)) ?? "");
}

function meaningOf({ name, args }: NotedCall): Meaning {
  if (ACCESS_WORDS.open.test(name)) return "open";
  if (ACCESS_WORDS.identity.test(name)) return IDENTITY;
  const texts = textsIn(...args);
  if (ACCESS_WORDS.takesRoles.test(name)) return meaningOfRoles(texts);
  return name === "access" && texts[0] ? meaningOfExpression(texts[0]) : "unknown";
}
