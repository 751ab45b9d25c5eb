// Which of a file's parts still speak, once others have come.
import { isAnalysis, keyOf, type Part } from "./results";

/** Analysis is kept for this many texts of a file, so that an undo or a revert needs no run. */
const TEXTS_KEPT = 3;

/** A part of a run that began later is never replaced by one of a run that began before. */
export function withPart(parts: readonly Part[], added: Part): Part[] {
  if (parts.some((other) => other.run.number > added.run.number && replaces(other, added))) return [...parts];
  const kept = parts.filter((other) => other.run.number > added.run.number || !replaces(added, other));
  const all = [...kept, ...(isTelling(added) ? [added] : [])].sort((a, b) => b.run.number - a.run.number);
  const isAlike = (part: Part) => isWholeAnalysis(part) && part.source === added.source;
  const digests = [...new Set(all.filter(isAlike).map(({ digest }) => digest))].slice(0, TEXTS_KEPT);
  return all.filter((part) => !isAlike(part) || digests.includes(part.digest));
}

/** Of the analyses of whole files, those of the present text, or else those of the text that was read last. */
export function partsInForce(parts: readonly Part[], digest: string | undefined): Part[] {
  const digestInForce = ({ source }: Part) => {
    const alike = parts.filter((other) => isWholeAnalysis(other) && other.source === source);
    return (alike.find((other) => other.digest === digest) ?? alike[0])?.digest;
  };
  return parts.filter((part) => !isWholeAnalysis(part) || part.digest === digestInForce(part));
}

export function isWholeAnalysis(part: Part): boolean {
  return part.isWhole && isAnalysis(part);
}

/** That analysis found nothing matters for a whole file, and for a text in git. Any other empty part only replaces. */
function isTelling(part: Part): boolean {
  const isOfRecord = isAnalysis(part) && part.run.revision !== undefined && part.digest !== "";
  return part.findings.length > 0 || part.report !== undefined || isWholeAnalysis(part) || isOfRecord;
}

function replaces(newer: Part, older: Part): boolean {
  if (newer.source !== older.source || newer.tool !== older.tool || newer.run.job !== older.run.job) return false;
  const isSameQuestion = keyOf(newer.run) === keyOf(older.run);
  // What a model said of a whole file stands until a model has read that file again.
  if (newer.source === "model" && older.isWhole) return newer.isWhole || newer.run.number === older.run.number;
  if (!isAnalysis(newer)) return isSameQuestion || newer.isWhole;
  if (!newer.isWhole) return isSameQuestion && !older.isWhole;
  const hasSeenAChange = newer.run.lastChange > older.run.number;
  // Some findings show only beside the base of a change, or beside the other files of a folder.
  if (older.run.kind === "changes")
    return hasSeenAChange && !newer.run.isBackground && older.run.revision === undefined;
  if (!older.isWhole) return true;
  const isAsWide = newer.run.kind === "folder" || older.run.kind !== "folder";
  return newer.digest === older.digest && (isAsWide || hasSeenAChange);
}
