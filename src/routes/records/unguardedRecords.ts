// Records that a client picks by id and that nothing holds against the caller, though other routes do.
import { groupBy } from "../../core/groupBy";
import { isSecretField } from "../../rules/access/publicPaths";
import { actsOnOthers, editsRecord, namesTenant } from "../../rules/access/storedData";
import type { Detection } from "../../rules/detection";
import { keyOf, type Protection } from "../guards/protection";
import { isCheck } from "../reading/following";
import { detectionsOf, type Suspicion } from "./evidence";
import { keyThatIs } from "./keys";
import { type Holder, isInCheck, type Pick, picksOf, type Proof } from "./picks";
import { actionOf, isNamedFor } from "./routeWords";

/** What one route does with one subject. */
interface Dealing {
  readonly route: Protection;
  readonly picks: readonly Pick[];
}

interface Witness {
  readonly route: Protection;
  readonly pick: Pick;
  readonly proof: Proof;
}

export function unguardedRecords(routes: readonly Protection[]): Detection[] {
  const personalLogins = new Set(routes.filter(holdsRecordsAgainstCaller).flatMap(loginsOf));
  // A key for the whole site, as a service has, stands for no user who could own a record.
  const isCalledByUser = (route: Protection): boolean => loginsOf(route).every((login) => personalLogins.has(login));
  const dealings = routes.filter(isCalledByUser).flatMap((route) =>
    [...groupBy(picksOf(route.reading), ({ subject }) => subject)].map(([subject, picks]) => ({
      subject,
      route,
      picks,
    })),
  );
  const bySubject = groupBy(dealings, ({ subject }) => subject);
  return detectionsOf(
    dealings.flatMap(({ subject, route, picks }) =>
      picks
        .filter((pick) => isSuspect(pick, route))
        .flatMap((pick) => suspicionOf(pick, route, bySubject.get(subject) ?? []) ?? []),
    ),
  );
}

function loginsOf({ guards }: Protection): string[] {
  return guards
    .filter(({ checks }) => checks === "identity")
    .slice(0, 1)
    .map(({ name }) => name);
}

function holdsRecordsAgainstCaller({ reading }: Protection): boolean {
  return picksOf(reading).some(({ proofs }) => proofs.owner.length > 0);
}

function isSuspect({ key, mayBe, use, effect }: Pick, { access, isOpenOnPurpose }: Protection): boolean {
  const isPublicPage = access === "public" && effect !== "change";
  return key !== undefined && !mayBe.owner && !isInCheck(use) && !isOpenOnPurpose && !isPublicPage;
}

function suspicionOf(pick: Pick, route: Protection, dealings: readonly Dealing[]): Suspicion | undefined {
  const peers = dealings.filter((other) => isPeer(other.route, route));
  const others = peers.filter((other) => !hasSameHandler(other.route, route));
  const holders: Holder[] = pick.mayBe.parent ? ["owner"] : ["owner", "parent"];
  // A route contradicts itself where it uses the same id with a tie and without.
  const witnesses = peers
    .flatMap((peer) => witnessOf(peer, pick, holders, !others.includes(peer)) ?? [])
    .filter((witness) => route.access !== "privileged" || bindsAdministrators(witness, pick, route))
    .sort(byLikeness(pick, route));
  const [witness] = witnesses;
  if (!witness) return undefined;
  const lax = others.filter((other) => isLax(other, pick, holders) && standsOpenTo(other.route, route));
  // That a record is stored with its owner does not show that it is kept from others.
  const keepers = witnesses.filter((each) => each.pick.form !== "creation");
  const isStrong =
    keepers.length > 0 &&
    (pick.mayBe.parent ? lacksOwnerUnderParent(pick, keepers, lax) : lacksAnyTie(pick, route, keepers, lax));
  const isHinted = lax.length <= witnesses.length && (!pick.mayBe.parent || keepers.some(asksForBoth));
  if (!isStrong && !isHinted) return undefined;
  return {
    route,
    pick,
    sibling: witness.route,
    proof: witness.proof,
    isStrong: isStrong && !isSocial(pick, route) && !isHardToGuess(pick),
  };
}

function witnessOf(
  { route, picks }: Dealing,
  suspect: Pick,
  holders: readonly Holder[],
  isOwnRoute: boolean,
): Witness | undefined {
  const fitting = picks.filter((pick) => {
    if (isOwnRoute) return pick.key === suspect.key;
    // That only its owner may change a record says nothing of who may see it.
    return suspect.effect === "change" || (pick.effect === "read" && !editsRecord(actionOf(route.reading.endpoint)));
  });
  const witnesses = fitting.flatMap((pick) =>
    holders.flatMap((holder) => pick.proofs[holder].slice(0, 1).map((proof) => ({ route, pick, proof }))),
  );
  const usable = witnesses.filter(({ pick }) => pick.key !== undefined || suspect.form === "record");
  return (
    usable.find(({ pick }) => pick.form === "record") ??
    usable.find(({ pick }) => pick.form !== "creation") ??
    usable[0]
  );
}

/** An administrator may reach every user's records, but not those of another tenant. */
function bindsAdministrators({ route, pick, proof }: Witness, suspect: Pick, suspectRoute: Protection): boolean {
  const isToTenant = pick.proofs.parent.includes(proof) ? suspect.otherCheck !== undefined : namesTenant(proof.name);
  return route === suspectRoute || (proof.isInQuery && isToTenant);
}

/** It does as much with no such tie either. */
function isLax({ route, picks }: Dealing, suspect: Pick, holders: readonly Holder[]): boolean {
  const isTied = ({ mayBe }: Pick): boolean => holders.some((holder) => mayBe[holder]);
  if (picks.some((pick) => pick.form !== "creation" && isTied(pick))) return false;
  return picks.some(({ form, effect, subject }) => {
    if (suspect.effect === "change") return form === "record" && effect === "change";
    return form === "list"
      ? effect === "read" && isNamedFor(route.reading.endpoint, subject)
      : effect === "read" || effect === suspect.effect;
  });
}

function lacksAnyTie(pick: Pick, route: Protection, witnesses: readonly Witness[], lax: readonly Dealing[]): boolean {
  const byKey = witnesses.filter((witness) => witness.pick.form !== "list").length;
  const isListedOpenly = lax.some(({ picks }) => picks.every(({ form }) => form === "list"));
  if (pick.form === "reference") return byKey >= 2 && lax.length * 4 <= byKey && !isListedOpenly;
  const isNested = pick.otherCheck !== undefined && witnesses.some((witness) => witness.pick.proofs.parent.length > 0);
  if (pick.effect === "change") return isNested || lax.length <= witnesses.length;
  if (isListedOpenly) return false;
  if (pick.effect === "refer") return byKey >= 2 && lax.length * 4 <= byKey;
  const isCommon = lax.some((other) => other.route.access === "public");
  return (
    !isCommon &&
    isNamedFor(route.reading.endpoint, pick.subject) &&
    (isNested || lax.length < byKey || (lax.length === 0 && witnesses.length > 0))
  );
}

/** Its siblings show that the parent is not enough, by asking for the owner too. */
function lacksOwnerUnderParent(pick: Pick, witnesses: readonly Witness[], lax: readonly Dealing[]): boolean {
  const isTelling = pick.form === "record" && pick.effect !== "refer" && lax.length === 0;
  return isTelling && witnesses.filter(asksForBoth).length >= 2;
}

function asksForBoth({ pick: { proofs } }: Witness): boolean {
  return [proofs.owner, proofs.parent].every(([proof]) => proof?.isInQuery);
}

/** A role, or a step whose code is not seen, can stand in for the tie. So a peer has all of those too. */
function isPeer(other: Protection, route: Protection): boolean {
  const demands = new Set(demandsOf(other));
  return (
    demandsOf(route).every((demand) => demands.has(demand)) && (route.access !== "public" || other.access === "public")
  );
}

function standsOpenTo(other: Protection, route: Protection): boolean {
  return other.access !== "privileged" || route.access === "privileged";
}

function demandsOf({ guards, reading }: Protection): string[] {
  const unseen = reading.steps.filter(
    ({ acts, step }) => !acts && (step.means === "unknown" || (!step.means && isCheck(step.name))),
  );
  const isByStep = (guard: Protection["guards"][number]): boolean =>
    reading.steps.some(({ step, acts }) => !acts && step.place.start === guard.start);
  const rights = guards.filter((guard) => guard.checks === "role" || (guard.checks === "ownership" && isByStep(guard)));
  return [...rights.map(keyOf), ...unseen.map(({ step }) => step.name)];
}

function hasSameHandler({ reading: one }: Protection, { reading: other }: Protection): boolean {
  return one === other || (one.endpoint.handler !== undefined && one.endpoint.handler === other.endpoint.handler);
}

function byLikeness(suspect: Pick, { reading: { endpoint } }: Protection): (a: Witness, b: Witness) => number {
  const likeness = ({ pick, route }: Witness): number =>
    8 * Number(pick.form !== "creation") +
    4 * Number(pick.form === suspect.form) +
    2 * Number(route.reading.endpoint.group === endpoint.group) +
    Number(pick.effect === suspect.effect);
  return (a, b) => likeness(b) - likeness(a);
}

/** A record that is found by a UUID beside its own id is mostly meant for whoever knows that. */
function isHardToGuess({ key, use }: Pick): boolean {
  return use.conditions.some(({ field, term }) => keyThatIs(term) === key && isSecretField(field));
}

function isSocial({ use }: Pick, route: Protection): boolean {
  return use.verb !== "delete" && actsOnOthers(actionOf(route.reading.endpoint));
}
