// The places where code holds a client's id against the caller, or against another id.
import { asksForRight, namesOwner } from "../../rules/access/rights";
import type { Place } from "../../rules/detection";
import { type Act, inOrder } from "../reading/acts";
import { type DataUse, dataUsesIn } from "../reading/dataUses";
import { isCheck } from "../reading/following";
import { queryOf, THROUGH } from "../reading/queries";
import type { Condition } from "../reading/sqlConditions";
import { type CallTerm, FROM, nameOf, operandsOf, originsOf, partsOf, type Term } from "../reading/terms";
import { ALL_INPUT, keysIn } from "./keys";

export interface Tie {
  /** `ALL_INPUT` where it is not known which of the ids is meant. */
  readonly key: string;
  /** The other id. Absent for a tie to the caller. */
  readonly parent?: string;
  /** The field or the function that makes it. */
  readonly name: string;
  readonly at: Place;
  /** The query or the branch. */
  readonly act: Act;
  /** The query, the comparison or the question. */
  readonly term: Term;
  /** For a tie that a query makes. */
  readonly use?: DataUse;
}

const known = new WeakMap<readonly Act[], Tie[]>();

export function tiesIn(acts: readonly Act[]): Tie[] {
  let ties = known.get(acts);
  if (!ties) {
    const seen = new Set<Term>();
    ties = [...dataUsesIn(acts).flatMap(tiesByQuery), ...inOrder(acts).flatMap(({ act }) => tiesByCheck(act, seen))];
    known.set(acts, ties);
  }
  return ties;
}

/** It is who is calling, or something of theirs, whatever the client sent. */
export function isCallers(term: Term): boolean {
  return (originsOf(term) & FROM.caller) !== 0 && keysIn(term).size === 0;
}

/** The field, or for `user.notes` the model through which the records are reached. */
export function holderIn({ field, term }: Condition): string {
  return field === THROUGH ? queryOf(term).model : field;
}

function tiesByQuery(use: DataUse): Tie[] {
  return tiesAmong(use.conditions).map((tie) => ({ ...tie, at: use.call.at, act: use.act, term: use.call, use }));
}

function tiesByCheck(act: Act, seen: Set<Term>): Tie[] {
  if (act.kind === "operation" || act.kind === "ignored") {
    const { call } = act;
    return isCheck(call.name) ? tiesByQuestion(call).map((tie) => ({ ...tie, at: call.at, act, term: call })) : [];
  }
  if (act.kind !== "branch" || !(act.test.turnsOn & (FROM.input | FROM.caller))) return [];
  // What a value is made of was tested when that was done.
  const isTest = (part: Term): boolean =>
    !seen.has(part) && part.kind !== "member" && part.kind !== "object" && !isLoad(part);
  const parts = partsOf(act.test, isTest).filter(isTest);
  for (const part of parts) seen.add(part);
  return parts.flatMap((part) => {
    const ties = part.kind === "compare" ? tiesByComparison(part) : part.kind === "call" ? tiesByQuestion(part) : [];
    return ties.map((tie) => ({ ...tie, at: act.at, act, term: part }));
  });
}

function isLoad(term: Term): boolean {
  return term.kind === "call" && !term.result && queryOf(term).verb !== undefined;
}

type Pair = Pick<Tie, "key" | "parent" | "name">;

function tiesByComparison({ operator, left, right }: Term & { kind: "compare" }): Pair[] {
  if (operator !== "==") return [];
  const [mine, other] = isCallers(left) ? [left, right] : [right, left];
  const isOwnerOfUnknown =
    isCallers(mine) &&
    !(other.from & (FROM.caller | FROM.input)) &&
    other.kind !== "constant" &&
    namesOwner(nameOf(other));
  if (isOwnerOfUnknown) return [{ key: ALL_INPUT, name: nameOf(other) }];
  return tiesAmong([
    { term: left, field: nameOf(right) },
    { term: right, field: nameOf(left) },
  ]);
}

/** A check that is not handed the caller finds out for itself who that is. */
function tiesByQuestion(call: CallTerm): Pair[] {
  const { name, result } = call;
  const sides = operandsOf(call).map((term) => ({ term, field: name }));
  const asksOfCaller = result ? (result.turnsOn & FROM.caller) !== 0 : asksForRight(name) || /authori[sz]e/i.test(name);
  if (!asksOfCaller || !isCheck(name)) return result || name.startsWith("<") ? [] : tiesAmong(sides);
  return [...new Set(sides.flatMap(({ term }) => [...keysIn(term)]))].map((key) => ({ key, name }));
}

function tiesAmong(sides: readonly Condition[]): Pair[] {
  const pairs = new Map<string, Pair>();
  for (const { term } of sides) {
    const own = keysIn(term);
    for (const key of own) {
      for (const other of sides) {
        const others = keysIn(other.term);
        const parents = isCallers(other.term)
          ? [undefined]
          : others.has(key)
            ? []
            : [...others].filter((each) => each !== ALL_INPUT && !own.has(each));
        for (const parent of parents) pairs.set(`${key} ${parent}`, { key, parent, name: holderIn(other) });
      }
    }
  }
  return [...pairs.values()];
}
