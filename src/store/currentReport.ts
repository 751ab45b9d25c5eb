// A report as its card shows it now, for an export.
import { count } from "../core/text";
import { counts } from "../findings/grades";
import { findingsOf } from "../findings/order";
import type { Finding, Report } from "../findings/report";
import type { Envelope } from "../skills/envelope";
import type { Standings } from "./standings";

/** Only what is open, where it stands now. The grades stay, as no run has given others. */
export function currentEnvelope(envelope: Envelope, standings: Standings): Envelope {
  if (!("data" in envelope)) return envelope;
  const { data } = envelope;
  if ("categories" in data) return { ...envelope, data: currentReport(data, standings) };
  if (data.kind !== "scores") return envelope;
  const reports = data.reports.map((each) => ({ ...each, report: currentReport(each.report, standings) }));
  return { ...envelope, data: { ...data, reports } };
}

export function noLongerOpen(amount: number): string {
  return `${amount} of these ${amount === 1 ? "is" : "are"} no longer open. The grades are as they were.`;
}

function currentReport<Kind extends Report>(report: Kind, standings: Standings): Kind {
  const categories = Object.entries(report.categories).map(([name, category]) => {
    const findings = category.findings.flatMap((finding) => currentFinding(finding, standings) ?? []);
    const closed = category.findings.length - findings.length;
    const summary = closed > 0 ? `${category.summary} ${closed} no longer open.` : category.summary;
    return [name, { ...category, summary, findings }] as const;
  });
  const current = { ...report, categories: Object.fromEntries(categories) };
  const open = findingsOf(current);
  const closed = findingsOf(report).length - open.length;
  if (closed === 0) return current;
  const note = `Left out ${count(closed, "finding")} that ${closed === 1 ? "is" : "are"} no longer open.`;
  return {
    ...current,
    summary: `${report.summary} ${noLongerOpen(closed)}`,
    topPriority: open.find(counts)?.id,
    coverage: { ...report.coverage, notes: [...report.coverage.notes, note] },
  };
}

function currentFinding(finding: Finding, standings: Standings): Finding | undefined {
  const standing = standings.get(finding);
  if (!standing) return finding;
  if (standing.state !== "open" || !standing.entry) return undefined;
  const { place, trace } = standing.entry;
  return {
    ...finding,
    ...(finding.location && { location: place.location }),
    ...(finding.trace && { trace: trace.flatMap(({ location, isGone }) => (isGone ? [] : location)) }),
  };
}
