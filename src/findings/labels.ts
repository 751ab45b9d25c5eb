import type { Location } from "../core/document";
import { isGap, SKIP_REASONS } from "../core/skipped";
import { count, listAtMost } from "../core/text";
import type { Coverage, Finding } from "./report";

const NAMED_FILES = 3;
const VERDICTS = { real: "real", notReal: "not real", unsure: "unsure" };

/** `authAndSession` reads "Auth and session". */
export function categoryLabel(category: string): string {
  const words = category.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`).replace(/^api\b/, "API");
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export function locationLabel({ path, cell, line }: Location): string {
  return cell === undefined ? `${path}:${line}` : `${path}, cell ${cell}, line ${line}`;
}

export function verdictLabel({ verdict }: Finding): string | undefined {
  return verdict && `The model's opinion: ${VERDICTS[verdict.answer]}. ${verdict.reason}`;
}

/** What was read and what was not, gaps first. */
export function coverageLines({ analyzed, readByModel, skipped, notes }: Coverage): string[] {
  const reasons = new Set(skipped.toSorted((a, b) => Number(isGap(b)) - Number(isGap(a))).map(({ reason }) => reason));
  const leftOut = [...reasons].map((reason) => {
    const paths = skipped.filter((file) => file.reason === reason).map(({ path }) => path);
    return `Left out (${SKIP_REASONS[reason]}): ${listAtMost(NAMED_FILES, paths)}`;
  });
  const read = `Analysed ${count(analyzed.length, "file")}. The model read ${count(readByModel.length, "file")}.`;
  return [read, ...notes, ...leftOut];
}
