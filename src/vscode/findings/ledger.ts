import type { Location } from "../../core/document";
import { findingsOf } from "../../findings/order";
import type { Finding, Report } from "../../findings/report";
import type { Job } from "../../skills/jobs";
import type { Anchor } from "./anchors";

/** An anchor in a file, which is named by its URI. */
export interface LedgerPlace extends Anchor {
  file: string;
}

/** A finding as the editor holds it. `finding` stays as it was reported, and the places move with the text. */
export interface LedgerEntry {
  key: string;
  job: Job;
  category: string;
  finding: Finding;
  place: LedgerPlace;
  trace: LedgerPlace[];
  /** It came from a review that someone asked for. */
  hasThread: boolean;
  /** Why it does not show, though its code is there. */
  settledBy?: "dismissal" | "comment" | "fix";
  /** The run that reported it last. */
  run: object;
}

export interface Delivery {
  job: Job;
  report: Report;
  run: object;
  fileOf(path: string): string | undefined;
  /** A partial report, a selection or a change speaks of some lines only, so it takes no other run's finding away. */
  extent: "wholeFiles" | "someLines";
  isBackground: boolean;
}

/** Where the entries stand, and where a new report's findings do. */
interface Spots {
  standing: Map<string, LedgerEntry>;
  reported: Set<string>;
}

export function keyOf(file: string, finding: Finding): string {
  return `${finding.id} ${file}`;
}

export function isOpen({ place, settledBy }: LedgerEntry): boolean {
  return !place.isGone && !settledBy;
}

/** A finding about something that a document lacks stands at its top. */
export function locationOf(finding: Finding, { coverage }: Report): Location | undefined {
  const path = coverage.analyzed[0] ?? coverage.readByModel[0];
  return finding.location ?? (path ? { path, line: 1, endLine: 1, quote: "" } : undefined);
}

/** Every finding that the window knows of, from all its reports. */
export class Ledger {
  private readonly byKey = new Map<string, LedgerEntry>();

  get entries(): LedgerEntry[] {
    return [...this.byKey.values()];
  }

  get(key: string): LedgerEntry | undefined {
    return this.byKey.get(key);
  }

  /** Takes a report in, in place of what it speaks of anew. Returns the entries that it brought. */
  accept(delivery: Delivery): LedgerEntry[] {
    const standing = new Map(this.entries.filter(({ place }) => !place.isGone).map((entry) => [spotOf(entry), entry]));
    const reported = new Set(
      findingsOf(delivery.report).flatMap((finding) => {
        const place = placeIn(delivery, finding.location);
        return place ? spotOf({ finding, place }) : [];
      }),
    );
    const brought = Object.entries(delivery.report.categories).flatMap(([category, { findings }]) =>
      findings.flatMap((finding) => this.toEntry(finding, category, delivery, { standing, reported }) ?? []),
    );
    const kept = new Set(brought.map(({ key }) => key));
    const isOutdated = outdatedBy(delivery);
    // One that a fix repaired stays, so that the report can say so and an undo brings it back at once.
    this.remove((entry) => !kept.has(entry.key) && entry.settledBy !== "fix" && isOutdated(entry));
    for (const entry of brought) this.byKey.set(entry.key, entry);
    return brought;
  }

  remove(matches: (entry: LedgerEntry) => boolean): void {
    for (const entry of this.byKey.values()) if (matches(entry)) this.byKey.delete(entry.key);
  }

  /** The findings' own places and the steps of their traces. */
  places(): LedgerPlace[] {
    return this.entries.flatMap(({ place, trace }) => [place, ...trace]);
  }

  private toEntry(
    finding: Finding,
    category: string,
    delivery: Delivery,
    { standing, reported }: Spots,
  ): LedgerEntry | undefined {
    const { job, report, run, isBackground } = delivery;
    const place = placeIn(delivery, locationOf(finding, report));
    if (!place) return undefined;
    const key = keyOf(place.file, finding);
    // Edits have carried each entry along with its code, which tells twins apart where their order does not.
    const namesake = this.byKey.get(key);
    const isOfAnother = namesake !== undefined && reported.has(spotOf(namesake));
    const earlier = standing.get(spotOf({ finding, place })) ?? (isOfAnother ? undefined : namesake);
    // A scan also sees the file's callers, so it knows more about a flaw than a review that finds it too.
    if (job === "review" && earlier?.job === "scan" && earlier.key === key && isOpen(earlier)) {
      return { ...earlier, hasThread: earlier.hasThread || !isBackground };
    }
    // Analysis alone says nothing of the model's opinion, which stands until the model gives another.
    const verdict = finding.verdict ?? earlier?.finding.verdict;
    const trace = (finding.trace ?? []).flatMap((step) => placeIn(delivery, step) ?? []);
    const hasThread = (job === "review" && !isBackground) || Boolean(earlier?.hasThread);
    const settledBy = earlier?.settledBy === "dismissal" ? earlier.settledBy : undefined;
    return {
      key,
      job,
      category,
      finding: verdict ? { ...finding, verdict } : finding,
      place,
      trace,
      hasThread,
      settledBy,
      run,
    };
  }
}

function placeIn({ fileOf }: Delivery, location: Location | undefined): LedgerPlace | undefined {
  const file = location && fileOf(location.path);
  return location && file ? { file, location, isGone: false } : undefined;
}

function spotOf({ finding, place: { file, location } }: Pick<LedgerEntry, "finding" | "place">): string {
  return JSON.stringify([finding.rule, file, location.cell, location.line, location.column, location.quote]);
}

function outdatedBy({ job, report, run, fileOf, extent }: Delivery): (entry: LedgerEntry) => boolean {
  const filesOf = (paths: string[]) => new Set(extent === "wholeFiles" ? paths.map(fileOf) : []);
  const [analysed, readByModel] = [filesOf(report.coverage.analyzed), filesOf(report.coverage.readByModel)];
  const hasImported = findingsOf(report).some(({ origin }) => origin === "imported");
  const lookedAt = { analysis: analysed, model: readByModel, imported: hasImported ? analysed : new Set() };
  // The files of a scored folder come as one report each, all from one run.
  const isWithdrawn = (entry: LedgerEntry) => entry.run === run && job !== "score";
  return (entry) => isWithdrawn(entry) || (entry.job === job && lookedAt[entry.finding.origin].has(entry.place.file));
}
