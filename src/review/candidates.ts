import type { Location, Span } from "../core/document";
import { isAtLeast } from "../findings/grades";
import { locateQuote } from "../findings/locateQuote";
import type { FindingDraft } from "../findings/report";
import { holdsMask } from "../investigate/fixes";
import { linesOf, type Part, textOf, wholePart } from "../investigate/parts";
import { NOT_IN_THE_FILE } from "../investigate/readEach";
import { type Hunk, touches } from "../workspace/git/hunks";
import type { ReviewClaim } from "./prompt";
import { hunksOf, type Unit } from "./reviewedFile";

/** A claim that has passed every filter in code, and awaits its second check. */
export interface PlacedClaim {
  claim: ReviewClaim;
  /** Absent only for a claim about an image. */
  place?: Part;
}

/** It continues "Dropped 2 claims by the model that …". */
export type ReasonToDrop = string;

const ABOUT_UNTOUCHED_CODE = "concerned code that the change did not touch";
const ABOUT_A_MASK = /asterisk|\*{3}|\bmask|redact|placeholder/i;
const ABOUT_SYNTAX =
  /\bsyntax error|invalid syntax|(?:missing|unclosed|unmatched) (?:an? |the )?(?:closing \w+|semicolon|brace|bracket)/i;
const ABOUT_EMBEDDED_LANGUAGE = /sql|query|json|yaml|xml|reg(?:ex|ular)|shell|eval|input/i;
const MIN_NAME_LENGTH = 3;

/** `callers` are the other places that the model was shown, and where a change may have broken something. */
export function toCandidate(claim: ReviewClaim, unit: Unit, callers: readonly Part[]): PlacedClaim | ReasonToDrop {
  if (unit.images && (!claim.quote || !textOf(unit))) return { claim };
  const place = placeOf(claim, unit, callers);
  if (typeof place === "string") return place;
  if (isNit(claim)) return "came to no more than a nit";

  const words = `${claim.title ?? ""} ${claim.explanation}`;
  const { original, masked, symbols } = unit.file;
  const quote = textOf(place);
  const hidesSecret =
    holdsMask(quote) && (place.document !== masked || quote !== textOf({ ...place, document: original }));
  if (hidesSecret && (claim.category !== "security" || ABOUT_A_MASK.test(words)))
    return "took a hidden secret for a fault";
  const isSaidNotToParse = ABOUT_SYNTAX.test(words) && !ABOUT_EMBEDDED_LANGUAGE.test(words);
  if (isSaidNotToParse && symbols && !symbols.hasSyntaxErrors) return "saw a syntax error in code that parses";
  return { claim, place };
}

/** Whether code has already said the same about that line. */
export function repeatsAnalysis(category: string, at: Location, found: readonly FindingDraft[]): boolean {
  const isNear = ({ path, cell, line }: Location) =>
    path === at.path && cell === at.cell && at.line <= line && line <= at.endLine;
  return found.some(
    (draft) => draft.category === category && draft.confidence !== "low" && draft.location && isNear(draft.location),
  );
}

function isNit({ category, severity = "low" }: ReviewClaim): boolean {
  return !isAtLeast(severity, category === "readability" ? "medium" : "low");
}

function placeOf({ quote, line }: ReviewClaim, unit: Unit, callers: readonly Part[]): Part | ReasonToDrop {
  const { document, file } = unit;
  const claimedLine = line ? linesOf(unit).first + line - 1 : undefined;
  const findIn = (part: Part): Part | undefined => {
    const span = locateQuote(part.document, part, quote, part.document === document ? claimedLine : undefined);
    return span && { document: part.document, ...span };
  };
  const inUnit = findIn(unit);
  if (!file.change) return inUnit ?? NOT_IN_THE_FILE;

  const { maskedBefore } = file.change;
  const hunks = hunksOf(unit);
  const isAboutChange = (part: Part) =>
    hunks.some(
      (hunk) => touches(hunk, linesOf(part)) || losesGuard(part, hunk, textOf(wholePart(maskedBefore, hunk.before))),
    );
  if (inUnit && isAboutChange(inUnit)) return inUnit;
  const elsewhere = [...hunks.map(({ after }) => wholePart(document, after)), ...(inUnit ? [] : callers)];
  const found = elsewhere.map(findIn).find(Boolean);
  if (found || inUnit) return found ?? ABOUT_UNTOUCHED_CODE;

  const removal = hunks.find(({ before }) => findIn(wholePart(maskedBefore, before)));
  if (!removal) return NOT_IN_THE_FILE;
  return isMostlyRemoval(removal) ? { document, ...lineBeside(removal, unit) } : "quoted code that the change replaced";
}

function isMostlyRemoval({ before, after }: Hunk): boolean {
  return before.last - before.first > after.last - after.first;
}

/** Code further down can break when lines that checked or set one of its names are taken out. */
function losesGuard(part: Part, { after }: Hunk, removed: string): boolean {
  if (after.last >= after.first || linesOf(part).first < after.first) return false;
  const namesIn = (text: string) => text.match(/[\p{L}_$][\p{L}\p{N}_$]*/gu) ?? [];
  const isKeyword = (name: string) => /^(?:return|const|let|var|new|this|self|await|for|else|not|and)$/.test(name);
  const names = new Set(namesIn(removed).filter((name) => name.length >= MIN_NAME_LENGTH && !isKeyword(name)));
  return namesIn(textOf(part)).some((name) => names.has(name));
}

/** Removed code has no place of its own, so a finding about it stands on the nearest line that is left. */
function lineBeside({ after }: Hunk, unit: Unit): Span {
  const { document } = unit;
  const { first, last } = linesOf(unit);
  const lines = Array.from({ length: last - first + 1 }, (_, index) => first + index);
  const filled = lines.filter((line) => document.lineText(line).trim());
  const line = filled.find((other) => other >= after.first) ?? filled.at(-1) ?? first;
  return { start: document.lineStart(line) + document.lineText(line).search(/\S|$/), end: document.lineEnd(line) };
}
