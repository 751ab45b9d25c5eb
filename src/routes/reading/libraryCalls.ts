// What a call means for access where its code is not read.
import { renamed, UNKNOWN, vagueValue, type Value } from "../../flow/state/value";
import * as denials from "../../rules/access/denials";
import type { Denial } from "../../rules/access/denials";
import { enforcedBy } from "../../rules/access/libraryGuards";
import * as requests from "../../rules/access/requests";
import { asksForLackOfRight, asksForRight, asksIfLoggedIn } from "../../rules/access/rights";
import { dataVerbOf } from "../../rules/access/storedData";
import { type Act, inOrder } from "./acts";
import { ANY_KEY, readMember, writeMember } from "./members";
import { ambientPart, CONTROLLER, leaveOn, request, SUPPLIED } from "./requestParts";
import * as terms from "./terms";
import { type CallTerm, FROM, nameOf, type Term } from "./terms";
import type { Site, Walk } from "./walk";
import { givesInput } from "./worldTerms";

/** They give their one operand in another form. */
const CONVERTS =
  /^(parse(Int|Float|Long|Uint)?|Parse(Int|Uint)?|Number|String|int|int64|uint|str|intval|strval|<number>|Atoi|to_[is]|to_?string|valueOf|UUID|ObjectId|fromString|trim|strip|resolve|just|ofNullable|of|await|ConfigureAwait|permit|require|clone|URL|urlparse)$/i;
/** They give what their callback does. */
const MAPS = /^(then|map|flatMap|flatMapMany|defer|transaction|\$transaction)$/;
const ADDS = /^(push|append|<append>|<<|add|addAll|put|set|update|extend|merge!|concat)$/i;
const ERROR_PARAMETER = /^(e|err|error)$/;

export function callLibrary(walk: Walk, target: Term, site: Site): Term {
  const callee = renamed(UNKNOWN, target.value.apis);
  const { name, at, receiver, args } = site;
  const value =
    callee.apis.length > 0
      ? vagueValue(
          [],
          [],
          callee.apis.map(({ result }) => result),
        )
      : callee;
  const denial = denialBy(walk, site);
  if (denial) {
    const isFinal =
      denials.endsRequest(name) ||
      (denials.aborts(name) && (!receiver || receiver.kind === "known" || walk.isInStep)) ||
      name === "throw";
    walk.note({ kind: isFinal ? "throw" : "deny", denial, at });
    return terms.callTerm(name, at, { args: terms.operandsOf(site).filter(({ from }) => from === 0) }, value);
  }
  const failing = denials.failsWhen(name);
  if (failing !== undefined && args[0]) {
    const fail = (): void => walk.note({ kind: "throw", denial: denialAmong(args.slice(1)) ?? "error", at });
    return walk.branch(failing ? args[0] : terms.not(args[0]), at, fail);
  }
  const enforced =
    name === "authenticate" && receiver?.kind === "caller" && args.length === 0 ? "identity" : enforcedBy(name);
  if (enforced && (!receiver || receiver.kind !== "call")) return enforce(walk, site, enforced === "right");
  const part = partOfRequest(walk, target, site, callee, value);
  if (part) return part;
  const [only = receiver] = receiver && receiver.from !== 0 ? [] : args;
  if (only && CONVERTS.test(name)) return only;
  if (
    args.length === 1 &&
    args[0]?.kind === "function" &&
    !receiver?.from &&
    /^[A-Z]|^$|wrap|handler/i.test(name) &&
    /^$|wrap|handler|func/i.test(name)
  )
    return args[0];
  return noteCall(walk, site, value);
}

/** With an error, Express's `next` goes past the handler. */
export function callNext(walk: Walk, { args, named, at }: Site): Term {
  const [given] = args;
  for (const [key, term] of [...args.entries(), ...(named ?? [])]) {
    if (terms.originsOf(term) & FROM.caller && term.kind !== "not") leaveOn(walk, SUPPLIED, `${key}`, term);
  }
  const context = given?.kind === "object" ? given.fields.get("ctx")?.term : undefined;
  if (context?.kind === "object") for (const [name, term] of terms.fieldsOf(context)) leaveOn(walk, "", name, term);
  const isError =
    given?.kind === "call"
      ? /err|exception/i.test(given.name) || denials.denialNamed(given.name)
      : given === terms.EITHER_WAY;
  if (given?.kind === "not") walk.branch(given, at, () => walk.note({ kind: "deny", denial: "error", at }));
  walk.note(isError ? { kind: "deny", denial: denialAmong(given ? [given] : []) ?? "error", at } : { kind: "proceed" });
  return terms.OPAQUE;
}

/** The refusal that a status or a name among the terms stands for. */
export function denialAmong(given: readonly Term[]): Denial | undefined {
  for (const term of given) {
    const status =
      term.kind === "object" ? terms.fieldsOf(term).find(([key]) => /^(status(_?code)?|code)$/i.test(key))?.[1] : term;
    if (!status || (status.from !== 0 && status.kind !== "call" && status.kind !== "shared")) continue;
    const isNumber = status.kind === "constant" && typeof status.constant === "number";
    const denial = denials.denialNamed(isNumber ? Number(status.constant) : nameOf(status));
    const inner = status.kind === "call" && denials.takesStatus(status.name) ? denialAmong(status.args) : undefined;
    if (denial ?? inner) return denial ?? inner;
  }
  return undefined;
}

function denialBy({ isInStep }: Walk, site: Site): Denial | undefined {
  const { name, receiver, args, named } = site;
  if (
    denials.onlyMentionsFailure(name) ||
    denials.failsWhen(name) !== undefined ||
    /^_?log/i.test(receiver ? nameOf(receiver) : "")
  )
    return undefined;
  const given = named ? [...args, ...named.values()] : args;
  if (denials.challenges(name)) return "login";
  const texts = (): string[] => given.flatMap((term) => terms.partsOf(term).slice(0, 12)).map(nameOf);
  const isRedirect =
    denials.redirects(name) ||
    (receiver?.kind === "call" && denials.redirects(receiver.name)) ||
    (name === "header" && texts().some((text) => /^location:/i.test(text)));
  if (isRedirect) return texts().some(denials.namesLoginPage) ? "loginPage" : "redirect";
  const denial =
    denials.denialNamed(name) ?? (denials.takesStatus(name) || name === "throw" ? denialAmong(given) : undefined);
  if (denial) return denial;
  if (denials.aborts(name) && receiver?.kind !== "call") return "error";
  if (denials.endsRequest(name)) return "redirect";
  return isInStep && receiver?.kind === "shared" && denials.answers(name) ? "error" : undefined;
}

/** For a call that returns only if the caller is logged in, or has a right. */
export function enforce(walk: Walk, site: Site, demandsRight: boolean): Term {
  const { at } = site;
  const refuse = (): void => walk.note({ kind: "throw", denial: demandsRight ? "forbidden" : "login", at });
  walk.branch(terms.not(checkTerm(site, demandsRight)), at, refuse);
  return demandsRight ? terms.OPAQUE : terms.caller();
}

/** A check under its own name, which answers as `can` does, or as the caller's presence. */
export function checkTerm({ name, at, args }: Site, demandsRight: boolean): Term {
  const test = terms.callTerm(name, at, { receiver: terms.caller(), args });
  return { ...test, result: demandsRight ? terms.callTerm("can", at, test) : terms.caller() };
}

function partOfRequest(walk: Walk, target: Term, site: Site, callee: Value, value: Value): Term | undefined {
  const { name, at, receiver, args } = site;
  const [first, second] = args;
  const key = first && first.kind !== "shared" && first.from === 0 ? keyIn(first) : "";
  const keyOf = (holder: Term): Term => (key ? readMember(walk, holder, key, at) : holder);
  if (!receiver && target.from !== 0 && target.kind !== "choice")
    return target.kind === "shared" && target.path === "" && key ? terms.input(key) : keyOf(target);
  if (receiver?.kind === "input")
    return requests.readsKey(name) || name === "[]"
      ? keyOf(receiver)
      : args.length === 0 && !dataVerbOf(name)
        ? readAccessor(walk, receiver, site)
        : undefined;
  if (receiver?.kind === "address" && args.length === 0) return readAccessor(walk, receiver, site);
  if (receiver?.kind === "object" && requests.readsKey(name) && receiver.fields.has(key)) return keyOf(receiver);
  if (receiver?.kind === "shared" && (receiver.from !== 0 || receiver.path === CONTROLLER)) {
    if (requests.isNextMethod(name)) return callNext(walk, { ...site, args: [] });
    if (requests.writesKey(name) && key && second) return (leaveOn(walk, receiver.path, key, second), receiver);
    if (requests.readsKey(name) && key)
      return receiver.path === "" && givesInput(callee) && !requests.isCredential(key)
        ? terms.input(key)
        : keyOf(receiver);
    if (/^(with_?context|clone)$/i.test(name)) return receiver;
    const part = readMember(walk, receiver, name, at);
    const isNamedPart = part.kind !== "shared" || !part.path.includes(".");
    if (isNamedPart && part.kind !== "member" && part.kind !== "function")
      return part.kind === "caller" ? part : keyOf(part);
    if (args.length === 0 && !dataVerbOf(name)) return part;
  }
  if (first?.kind === "shared" && first.path === "" && requests.writesKey(name) && second && args[2])
    return (leaveOn(walk, "", keyIn(second), args[2]), first);
  const isOfLibrary = !receiver || receiver.kind === "known";
  const takesOnlyRequest = args.every((term) => (terms.originsOf(term) & ~FROM.request) === 0);
  if (!isOfLibrary || !takesOnlyRequest) return undefined;
  const holder = receiver ? nameOf(receiver) : "";
  if (requests.givesCaller(holder) && callee.objects.length === 0 && !/^(attempt|login|logout|sign)/i.test(name))
    return terms.member(terms.caller(), name);
  if (requests.givesCaller(name) && (name !== "getUser" || args.length === 0 || first?.kind === "shared"))
    return terms.caller(value);
  if (requests.isSession(holder) && requests.readsKey(name) && /^S/.test(holder))
    return keyOf(ambientPart("session", UNKNOWN) ?? request());
  if (requests.namesCaller(name) || asksIfLoggedIn(name)) return ambientPart(name, value);
  const readsRequest = first?.kind === "shared" && first.path === "";
  if (
    readsRequest &&
    (requests.isHeaderOrCookie(name.replace(/^get/, "")) ||
      (/^(Default|Get)$/.test(name) && /session|store/i.test(holder)))
  ) {
    const part = ambientPart(/session|store/i.test(holder) ? "session" : "headers", value) ?? first;
    return second && part.kind === "shared" && part.path !== "session"
      ? readMember(walk, part, nameOf(second), at)
      : part;
  }
  if (readsRequest && (givesInput(callee) || requests.isInputHolder(name.replace(/^get/, ""))))
    return terms.input(second ? nameOf(second) : "");
  return undefined;
}

/** `getId()` and `id()` read a field. */
function readAccessor(walk: Walk, receiver: Term, { name, at }: Site): Term {
  const field = name.replace(/^[gG]et([A-Z])/, (_, letter: string) => letter.toLowerCase());
  return CONVERTS.test(name) || (requests.isInputHolder(field) && receiver.kind === "input")
    ? receiver
    : readMember(walk, receiver, field, at);
}

export function noteCall(walk: Walk, site: Site, value: Value): Term {
  const { name, at } = site;
  const { receiver, args, named } = terms.operandsAsTheyAreNow(site);
  const isOfCollection = receiver?.kind === "object" && receiver.value === UNKNOWN;
  if (site.receiver?.kind === "object" && isOfCollection && ADDS.test(name)) {
    writeMember(walk, site.receiver, ANY_KEY, terms.callTerm(name, at, { receiver, args }), at);
  }
  const verb = isOfCollection ? undefined : dataVerbOf(name);
  const asksOfCaller =
    (asksForRight(name) || asksForLackOfRight(name)) &&
    (!receiver?.from || receiver.kind === "shared") &&
    (args.length > 0 || !receiver);
  const isAboutOther = args.some(({ kind, from }) => from & FROM.record && kind !== "constant") && args.length === 1;
  const own = (verb === "load" ? FROM.record : 0) | (asksOfCaller && !isAboutOther ? FROM.caller : 0);
  const made = terms.callTerm(name, at, { receiver, args, named }, value, own);
  const call = verb === "load" ? withoutStrayCaller(made) : made;
  if (verb ?? (call.from !== 0 && !isOfCollection)) walk.note({ kind: "operation", call });
  if (site.args.includes(terms.NEXT)) walk.note({ kind: "proceed" });
  return callBack(walk, site, call);
}

/** A record that is found by a value which the client may have chosen says nothing of the caller. */
function withoutStrayCaller(call: CallTerm): CallTerm {
  const holdsCaller = (term: Term): boolean =>
    term.kind === "object" || term.kind === "compare" || (term.kind === "call" && !(term.from & FROM.record))
      ? terms
          .innerTermsOf(term)
          .some(
            (inner) =>
              terms.originsOf(inner) & FROM.caller &&
              (inner.kind !== "object" || inner.from !== 0) &&
              holdsCaller(inner),
          )
      : !(term.from & FROM.input);
  const { receiver, from, turnsOn } = call;
  const isNarrowed = (term: Term): boolean =>
    (term.from & FROM.caller) !== 0 && (term === receiver || holdsCaller(term));
  if (!(from & FROM.input) || terms.operandsOf(call).some(isNarrowed)) return call;
  return { ...call, from: from & ~FROM.caller, turnsOn: turnsOn & ~FROM.caller };
}

/** Each function among the arguments is read once, with what the call gives or is made on. */
function callBack(walk: Walk, { name, at, receiver, args }: Site, call: CallTerm): Term {
  const given =
    receiver && (MAPS.test(name) || !args.some(({ from }) => from !== 0)) && receiver.from !== 0 ? receiver : call;
  let result: Term = call;
  for (const callback of args) {
    if (callback.kind !== "function") continue;
    const { parameters } = callback.definition;
    const operands = parameters.map((parameter) =>
      ERROR_PARAMETER.test(parameter.name) && parameters.length > 1
        ? terms.not(call)
        : given.from === 0 && receiver
          ? receiver
          : given,
    );
    const { length } = walk.acts;
    const answer = walk.invoke(callback, { name: "", at, args: operands });
    const isQuery = dataVerbOf(name) === "load" && receiver?.kind !== "object";
    const narrowing = isQuery && narrowingBy(answer, walk.acts.slice(length));
    const narrowed =
      narrowing &&
      terms.callTerm(
        name,
        at,
        { ...call, args: call.args.map((term) => (term === callback ? narrowing : term)) },
        call.value,
        call.from,
      );
    if (narrowed) walk.note({ kind: "operation", call: narrowed });
    if (MAPS.test(name)) result = answer;
    else if (name === "filter" && receiver?.kind !== "object" && answer.turnsOn & FROM.caller)
      result = terms.choice(answer, call, terms.NOTHING);
    else if (narrowed) result = narrowed;
    else if (answer.turnsOn !== 0)
      result = terms.callTerm(name, at, { receiver: call.receiver, args: [answer] }, call.value, call.from);
  }
  return result;
}

/** A query's callback gives a condition, or adds some to the query that it is handed. */
function narrowingBy(answer: Term, acts: readonly Act[]): Term | undefined {
  if (answer.turnsOn & (FROM.input | FROM.caller)) return answer;
  const added = inOrder(acts).flatMap(({ act }) =>
    act.kind === "operation" && /where/i.test(act.call.name) ? act.call : [],
  );
  return added.length > 0 ? terms.listTerm(added) : undefined;
}

function keyIn(term: Term): string {
  return term.kind === "constant" && typeof term.constant === "number" ? `${term.constant}` : nameOf(term);
}
