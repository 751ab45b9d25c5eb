import { posix } from "node:path";
import { isMissed } from "../../core/skipped";
import { oneLine } from "../../core/text";
import { counts } from "../grades";
import { coverageLines } from "../labels";
import type { Severity } from "../report";
import { toJson } from "./json";
import { incompleteWarning, placeInFile, type ExportedRun } from "./run";
import { findingSentences, plain } from "./text";

const GITLAB_SEVERITIES: Record<Severity, string> = {
  critical: "blocker",
  high: "critical",
  medium: "major",
  low: "minor",
  info: "info",
};

/** GitLab's Code Quality report. */
export function toGitLab(run: ExportedRun, pathPrefix: string): string {
  const issues = run.findings.map((finding) => {
    const { path, line, endLine } = placeInFile(finding.location, finding.subject);
    return {
      description: findingSentences(finding),
      check_name: finding.rule,
      // GitLab merges the reports of all jobs, and keeps one issue for each fingerprint.
      fingerprint: posix.join(pathPrefix, finding.id),
      severity: counts(finding) ? GITLAB_SEVERITIES[finding.severity] : "info",
      location: { path: posix.join(pathPrefix, path), lines: { begin: line, end: endLine } },
    };
  });
  return toJson([...incompleteIssues(run, pathPrefix), ...issues]);
}

/** The format has no place for coverage, and an empty list reads as a clean result. */
function incompleteIssues(run: ExportedRun, pathPrefix: string): object[] {
  const hasUnruledCode = run.grade === null && run.coverage.gaps.length > 0;
  const warning = incompleteWarning(run) ?? (hasUnruledCode ? run.summary : undefined);
  if (!warning) return [];
  const { status, skipped, gaps } = run.coverage;
  const issue = {
    description: plain(oneLine([`Assay: ${warning}`, ...coverageLines(run.coverage)].join(" "))),
    check_name: "assay/incomplete",
    fingerprint: `assay/incomplete:${run.kind ?? ""}:${status}`,
    severity: status === "failed" ? "major" : "info",
    location: {
      path: posix.join(pathPrefix, (skipped.find(isMissed) ?? gaps[0])?.path ?? "."),
      lines: { begin: 1, end: 1 },
    },
  };
  return [issue];
}
