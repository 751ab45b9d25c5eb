import { shorten } from "../core/text";
import { CATEGORIES, type FindingDraft } from "../findings/report";
import type { Analysis } from "../investigate/service";
import { CHECKS, SET_CHECKS } from "./checks/catalog";
import type { ScoreCheck, Fault, SetCheck } from "./checks/check";
import type { ScoredFile } from "./file/scoredFile";
import { overlaps } from "./file/spans";

const MAX_FINDINGS_PER_CHECK = 20;
const MAX_EXPLANATION_LENGTH = 500;

/** What the checks by code find in one file. */
export function analyze(file: ScoredFile): Analysis {
  const notes: string[] = [];
  const drafts = CHECKS.filter((check) => appliesTo(check, file)).flatMap((check) => {
    const faults = check.find(file);
    if (faults.length > MAX_FINDINGS_PER_CHECK) {
      notes.push(`${check.id} found ${faults.length} faults, of which ${MAX_FINDINGS_PER_CHECK} are shown.`);
    }
    // Faults of the check's own severity first, so that a flood of slight ones hides none of them.
    const weight = ({ severity = check.severity }: Fault) => Number(severity === "low" || severity === "info");
    const shown = faults.toSorted((a, b) => weight(a) - weight(b)).slice(0, MAX_FINDINGS_PER_CHECK);
    return shown.flatMap((fault) => toDraft(check, fault, file));
  });
  if (!file.isEnglish)
    notes.push("The text is not in English, so the checks that depend on English words did not run.");
  if (!file.isOnDisk && file.links.length > 0)
    notes.push("Inline text has no folder, so links to files were not checked.");
  return { drafts, analyzed: [file.document.path], categories: CATEGORIES[file.mode], skipped: [], gaps: [], notes };
}

/** Adds what shows only in the set to the analyses of the files concerned. */
export function addSetFindings(analyses: ReadonlyMap<ScoredFile, Analysis>): void {
  const files = [...analyses.keys()];
  for (const check of SET_CHECKS) {
    for (const [file, fault] of check.findInSet(files.filter((file) => appliesTo(check, file)))) {
      analyses.get(file)?.drafts.push(...toDraft(check, fault, file));
    }
  }
}

function appliesTo({ categories, needsEnglish }: ScoreCheck | SetCheck, file: ScoredFile): boolean {
  return file.mode in categories && (file.isEnglish || !needsEnglish);
}

function toDraft(check: ScoreCheck | SetCheck, fault: Fault, file: ScoredFile): FindingDraft[] {
  const { span, explanation, title = check.title, advice = check.advice, severity = check.severity } = fault;
  const category = check.categories[file.mode];
  if (!category) return [];
  const mayReplace = span && fault.replacement !== undefined && !file.secrets.some((secret) => overlaps(secret, span));
  return [
    {
      category,
      rule: check.id,
      title,
      explanation: withoutSecrets(explanation, file),
      severity,
      // A check that reads words calls a fault critical only when the text says it outright.
      confidence: check.needsEnglish && severity !== "critical" ? "medium" : "high",
      origin: "analysis",
      location: span && file.masked.locate(span.start, span.end),
      fix: { description: withoutSecrets(advice, file), ...(mayReplace ? { replacement: fault.replacement } : {}) },
    },
  ];
}

/** A message may repeat a name or a link from the file. */
function withoutSecrets(message: string, { secrets, document }: ScoredFile): string {
  const masked = secrets.reduce((result, { start, end }) => {
    const secret = document.text.slice(start, end);
    return result.replaceAll(secret, "*".repeat(secret.length));
  }, message);
  return shorten(masked, MAX_EXPLANATION_LENGTH);
}
