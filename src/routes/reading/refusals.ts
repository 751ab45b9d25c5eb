// The calls and values by which code turns a request down.
import { isLogger } from "../../rules/access/commonCalls";
import * as denials from "../../rules/access/denials";
import type { Denial } from "../../rules/access/denials";
import type { LibraryGuard } from "../../rules/access/libraryGuards";
import { CONTROLLER } from "./requestParts";
import * as terms from "./terms";
import { nameOf, type Term } from "./terms";
import type { Site, Walk } from "./walk";

/** Enough to find the target in a redirect's argument. */
const MAX_TEXT_PARTS = 12;

/** Says whether the library's call is a refusal. */
export function noteRefusal(walk: Walk, site: Site): boolean {
  const { name, at, args } = site;
  const failing = denials.failsWhen(name);
  if (failing !== undefined && args[0]) {
    const fail = (): void => walk.note({ kind: "throw", denial: denialAmong(args.slice(1)) ?? "error", at });
    walk.branch(failing ? args[0] : terms.not(args[0]), at, fail);
    return true;
  }
  const denial = denialBy(walk, site);
  if (!denial) return false;
  // In Go, an error that a helper makes is a value, which its caller may overlook.
  const isValue = at.path.endsWith(".go") && walk.running.length > 1 && !terms.operandsOf(site).some(isOfRequest);
  if (!isValue) walk.note({ kind: throwsItself(walk, site) ? "throw" : "deny", denial, at });
  return true;
}

/** The refusal that a status or a name among the terms stands for. */
export function denialAmong(given: readonly Term[]): Denial | undefined {
  for (const term of given) {
    const status = term.kind === "object" ? terms.fieldsOf(term).find(([key]) => denials.holdsStatus(key))?.[1] : term;
    if (!status || (status.from !== 0 && status.kind !== "call" && status.kind !== "shared")) continue;
    const number = status.kind === "constant" && typeof status.constant === "number" ? status.constant : undefined;
    const holdsOther = status.kind === "call" && denials.takesStatus(status.name);
    const denial = denials.denialNamed(number ?? nameOf(status)) ?? (holdsOther ? denialAmong(status.args) : undefined);
    if (denial) return denial;
  }
  return undefined;
}

/** Flask takes a body with its status, and Rack a status with headers and a body. */
export function denialInResponse(items: readonly Term[], path: string): Denial | undefined {
  const [first, second] = items.map((item) =>
    item.kind === "constant" && typeof item.constant === "number" ? item.constant : undefined,
  );
  const isOfRack = path.endsWith(".rb") && items.length === 3 && second === undefined;
  const isOfFlask = path.endsWith(".py") && items.length <= 3 && first === undefined && items[0]?.kind !== "known";
  const status = isOfRack ? first : isOfFlask ? second : undefined;
  return status === undefined ? undefined : denials.denialNamed(status);
}

/** For a call that returns only for a caller who passes it. */
export function enforce(walk: Walk, site: Site, guard: LibraryGuard): Term {
  const { at } = site;
  const refuse = (): void => walk.note({ kind: "throw", denial: guard === "identity" ? "login" : "forbidden", at });
  walk.branch(terms.not(checkTerm(site, guard)), at, refuse);
  return guard === "identity" ? terms.caller() : terms.OPAQUE;
}

/** A check under its own name, which answers as the plainest question of its kind does. */
export function checkTerm({ name, at, args }: Site, guard: LibraryGuard): Term {
  const operands = { receiver: terms.caller(), args };
  const answers = {
    identity: () => terms.caller(),
    right: () => terms.callTerm("can", at, operands),
    policy: () => terms.callTerm("can_access", at, operands, undefined, terms.FROM.input),
  };
  const result = answers[guard]();
  return { ...terms.callTerm(name, at, operands, undefined, result.from), result };
}

function denialBy({ isInStep }: Walk, { name, receiver, args, named }: Site): Denial | undefined {
  if (denials.onlyMentionsFailure(name) || (receiver && isLogger(nameOf(receiver)))) return undefined;
  if (denials.challenges(name)) return "login";
  const given = named ? [...args, ...named.values()] : args;
  const texts = (): string[] => given.flatMap((term) => terms.partsOf(term).slice(0, MAX_TEXT_PARTS)).map(nameOf);
  const isRedirect =
    denials.redirects(name) ||
    (receiver?.kind === "call" && denials.redirects(receiver.name)) ||
    (name === "header" && texts().some((text) => /^location:/i.test(text)));
  if (isRedirect) return texts().some(denials.namesLoginPage) ? "loginPage" : "redirect";
  const denial = denials.denialNamed(name) ?? (denials.takesStatus(name) ? denialAmong(given) : undefined);
  if (denial) return denial;
  if (denials.aborts(name) && receiver?.kind !== "call") return "error";
  if (denials.endsRequest(name)) return "redirect";
  return isInStep && receiver?.kind === "shared" && denials.answers(name) ? "error" : undefined;
}

function throwsItself({ isInStep }: Walk, { name, at, receiver, isNew }: Site): boolean {
  const isFunction = !isNew && (!receiver || (receiver.kind === "shared" && receiver.path === CONTROLLER));
  if (denials.aborts(name)) return isFunction || receiver?.kind === "known" || isInStep;
  return denials.endsRequest(name) || name === "throw" || (isFunction && denials.throwsAsFunction(name, at.path));
}

function isOfRequest({ kind }: Term): boolean {
  return kind === "shared";
}
