// From a finding that a report showed to the baseline entries that accept it, and no other.
import { AssayError } from "../core/errors";
import { groupBy } from "../core/groupBy";
import type { Baseline } from "./baseline";
import { type BaselineEntry, hasExpired } from "./baselineFile";
import type { EntryChange } from "./editBaseline";
import { onePerLine, shownAs } from "./flaws";
import { withIds } from "./identity";
import { locationLabel } from "./labels";
import type { Finding, FindingDraft } from "./report";

/** Asks a scan or a review what it finds, held against these entries in place of the baseline that it would load. */
export interface Survey {
  entries: readonly BaselineEntry[];
  onAnalysed(surveyed: Surveyed): void;
}

export interface Surveyed {
  baseline: Baseline;
  /** Those that no comment silences, in order of position. */
  drafts: readonly FindingDraft[];
  /** What the base of the changes had already. */
  inherited: readonly FindingDraft[];
}

export interface Acceptable {
  finding: Finding;
  /** The drafts that show as this one finding. */
  drafts: FindingDraft[];
  surveyed: Surveyed;
}

export type Terms = Pick<BaselineEntry, "reason" | "expires">;

/**
 * What a report shows now, and then what it would show with no baseline. The latter has the findings that are accepted
 * already, and the ids that equal code had before the first of its kind was accepted.
 */
export function candidatesIn(surveyed: Surveyed): [shown: Acceptable[], all: Acceptable[]] {
  const known = surveyed.baseline.after(surveyed.inherited).match(surveyed.drafts);
  const isShown = (draft: FindingDraft) => {
    const entry = known.get(draft);
    return !entry || hasExpired(entry);
  };
  return [asShown(surveyed.drafts.filter(isShown), surveyed), asShown(surveyed.drafts, surveyed)];
}

function asShown(drafts: readonly FindingDraft[], surveyed: Surveyed): Acceptable[] {
  const keyOf = (draft: FindingDraft) => shownAs(draft) ?? draft;
  const byLine = groupBy(drafts, keyOf);
  const findings = withIds(onePerLine(drafts).map((draft) => ({ ...draft, group: byLine.get(keyOf(draft)) ?? [] })));
  return findings.map(({ group, ...finding }) => ({ finding, drafts: group, surveyed }));
}

/** A draft that has an entry gets the new terms in that one. */
export function changesToAccept({ drafts, surveyed }: Acceptable, { reason, expires }: Terms): EntryChange[] {
  const { baseline, inherited } = surveyed;
  const known = baseline.after(inherited).match(surveyed.drafts);
  const added = drafts.filter((draft) => !known.has(draft)).map((draft) => baseline.entryFor(draft));
  if (added.some((entry) => entry.foundBy !== "scan" && entry.foundBy !== "review" && baseline.isGone(entry))) {
    throw new AssayError("INVALID_ARGS", "That finding's code has changed since.", "Run the scan or review again.");
  }
  const isNewlyKnown = (draft: FindingDraft) => !known.has(draft) && !drafts.includes(draft);
  const twin = [...baseline.after(inherited).with(added).match(surveyed.drafts).keys()].find(isNewlyKnown);
  if (twin?.location) {
    const message = `The baseline cannot tell this finding from the equal one at ${locationLabel(twin.location)}, and would accept that one.`;
    throw new AssayError("INVALID_ARGS", message, "Fix or accept that one first, or ignore this one with a comment.");
  }
  const renewed = new Set(drafts.flatMap((draft) => known.get(draft) ?? []));
  return [
    ...added.map((entry) => ({ entry: { ...entry, reason, expires } })),
    ...Array.from(renewed, (replaces) => ({ entry: { ...replaces, reason, expires }, replaces })),
  ];
}

/** In a run on changes, equal code that the base has uses an entry up first. */
export function isShadowedByBase({ drafts, surveyed }: Acceptable, changes: readonly EntryChange[]): boolean {
  const added = changes.flatMap(({ entry, replaces }) => (replaces ? [] : entry));
  const known = surveyed.baseline.with(added).after(surveyed.inherited).match(surveyed.drafts);
  return !drafts.every((draft) => known.has(draft));
}
