import { Document } from "../core/document";
import { parsesAsWell } from "../host/inspect";
import { counts } from "../findings/grades";
import type { Finding } from "../findings/report";
import { suppressionsIn } from "../findings/suppressions";
import { holdsMask, isPlaceholder } from "../investigate/fixes";
import { type TextChange, inOrder, withChanges } from "./candidate";
import { cellSpans } from "./notebookText";

export interface FixCheck {
  finding: Finding;
  document: Document;
  /** What analysis finds when the file has this text. */
  analyse(document: Document): Promise<Finding[]>;
  signal: AbortSignal;
}

/** Why the changes must not be offered, in words that follow "the fix"; or else what is known to hold of them. */
export async function checkFix(
  changes: readonly TextChange[],
  { finding, document, analyse, signal }: FixCheck,
): Promise<{ fault: string } | { checked: string }> {
  const mended = withChangesMade(document, changes);
  const fault = faultInText(changes, document, mended, finding);
  if (fault) return { fault };
  const parses = await parsesAsWell(document, mended.text, signal);
  if (parses === false) return { fault: "does not parse" };

  const [before, after] = [await analyse(document), await analyse(mended)];
  const brought = broughtBy(before, after);
  if (brought) return { fault: `brings a new finding (${brought.title})` };
  const isSeenByAnalysis = isAmong(before, finding);
  if (isSeenByAnalysis && amount(after, finding.rule) >= amount(before, finding.rule)) {
    return { fault: "leaves the finding as it was" };
  }
  const syntax = parses ? "It parses, and" : "Its syntax could not be checked, but";
  const scan = isSeenByAnalysis
    ? "analysis no longer finds the flaw."
    : "analysis finds nothing new. Nothing has checked that it repairs the finding.";
  return { checked: `${syntax} ${scan}` };
}

/** Whether changes that have each passed by themselves also do as one edit, and still repair these findings. */
export async function checkTogether(
  changes: readonly TextChange[],
  repaired: readonly Finding[],
  { document, analyse, signal }: Omit<FixCheck, "finding">,
): Promise<boolean> {
  if (overlap(changes)) return false;
  const mended = withChangesMade(document, changes);
  if ((await parsesAsWell(document, mended.text, signal)) === false) return false;
  const [before, after] = [await analyse(document), await analyse(mended)];
  const seen = repaired.filter((finding) => isAmong(before, finding));
  const isRepaired = ({ rule }: Finding) => amount(after, rule) <= amount(before, rule) - amount(seen, rule);
  return !broughtBy(before, after) && seen.every(isRepaired);
}

function amount(findings: readonly Finding[], rule: string): number {
  return findings.filter((other) => other.rule === rule).length;
}

function broughtBy(before: readonly Finding[], after: readonly Finding[]): Finding | undefined {
  return after.find((other) => counts(other) && amount(after, other.rule) > amount(before, other.rule));
}

function isAmong(findings: readonly Finding[], finding: Finding): boolean {
  return findings.some(({ rule, location }) => rule === finding.rule && location?.line === finding.location?.line);
}

function overlap(changes: readonly TextChange[]): boolean {
  const ordered = inOrder(changes);
  return ordered.some(({ start }, index) => start < (ordered[index - 1]?.end ?? 0));
}

function faultInText(changes: readonly TextChange[], document: Document, mended: Document, { location }: Finding) {
  const withoutLayout = (text: string) =>
    text
      .replace(/;$/gm, "")
      .replace(/(?<=\S)[ \t]+|^\s*\n/gm, "")
      .replaceAll('"', "'");
  const brings = (isBad: (text: string) => boolean) =>
    changes.some(({ start, end, text }) => isBad(text) && !isBad(document.text.slice(start, end)));
  const cell = cellSpans(document).find((span) => span.cell === location?.cell);

  if (overlap(changes)) return "has edits that overlap";
  if (cell && changes.some(({ start, end }) => start < cell.start || end > cell.end))
    return "reaches into another cell";
  if (withoutLayout(mended.text) === withoutLayout(document.text)) return "changes nothing";
  if (brings(isPlaceholder)) return "has a placeholder where code should be";
  if (brings(holdsMask)) return "holds the mask of a secret";
  return suppressionsIn(mended).length > suppressionsIn(document).length ? "only silences the finding" : undefined;
}

/** The regions that follow a change move with its lines. */
function withChangesMade(document: Document, changes: readonly TextChange[]): Document {
  const lines = (text: string) => text.split("\n").length;
  const regions = document.options.regions?.map((region) => {
    const above = changes.filter(({ start }) => start < document.lineStart(region.textLine));
    const added = above.reduce(
      (sum, { start, end, text }) => sum + lines(text) - lines(document.text.slice(start, end)),
      0,
    );
    return { ...region, textLine: region.textLine + added };
  });
  return new Document(document.path, withChanges(document.text, changes), { ...document.options, regions });
}
