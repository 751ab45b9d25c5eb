import type { z } from "zod";
import type { Location } from "../core/document";
import { estimateTokens } from "../core/tokens";
import { locateQuote } from "../findings/locateQuote";
import type { FindingDraft } from "../findings/report";
import { askForItems } from "../model/askForItems";
import { isLargeModel } from "../model/contextSize";
import type { Model } from "../model/model";
import type { Claim } from "./claims";
import { type Part, splitToFit, textOf } from "./parts";
import { NOT_IN_THE_FILE, readEach, type ReadingWork, type ReadPart } from "./readEach";
import type { Reading } from "./reading";

export interface ReadingTask<C extends Claim> {
  system: string;
  claimSchema: z.ZodType<C>;
  prompt: (part: Part) => string;
  /** The most that the prompt may add which depends on the part's text. */
  extraTokens?: (part: Part) => number;
  /** Nothing, to drop the claim. */
  toDraft: (claim: C, location: Location | undefined, model: Model) => FindingDraft | undefined;
}

// An untrusted model tends to fill whatever room it gets, and its findings count toward nothing.
const FINDINGS_PER_PART = { trusted: 8, untrusted: 2 };
const REPLY_TOKENS = 2000;
// Ollama finishes reading a prompt even after an abort, so long prompts make Stop slow to free the model.
const PART_TOKENS = { small: 2500, large: 5000, least: 200 };

/** Has the model read the parts in order, each cut to fit. It throws only when cancelled. */
export async function readParts<C extends Claim>(
  model: Model,
  parts: readonly Part[],
  task: ReadingTask<C>,
  work: ReadingWork,
): Promise<Reading> {
  const readPart: ReadPart = (part, tally) => {
    const onItem = (claim: C) => {
      const span = locateQuote(part.document, part, claim.quote, claim.line);
      const needsNoPlace = part.images && (!claim.quote || !textOf(part));
      if (!span && !needsNoPlace) return tally.countDropped(NOT_IN_THE_FILE);
      const draft = task.toDraft(claim, span && part.document.locate(span.start, span.end), model);
      if (draft) tally.add(draft);
    };
    const question = {
      system: task.system,
      prompt: task.prompt(part),
      images: part.images,
      key: "findings",
      itemSchema: task.claimSchema,
      maxItems: maxFindingsFor(model),
      maxTokens: replyTokensFor(model),
      onItem,
    };
    return askForItems(model, question, work.signal);
  };
  const fixedTokens = (part: Part) =>
    estimateTokens(task.system + task.prompt({ ...part, end: part.start })) + (task.extraTokens?.(part) ?? 0);
  const pieces = parts.flatMap((part) => splitToFit(part, roomForPart(model, fixedTokens(part))));
  return readEach(model, pieces, readPart, work);
}

export function maxFindingsFor(model: Model): number {
  return model.distrustReason ? FINDINGS_PER_PART.untrusted : FINDINGS_PER_PART.trusted;
}

export function replyTokensFor(model: Model): number {
  return Math.min(REPLY_TOKENS, Math.floor(model.context.tokens / 3));
}

/** How many tokens of a file go into one request, beside the reply and the rest of the prompt. */
export function roomForPart(model: Model, fixedTokens: number): number {
  const wanted = isLargeModel(model.installed) ? PART_TOKENS.large : PART_TOKENS.small;
  return Math.max(PART_TOKENS.least, Math.min(wanted, model.context.tokens - fixedTokens - replyTokensFor(model)));
}
