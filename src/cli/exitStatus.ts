import { isMissedByAnalysis, SKIP_REASONS } from "../core/skipped";
import { count, listAtMost } from "../core/text";
import { plain } from "../findings/export/text";
import { counts, isAtLeast } from "../findings/grades";
import { findingsOf } from "../findings/order";
import type { Coverage, Severity } from "../findings/report";
import { type Envelope, isCancelled, reportsOf } from "../skills/envelope";
import { kindOfPath } from "../workspace/fileKinds";

export const EXIT = { ran: 0, finding: 1, error: 2, interrupted: 130 } as const;

export interface Gate {
  failOn?: Severity;
  changes?: string;
  requireComplete?: boolean;
}

export interface Verdict {
  status: number;
  /** Why a run that gave a result fails. */
  reason?: string;
}

const LISTED = 5;

/** A gate must not pass, or fail for the wrong reason, on what was not read. */
export function verdictOf(envelope: Envelope, { failOn, changes, requireComplete }: Gate): Verdict {
  if (!envelope.ok) return { status: isCancelled(envelope) ? EXIT.interrupted : EXIT.error };
  const reports = reportsOf(envelope);
  const coverages = reports.map(({ coverage }) => coverage);
  const failed = (status: number, why: string) => ({ status, reason: plain(`Failed: ${why}`) });

  const hasBrokenDown = envelope.type === "summary" || coverages.some(({ status }) => status === "failed");
  if (hasBrokenDown && (failOn || requireComplete)) {
    return failed(
      EXIT.error,
      `the run did not finish, so ${failOn ? "--fail-on" : "--require-complete"} cannot pass it.`,
    );
  }
  const blindSpots = requireComplete
    ? coverages.flatMap(({ gaps }) => gaps).filter(({ kind }) => kind === "cutShort" || kind === "syntax")
    : [];
  if (requireComplete && (envelope.truncated || blindSpots.length > 0)) {
    const paths = listAtMost(LISTED, [...new Set(blindSpots.map(({ path }) => path))]);
    const why = envelope.truncated ? "not everything was read" : `analysis has gaps in ${paths}`;
    return failed(EXIT.error, `${why}, so --require-complete cannot pass it.`);
  }
  if (!failOn) return { status: EXIT.ran };

  const unseen = changes === undefined ? [] : coverages.flatMap(unseenInChange);
  if (unseen.length > 0) {
    const remedy = "Simplify that code, or list it in the base's .assayignore if it does not matter.";
    return failed(EXIT.error, `the change could not be analysed in full: ${listAtMost(LISTED, unseen)}. ${remedy}`);
  }
  const { length } = reports
    .flatMap(findingsOf)
    .filter((finding) => counts(finding) && isAtLeast(finding.severity, failOn));
  return length > 0 ? failed(EXIT.finding, `${count(length, "finding")} at or above ${failOn}.`) : { status: EXIT.ran };
}

/** A report on changes lists only what bears on them. Data that was too large to open holds no flow. */
function unseenInChange({ skipped, gaps }: Coverage): string[] {
  const missed = skipped.filter((file) => isMissedByAnalysis(file) && kindOfPath(file.path) !== "config");
  return [
    ...missed.map(({ path, reason }) => `${path} (${SKIP_REASONS[reason]})`),
    ...new Set(
      gaps.filter(({ kind }) => kind === "cutShort").map(({ path }) => `${path} (input was not followed to its end)`),
    ),
  ];
}
