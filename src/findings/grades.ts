import { GRADES, SEVERITIES } from "./levels";
import type { Finding, Grade, Severity } from "./report";

type Graded = Pick<Finding, "severity" | "confidence">;

const GRADE_OF_WORST: Record<Severity, Grade> = { critical: "F", high: "D", medium: "C", low: "B", info: "A" };
const FINDINGS_FOR_A_STEP_DOWN = 3;

/** Low-confidence findings count toward neither grades nor exit codes. */
export function counts({ confidence }: Pick<Finding, "confidence">): boolean {
  return confidence !== "low";
}

/** The worst finding sets the grade, and three of that severity lower it a step. Only a certain disaster is an F. */
export function gradeOf(findings: readonly Graded[]): Grade {
  const counted = findings.filter(counts);
  const isDisaster = counted.some(({ severity, confidence }) => severity === "critical" && confidence === "high");
  return GRADES[Math.min(steps(counted), GRADES.indexOf(isDisaster ? "F" : "D"))] ?? "F";
}

/** The worst grade. An A speaks for everything, so there is none while anything is ungraded or unread. */
export function overallGradeOf(grades: readonly (Grade | null)[], isComplete: boolean): Grade | null {
  const worst = GRADES.findLast((grade) => grades.includes(grade)) ?? null;
  return worst === "A" && (grades.includes(null) || !isComplete) ? null : worst;
}

export function isAtLeast(severity: Severity, threshold: Severity): boolean {
  return SEVERITIES.indexOf(severity) <= SEVERITIES.indexOf(threshold);
}

function steps(findings: readonly Graded[]): number {
  const worst = SEVERITIES.find((severity) => findings.some((finding) => finding.severity === severity)) ?? "info";
  const isRepeated = findings.filter(({ severity }) => severity === worst).length >= FINDINGS_FOR_A_STEP_DOWN;
  return GRADES.indexOf(GRADE_OF_WORST[worst]) + Number(isRepeated && worst !== "info");
}
