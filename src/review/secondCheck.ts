import { oneLine, shorten } from "../core/text";
import type { FindingDraft } from "../findings/report";
import type { Model } from "../model/model";
import { draftFromClaim } from "../investigate/claims";
import { checkedReplacement } from "../investigate/fixes";
import type { PlacedClaim } from "./candidates";
import type { CheckAnswer } from "./prompt";

const MAX_DERIVED_TITLE_LENGTH = 80;
const NO_INPUT = /^(?:n\/a|unknown|-*)$/i;

export function draftOf({ claim, place }: PlacedClaim, model: Model): FindingDraft {
  const title = claim.title ?? shorten(oneLine(claim.explanation), MAX_DERIVED_TITLE_LENGTH);
  return draftFromClaim(
    { ...claim, title, severity: claim.severity ?? "low" },
    place?.document.locate(place.start, place.end),
    model,
  );
}

/** The finding as its second check leaves it. A bug counts only with an input that shows it. */
export async function afterSecondCheck(
  draft: FindingDraft,
  { place }: PlacedClaim,
  { input, outcome = input, answer, advice, replacement }: CheckAnswer,
  signal: AbortSignal,
): Promise<FindingDraft | undefined> {
  if (answer === "notReal") return undefined;
  const reason = shorten(outcome.trim(), 1000);
  const hasInput = !NO_INPUT.test(input.trim());
  if (answer === "unsure" || (draft.category === "bugs" && !hasInput)) {
    return { ...draft, confidence: "low", verdict: { answer: "unsure", reason } };
  }
  const checked = place && replacement ? await checkedReplacement(place, replacement, signal) : undefined;
  const description = shorten(advice?.trim() ?? "", 500) || (checked && "Replace the quoted code.");
  return {
    ...draft,
    explanation: hasInput ? `${draft.explanation} Fails for: ${shorten(oneLine(input), 300)}` : draft.explanation,
    verdict: { answer, reason },
    fix: description ? { description, replacement: checked } : undefined,
  };
}
