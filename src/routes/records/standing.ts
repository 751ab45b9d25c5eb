// What vouches for each of the ids that a request brings.
import { type Act, inOrder } from "../reading/acts";
import type { DataUse } from "../reading/dataUses";
import { queryOf } from "../reading/queries";
import { partsOf, type Term } from "../reading/terms";
import { ALL_INPUT } from "./keys";
import { type Tie, tiesIn } from "./ties";

/** How deep in a branch a refusal may lie, and still be what the branch is for. */
const MAX_REFUSAL_DEPTH = 3;

export class Standing {
  private constructor(
    private readonly ties: readonly Tie[],
    private readonly code: readonly (readonly Act[])[],
  ) {}

  /** `code` has the acts of a route's steps and of its handler. */
  static of(code: readonly (readonly Act[])[]): Standing {
    return new Standing(code.flatMap(tiesIn), code);
  }

  /** A `finally` also runs when the checks in its `try` have failed. */
  at({ act }: DataUse): Standing {
    const skipped = this.code.flatMap((acts) => skippableBefore(acts).get(act) ?? []);
    return skipped.length === 0
      ? this
      : new Standing(
          this.ties.filter((tie) => !skipped.includes(tie.act)),
          this.code,
        );
  }

  toCaller(key: string): Tie[] {
    return this.ties.filter((tie) => tie.parent === undefined && (tie.key === key || tie.key === ALL_INPUT));
  }

  toParents(key: string): Tie[] {
    return this.ties.filter((tie) => tie.parent !== undefined && tie.key === key);
  }

  /** Those to an id that is held against the caller, itself or through its own parents. */
  toCheckedParents(key: string, visited: readonly string[] = []): Tie[] {
    const passed = [...visited, key];
    const isChecked = (parent: string): boolean =>
      !passed.includes(parent) &&
      (this.toCaller(parent).length > 0 || (passed.length < 3 && this.toCheckedParents(parent, passed).length > 0));
    return this.toParents(key).filter(({ parent }) => parent !== undefined && isChecked(parent));
  }

  isChecked(key: string): boolean {
    return this.toCaller(key).length > 0 || this.toCheckedParents(key).length > 0;
  }

  /** The checks of the caller's rights on any other id. */
  checksBeside(key: string): Tie[] {
    return this.ties.filter((tie) => tie.parent === undefined && tie.key !== key && this.isEnforced(tie));
  }

  /** A request that fails it is turned away. Other ties only decide what is shown. */
  isEnforced({ term, act, use }: Tie): boolean {
    return (!use && act.kind !== "branch") || this.code.some((acts) => enforcedIn(acts).has(term));
  }
}

const enforced = new WeakMap<readonly Act[], Set<Term>>();

function enforcedIn(acts: readonly Act[]): Set<Term> {
  let terms = enforced.get(acts);
  if (!terms) {
    const gates = inOrder(acts).flatMap(({ act }) =>
      act.kind === "branch" && decides(act.then, MAX_REFUSAL_DEPTH) !== decides(act.otherwise, MAX_REFUSAL_DEPTH)
        ? act
        : [],
    );
    enforced.set(acts, (terms = new Set(gates.flatMap(({ test }) => partsOf(test, (part) => part.kind !== "member")))));
  }
  return terms;
}

function decides(acts: readonly Act[], depth: number): boolean {
  return acts.some((act) => {
    if (act.kind === "operation") return queryOf(act.call).verb === "delete";
    return (
      act.kind === "deny" ||
      act.kind === "throw" ||
      (act.kind === "followed" && depth > 0 && decides(act.acts, depth - 1))
    );
  });
}

const skippable = new WeakMap<readonly Act[], Map<Act, Act[]>>();

function skippableBefore(acts: readonly Act[]): Map<Act, Act[]> {
  let found = skippable.get(acts);
  if (!found) {
    skippable.set(acts, (found = new Map()));
    for (const { act: block } of inOrder(acts)) {
      if (block.kind !== "block" || !block.cleansUp) continue;
      const tried = inOrder(block.cleansUp).map(({ act }) => act);
      for (const { act } of inOrder(block.acts)) found.set(act, [...tried, ...(found.get(act) ?? [])]);
    }
  }
  return found;
}
