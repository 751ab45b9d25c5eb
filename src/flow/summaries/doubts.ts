// What a summary cannot decide from placeholders. It says so, and a caller that knows more goes through the body itself.
import { RULE_IDS, RULES } from "../../rules/catalog";
import type { Condition } from "../../rules/schema";
import { type Origin, ORIGINS } from "../../rules/vocabulary";
import { placeholdersIn, select } from "../library/conditions";
import type { TableAnswer } from "./consult";
import type { Invocation, Run } from "../run";
import { firstStepOf, EVERY_KIND, type Kinds, kindsOf, safeKinds, type Taint, isSureInput } from "../state/taint";
import { placeholderOf } from "../state/trace";

/** The kinds of sink at which some rule minds data of each origin. */
const KINDS_BY_ORIGIN = Object.fromEntries(
  ORIGINS.map((origin) => [
    origin,
    kindsOf(RULE_IDS.flatMap((id) => (RULES[id].flow?.from[origin] && RULES[id].flow.into) || [])),
  ]),
) as Record<Origin, Kinds>;

/** Pieces of placeholders, one for each field. */
export class Doubts {
  /** A rule asked for a constant in these. */
  readonly constants = new Map<string, Taint>();
  /** These got to what is a sink only for some arguments. */
  readonly data = new Map<string, Taint>();
  /** These went into shared state in a way that the outcome does not show. That matters only for sure input. */
  readonly stored = new Map<string, Taint>();
  /** The same, for data that is no placeholder. */
  hasRealData = false;

  wantConstant(taint: Taint): void {
    if (placeholderOf(taint.trace) !== undefined) this.constants.set(keyOf(taint), taint);
  }

  doubtStoring(taint: Taint): void {
    if (!isSureInput(taint)) return;
    if (placeholderOf(taint.trace) === undefined) this.hasRealData = true;
    else this.stored.set(keyOf(taint), taint);
  }

  doubtData(taint: Taint): void {
    if (placeholderOf(taint.trace) === undefined) this.hasRealData = true;
    else this.data.set(keyOf(taint), taint);
  }
}

/** For the conditions of a check that did not hold. */
export function wantConstants({ doubts, store }: Run, conditions: readonly Condition[] = [], call: Invocation): void {
  const values = conditions.flatMap((condition) => select(call, condition));
  for (const taint of values.flatMap((value) => placeholdersIn(store, value))) doubts.wantConstant(taint);
}

export function hasWantedConstant({ pair, placeholders }: TableAnswer): boolean {
  return pair.summary.wanted.some((taint) => placeholders.hasTextFor(taint));
}

/** The caller's data about which the summary is in doubt. */
export function doubtedData({ store }: Run, { pair, placeholders }: TableAnswer): Taint[] {
  const data = placeholders.hasData ? pair.summary.doubted.flatMap((taint) => placeholders.dataFor(taint)) : [];
  const isMinded = (taint: Taint): boolean => {
    const minded = placeholderOf(taint.trace) === undefined ? KINDS_BY_ORIGIN[taint.origin] : EVERY_KIND;
    return (minded & ~safeKinds(taint, store.facts)) !== 0;
  };
  return data.filter(isMinded);
}

export function doubtfullyStored({ pair, placeholders }: TableAnswer): Taint[] {
  return placeholders.hasData
    ? pair.summary.stored.flatMap((taint) => placeholders.dataFor(taint)).filter(isSureInput)
    : [];
}

/** For a run that takes the summary as it is. */
export function inheritDoubts(run: Run, answer: TableAnswer): void {
  const { pair, placeholders } = answer;
  for (const taint of doubtedData(run, answer)) run.doubts.doubtData(taint);
  for (const taint of doubtfullyStored(answer)) run.doubts.doubtStoring(taint);
  for (const taint of run.isSummary ? pair.summary.wanted : []) {
    for (const piece of placeholders.dataFor(taint)) run.doubts.wantConstant(piece);
  }
  run.doubts.hasRealData ||= pair.summary.hasDoubts && !pair.pending;
}

function keyOf(taint: Taint): string {
  return `${placeholderOf(taint.trace)} ${firstStepOf(taint)} ${taint.safeFor}`;
}
