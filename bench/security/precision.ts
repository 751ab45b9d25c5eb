// How many findings on real applications are worth fixing. Someone who has not seen the rules labels a random sample.
import { readFileSync, writeFileSync } from "node:fs";
import { createHash } from "node:crypto";
import { basename, resolve } from "node:path";
import { groupBy } from "../../src/core/groupBy";
import { isEvidence } from "../../src/findings/export/text";
import { counts } from "../../src/findings/grades";
import { findingsOf } from "../../src/findings/order";
import { reportOn } from "../measureScan";
import { percent, printTable } from "../print";

const SAMPLE_SIZE = 100;

interface Label {
  application: string;
  rule: string;
  isWorthFixing: boolean;
}

/** Ordering by a hash draws the same sample from the same findings. */
export function writeSample(checkouts: string[], file: string, kind: string): void {
  const findings = checkouts.flatMap((checkout) => {
    const application = basename(resolve(checkout));
    const counted = findingsOf(reportOn(checkout)).filter(
      (finding) => counts(finding) && isEvidence(finding.trace ?? []) === (kind === "access"),
    );
    console.error(`${application}: ${counted.length} findings count`);
    return counted.map(({ id, rule, title, explanation, location, trace }) => {
      const draw = createHash("sha256").update(`${application} ${id}`).digest("hex");
      const steps = trace?.map(({ path, line, note }) => `${path}:${line}${note ? ` (${note})` : ""}`);
      return {
        draw,
        finding: { application, rule, title, explanation, place: `${location.path}:${location.line}`, steps },
      };
    });
  });
  const sample = findings.sort((a, b) => a.draw.localeCompare(b.draw)).slice(0, SAMPLE_SIZE);
  writeFileSync(
    file,
    JSON.stringify(
      sample.map(({ finding }) => finding),
      null,
      1,
    ),
  );
  console.log(`Wrote ${sample.length} of ${findings.length} findings to ${file}. Give each an "isWorthFixing".`);
}

export function printPrecision(file: string): void {
  const labels: Label[] = JSON.parse(readFileSync(file, "utf8"));
  const row = ([name, group]: [string, Label[]]) => {
    const worthFixing = group.filter(({ isWorthFixing }) => isWorthFixing).length;
    return [name, group.length, worthFixing, percent(worthFixing / group.length)];
  };
  for (const key of ["rule", "application"] as const) {
    const groups = [...groupBy(labels, (label) => label[key])].sort(([, a], [, b]) => b.length - a.length);
    printTable([key, "Findings", "Worth fixing", "Share"], [...groups.map(row), row(["All", labels])]);
  }
}
