// From what a call gave to the parts that it holds for each file.
import { groupBy } from "../core/groupBy";
import type { UserOptions } from "../core/userOptions";
import type { Report } from "../findings/report";
import { type Envelope, reportsOf } from "../skills/envelope";
import type { ToolCall } from "../skills/jobs";
import type { Acceptances } from "./acceptances";
import type { TrackedFile } from "./files";
import type { Inputs } from "./recording";
import { analysisOf, findingsByPath, type Held, type Part, type ReadText, type Run, type Source } from "./results";

/** A call, as far as the store cares. */
export interface Call extends ToolCall {
  isBackground?: boolean;
  userOptions?: UserOptions;
  /** From a path in its reports. Nothing for inline text that stands in no editor. */
  uriOf(path: string): string | undefined;
}

/** What one run has reported, so far or in the end. */
export interface Delivery {
  run: Run;
  /** Absent while the run goes on. */
  envelope?: Envelope;
  reports: Report[];
  inputs: Inputs;
  /** The baseline when the run began. */
  acceptances: Acceptances;
  uriOf: Call["uriOf"];
}

/** What a delivery says about one file. */
export interface Mention {
  held: Held[];
  isAnalysed: boolean;
  isReadByModel: boolean;
  hasGaps?: boolean;
  /** Of a score. */
  report?: Report;
}

const BLINDING = new Set(["syntax", "cutShort"]);

export const NO_MENTION: Mention = { held: [], isAnalysed: false, isReadByModel: false };

export function runOf(
  call: Call,
  { subject, revision }: Inputs,
  start: Pick<Run, "job" | "number" | "lastChange">,
): Run {
  const { isBackground = false, userOptions: { withoutSecurity } = {} } = call;
  // An agent's arguments are not validated yet.
  const args = { ...call.args };
  const changes = typeof args.changes === "string" ? args.changes : undefined;
  const lines = (args.startLine ?? args.endLine) ? `${Number(args.startLine ?? 1)} ${Number(args.endLine)}` : undefined;
  const kind = changes ? "changes" : lines ? "lines" : subject?.isFolder ? "folder" : "file";
  const isOfEveryFolder = changes && (!subject || subject.path === ".");
  const uri = isOfEveryFolder ? undefined : call.uriOf(subject?.path ?? "");
  return { ...start, kind, uri, changes, lines, revision, isBackground, withoutSecurity };
}

/** By path. */
export function mentionsIn({ reports, run }: Delivery): Map<string, Mention> {
  const mentions = new Map<string, Mention>();
  for (const report of reports) {
    const [analysed, read] = [new Set(report.coverage.analyzed), new Set(report.coverage.readByModel)];
    const withGaps = new Set(report.coverage.gaps.flatMap(({ kind, path }) => (BLINDING.has(kind) ? path : [])));
    const held = findingsByPath(report);
    for (const path of new Set([...analysed, ...read, ...held.keys()])) {
      mentions.set(path, {
        held: held.get(path) ?? [],
        isAnalysed: analysed.has(path),
        isReadByModel: read.has(path),
        hasGaps: withGaps.has(path) || undefined,
        report: run.job === "score" ? report : undefined,
      });
    }
  }
  return mentions;
}

/** The paths of a file's findings and of all their steps. */
export function pathsOf({ held }: Mention): string[] {
  const steps = held.flatMap(({ finding: { location, trace = [] } }) => (location ? [location, ...trace] : trace));
  return [...new Set(steps.map(({ path }) => path))];
}

/** One part for each source that the run has consulted, also where it found nothing. */
export function partsFor(
  file: TrackedFile,
  path: string | undefined,
  mention: Mention,
  { texts, ...delivery }: Delivery & { texts: ReadonlyMap<string, ReadText> },
): Part[] {
  const { run, inputs, acceptances } = delivery;
  const isOfWholeFiles = run.kind === "file" || run.kind === "folder";
  const read = texts.get(path ?? "");
  const digest = read?.digest ?? (run.revision === undefined ? file.digest : undefined) ?? "";
  const byOrigin = groupBy(mention.held, ({ finding }) => finding.origin);
  const ofAnalysis: Held[] = byOrigin.get("analysis") ?? [];
  const part = (source: Source, hasLooked: boolean, findings: Held[], more?: Partial<Part>): Part => {
    const paths = pathsOf({ ...mention, held: findings });
    const own = paths.flatMap((each): Part["texts"] => (texts.has(each) ? [[each, texts.get(each) as ReadText]] : []));
    return { run, source, isWhole: isOfWholeFiles && hasLooked, digest, findings, texts: own, ...more };
  };
  const envelope = isOfWholeFiles && mention.report && envelopeOfScore(mention.report, delivery.envelope);
  const report = envelope && path && read ? { run, envelope, texts: [[path, read]] as Part["texts"] } : undefined;

  const analyses: Source[] = run.job === "review" && !run.withoutSecurity ? ["review", "reviewSecurity"] : [run.job];
  const parts = analyses.map((source) => {
    const found = ofAnalysis.filter(({ category }) => analysisOf(run.job, category) === source);
    return part(source, mention.isAnalysed, found, {
      hasGaps: mention.hasGaps,
      report: mention.isReadByModel ? undefined : report,
    });
  });
  if (run.isBackground) return parts;

  const applied = acceptances.namesFor(file);
  const isReview = run.job === "review";
  const remarks = ofAnalysis.filter(({ finding }) => isReview || finding.verdict);
  const imports = inputs.tools.map((tool) => {
    const found = byOrigin.get("imported")?.filter(({ finding }) => finding.rule.startsWith(tool)) ?? [];
    return part("import", mention.isAnalysed, found, { tool, applied });
  });
  const ofModel = { applied, report: mention.isReadByModel ? report : undefined };
  return [
    ...parts,
    ...imports,
    part("model", mention.isReadByModel, byOrigin.get("model") ?? [], ofModel),
    ...(isReview || remarks.length > 0 ? [part("remarks", mention.isAnalysed, remarks)] : []),
  ];
}

export function reportsIn(outcome: { envelope: Envelope } | { report: Report }): Report[] {
  return "report" in outcome ? [outcome.report] : reportsOf(outcome.envelope);
}

/** One of a folder's scores, as it would be for its file alone. */
function envelopeOfScore(report: Report, envelope: Envelope | undefined): Envelope | undefined {
  if (!envelope || !("data" in envelope)) return undefined;
  const { data } = envelope;
  const mode = data.kind === "scores" ? data.reports.find((each) => each.report === report)?.mode : undefined;
  return mode ? { ...envelope, data: { kind: "score", version: 1, mode, ...report } } : envelope;
}
