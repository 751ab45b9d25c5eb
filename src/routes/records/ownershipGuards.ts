// A query that is narrowed to the caller's own records is a guard, and so is a tie to a parent that is checked.
import { namesOwner } from "../../rules/access/rights";
import { isOwnKey, modelBehind } from "../../rules/access/storedData";
import { wordsOf } from "../../rules/access/words";
import type { Reading } from "../reading/reader";
import type { Guard } from "../route";
import { isInCheck, type Pick, picksOf } from "./picks";
import { isNamedFor } from "./routeWords";

/** Each has one name however its tie is written. The tests of the caller's rights are listed as gates. */
export function ownershipGuardsOf(reading: Reading): Guard[] {
  const picks = picksOf(reading).filter(({ form, use }) => (form === "record" || form === "list") && !isInCheck(use));
  const isOnlyModel = new Set(picks.map(({ subject }) => subject)).size === 1;
  // Other lists only add to a page, as the caller's own votes do, or go with a record that is deleted.
  const isRoutesWork = ({ form, effect, subject, proofs }: Pick): boolean =>
    form === "record" ||
    isOnlyModel ||
    isNamedFor(reading.endpoint, subject) ||
    (effect === "change" && proofs.owner.length > 0);
  return picks.filter(isRoutesWork).flatMap(({ subject, proofs: { owner, parent } }) =>
    [
      ...owner.filter(({ isInQuery }) => isInQuery),
      ...parent.filter(({ name }) => !isOwnKey(name) && modelBehind(name) !== subject),
    ].flatMap(({ at, name }): Guard[] => {
      const holder = modelBehind(name) ?? (namesOwner(name) && wordsOf(name));
      return holder ? [{ ...at, checks: "ownership", name: `${subject} by ${holder}`, demands: [] }] : [];
    }),
  );
}
