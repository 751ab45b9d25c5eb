// What has become of the findings of a report.
import type { Finding } from "../findings/report";
import { reportsOf } from "../skills/envelope";
import type { Entry, Place } from "./entry";
import type { TrackedFile } from "./files";
import type { Facts, FileView, Placed } from "./fileView";
import { mapPaced } from "./paced";
import { isWholeAnalysis } from "./parts";
import {
  analysisOf,
  findingsByPath,
  type Held,
  type KeptReport,
  type Part,
  type ReadText,
  type Source,
} from "./results";

export interface Standing {
  state: Entry["state"] | "changed" | "deleted" | "unlisted";
  /** While its code is there and it is still reported. */
  entry?: Entry;
  place?: Place;
}

/** A finding that never stood in a file has none. */
export type Standings = Map<Finding, Standing>;

const known = new WeakMap<FileView, WeakMap<KeptReport, [Finding, Standing][]>>();

export async function standingsOf(
  report: KeptReport,
  facts: Facts,
  viewOf: (file: TrackedFile) => FileView,
): Promise<Standings> {
  const standings: Standings = new Map();
  const texts = new Map(report.texts);
  const inFile = (findings: Held[], read: ReadText): [Finding, Standing][] => {
    const file = facts.files.withId(read.file);
    if (!file?.text) return findings.map(({ finding }) => [finding, { state: "deleted" }]);
    const [view, origin] = [viewOf(file), { digest: read.digest, run: report.run }];
    const ofView = known.get(view) ?? new WeakMap<KeptReport, [Finding, Standing][]>();
    const found = ofView.get(report) ?? standingsIn(view, view.place(findings, origin), origin, texts, facts);
    known.set(view, ofView.set(report, found));
    return found;
  };
  const byPath = reportsOf(report.envelope).flatMap((each) => [...findingsByPath(each)]);
  await mapPaced(byPath, ([path, findings]) => {
    const read = texts.get(path);
    for (const [finding, standing] of read ? inFile(findings, read) : []) standings.set(finding, standing);
  });
  return standings;
}

function standingsIn(
  view: FileView,
  placed: Placed[],
  { digest, run }: Pick<Part, "digest" | "run">,
  texts: Map<string, ReadText>,
  { files, acceptances }: Facts,
): [Finding, Standing][] {
  const entries = view.entriesFor(placed, digest);
  const claimed = new Set(entries);
  const analyses = view.file.partsInForce.filter(
    (part) => isWholeAnalysis(part) && !part.hasGaps && part.digest === view.file.digest,
  );

  const stateOf = (each: Placed): Standing["state"] => {
    const { finding, category, place } = each;
    const reads = [finding.location, ...(finding.trace ?? [])].flatMap((step) => texts.get(step?.path ?? "") ?? []);
    const onItsWay = reads.flatMap((read) => files.withId(read.file) ?? []);
    if (!place.isGone && view.isIgnored(each)) return "ignored";
    if (!place.isGone && acceptances.names(finding, onItsWay)) return "accepted";
    if (view.isMended(finding, run)) return "fixed";
    const isEdited =
      digest !== view.file.digest || reads.some((read) => files.withId(read.file)?.digest !== read.digest);
    if (!isEdited) return "unlisted";
    // Only analysis of the present text can say "fixed", and only if the flaw has not just turned up elsewhere.
    const looksForIt = analyses.some(({ source }) => isAlike(source, analysisOf(run.job, category)));
    const mayHaveMoved = view.entries.some((entry) => !claimed.has(entry) && entry.finding.rule === finding.rule);
    if (finding.origin === "analysis" && looksForIt && !mayHaveMoved) return "fixed";
    return place.isGone ? "changed" : "unlisted";
  };
  return placed.map((each, position) => {
    const entry = entries[position];
    const standing = entry
      ? { state: entry.state, entry, place: entry.place }
      : { state: stateOf(each), place: each.place };
    return [each.finding, standing];
  });
}

function isAlike(source: Source, wanted: Source): boolean {
  return source === wanted || (source === "scan" && wanted === "reviewSecurity");
}
