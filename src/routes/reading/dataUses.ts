// The stored records that a request's code loads and changes, and what picks them.
import * as words from "../../rules/access/storedData";
import type { Place } from "../../rules/detection";
import { type Act, type Followed, inOrder, type PlacedAct } from "./acts";
import { conditionsOf } from "./conditions";
import { classNameOf, mayUseRecords, queryOf } from "./queries";
import type { Condition } from "./sqlConditions";
import { callTerm, type CallTerm, nameOf, originsOf, type Term } from "./terms";

export interface DataUse extends PlacedAct {
  readonly verb: words.DataVerb;
  /** Its receiver holds the calls before it in a chain, each of which is a use too. */
  readonly call: CallTerm;
  /** `invoice` for `Invoice.objects.get(…)` and for `db.invoices.delete(…)`. Empty where it is not known. */
  readonly model: string;
  /** Those of its whole chain that the request decides, or that may keep it to some holder's records. */
  readonly conditions: readonly Condition[];
}

const known = new WeakMap<readonly Act[], DataUse[]>();

/** In the order of the code. */
export function dataUsesIn(acts: readonly Act[]): DataUse[] {
  let uses = known.get(acts);
  if (!uses) known.set(acts, (uses = usesAmong(inOrder(acts))));
  return uses;
}

function usesAmong(placed: readonly PlacedAct[]): DataUse[] {
  const uses: DataUse[] = [];
  const [understood, storing] = [new Set<Followed>(), new Set<Followed>()];
  // A query with a callback is noted again once that has been read.
  const places = new Set<Place>();
  const links = new Set<Term | undefined>();
  for (const each of placed.toReversed()) {
    const { act, via } = each;
    let use: DataUse | undefined;
    if (act.kind === "followed" && storing.has(act) && !understood.has(act)) use = useByName(each, act);
    else if (act.kind === "operation" && !places.has(act.call.at) && mayUseRecords(act.call)) {
      const { call } = act;
      const isLink = links.has(call);
      use = isLink && queryOf(call).model === "" ? undefined : useByQuery(each, call);
      places.add(call.at);
      if (isLink || use?.model) links.add(call.receiver);
    }
    if (!use) continue;
    uses.push(use);
    for (const call of via) (use.model !== "" && use.conditions.length > 0 ? understood : storing).add(call);
  }
  return uses.reverse();
}

function useByQuery(placed: PlacedAct, call: CallTerm): DataUse | undefined {
  const { verb, model, conditions } = queryOf(call);
  if (!verb || words.isNoDatabase(model)) return undefined;
  return {
    ...placed,
    verb,
    call,
    model: words.recordName(model || modelOfKeeper(call, placed.via.at(-1))),
    conditions,
  };
}

/** A repository holds the records that it is named for, and so does a service's `this.repository`. */
function modelOfKeeper({ receiver }: CallTerm, around: Followed | undefined): string {
  const keeper = around?.receiver ? classNameOf(around.receiver) : "";
  const isOwnStore = receiver !== undefined && words.isRepository(nameOf(receiver));
  return (isOwnStore || words.namesRepository(keeper)) && !words.keepsAnyModel(keeper) ? keeper : "";
}

/** Where the query is put together in ways that are not understood, the function's name and arguments stand for it. */
function useByName(placed: PlacedAct, followed: Followed): DataUse | undefined {
  const { name, at } = followed;
  const { verb, model } = words.operationNamed(name) ?? {};
  const conditions = verb ? conditionsOf(name, followed) : [];
  if (!verb || !model || !conditions.some(({ term }) => originsOf(term) !== 0)) return undefined;
  return { ...placed, verb, call: callTerm(name, at, followed), model: words.recordName(model), conditions };
}
