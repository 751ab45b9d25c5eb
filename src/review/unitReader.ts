import { AssayError } from "../core/errors";
import { estimateTokens } from "../core/tokens";
import type { Work } from "../core/work";
import type { FindingDraft } from "../findings/report";
import { askForItems } from "../model/askForItems";
import { BadReplyError, ContextOverflowError } from "../model/failures";
import type { Model } from "../model/model";
import { linesOf, textOf } from "../investigate/parts";
import type { PartAnswer, Tally } from "../investigate/readEach";
import { maxFindingsFor, replyTokensFor, roomForPart } from "../investigate/readParts";
import { type PlacedClaim, repeatsAnalysis, toCandidate } from "./candidates";
import { LOOKUP_QUESTION, type ModelLookups, lookupSchema, MAX_LOOKUPS } from "./lookups";
import { presentUnit } from "./presentUnit";
import { BRIEF_WORDING, checkQuestion, FULL_WORDING, type ReviewClaim, type Wording } from "./prompt";
import { type Excerpt, fitExcerpts, presentExcerpt, type RelatedCode } from "./related";
import type { Unit } from "./reviewedFile";
import { afterSecondCheck, draftOf } from "./secondCheck";

export interface UnitReaderOptions {
  isDeep: boolean;
  related: RelatedCode;
  lookups: ModelLookups;
  /** What analysis found. */
  found: readonly FindingDraft[];
}

interface Waiting {
  candidate: PlacedClaim;
  draft: FindingDraft;
  /** What is shown until the second check ends. */
  provisional: FindingDraft;
}

// More context makes every model worse at some point, however much it can hold.
const MAX_PLANNED_CONTEXT = 32_768;
const TOKENS = { check: 600, lookups: 300, thinking: 1000 };
/** The shares of the model's context that go to each kind of extra. */
const SHARES = { signatures: 1 / 32, removedLines: 1 / 12, excerpts: 1 / 8, lookups: 1 / 12 };

/** Has the model read one unit: its claims, the filters in code, and a second check of each claim that is left. */
export class UnitReader {
  /** Findings that stand without a second check, because the model gave no usable answer to it. */
  uncheckedCount = 0;
  private readonly wording: Wording;

  constructor(
    private readonly model: Model,
    private readonly options: UnitReaderOptions,
    private readonly work: Work,
  ) {
    this.wording = model.distrustReason && !options.isDeep ? BRIEF_WORDING : FULL_WORDING;
  }

  /** How many tokens of code a unit may hold. */
  roomBeside(background: string): number {
    const { system, examples = [] } = this.wording;
    const deepExtras = this.tokensFor("excerpts") + this.tokensFor("lookups") + (this.thinks ? TOKENS.thinking : 0);
    const extras =
      this.tokensFor("signatures") + this.tokensFor("removedLines") + (this.options.isDeep ? deepExtras : 0);
    return roomForPart(this.model, estimateTokens(system + JSON.stringify(examples) + background) + extras);
  }

  async read(unit: Unit, background: string, tally: Tally): Promise<PartAnswer> {
    try {
      const { prompt, callers } = await this.promptFor(unit, background);
      return await this.review(unit, prompt, callers, tally);
    } catch (error) {
      // The deadline can pass while code is looked up or a fix is parsed.
      if (error instanceof AssayError) return { invalidCount: 0, isFull: false, failure: error };
      throw error;
    }
  }

  private async review(unit: Unit, prompt: string, callers: Excerpt[], tally: Tally): Promise<PartAnswer> {
    const waiting: Waiting[] = [];
    const callerParts = callers.map(({ part }) => part);
    const onItem = (claim: ReviewClaim) => {
      const candidate = toCandidate(claim, unit, callerParts);
      if (typeof candidate === "string") return tally.countDropped(candidate);
      const draft = draftOf(candidate, this.model);
      if (draft.location && repeatsAnalysis(draft.category, draft.location, this.options.found)) return;
      const provisional = candidate.place ? { ...draft, confidence: "low" as const } : draft;
      if (tally.add(provisional) && candidate.place) waiting.push({ candidate, draft, provisional });
    };
    const question = {
      ...this.shared(unit),
      prompt,
      key: "findings",
      itemSchema: this.wording.claimSchema,
      maxItems: this.wording === BRIEF_WORDING ? 1 : maxFindingsFor(this.model),
      maxTokens: replyTokensFor(this.model),
      onItem,
    };
    const answer = await askForItems(this.model, question, this.work.signal);

    let outage = isOutage(answer.failure) ? answer.failure : undefined;
    for (const { candidate, draft, provisional } of waiting) {
      const { items = [], failure = undefined } = outage ? {} : await this.askAgain(candidate, unit, prompt);
      if (isOutage(failure)) outage = failure;
      const checked = items[0] ? await afterSecondCheck(draft, candidate, items[0], this.work.signal) : draft;
      this.uncheckedCount += Number(!items[0]);
      if (!checked) tally.countDropped("it withdrew on a second check");
      tally.replace(provisional, checked);
    }
    return { ...answer, failure: outage ?? answer.failure };
  }

  private askAgain({ claim, place }: PlacedClaim, unit: Unit, prompt: string) {
    const line = place?.document === unit.document ? linesOf(place).first - linesOf(unit).first + 1 : undefined;
    const question = {
      ...this.shared(unit),
      prompt: `${prompt}\n\n${checkQuestion(place ? textOf(place) : claim.quote, line, claim.explanation)}`,
      key: "answers",
      itemSchema: this.wording.answerSchema,
      minItems: 1,
      maxItems: 1,
      maxTokens: Math.min(TOKENS.check, replyTokensFor(this.model)),
    };
    return askForItems(this.model, question, this.work.signal);
  }

  private async promptFor(unit: Unit, background: string): Promise<{ prompt: string; callers: Excerpt[] }> {
    const { related, isDeep } = this.options;
    const signatures = await related.signaturesFor(unit, this.tokensFor("signatures"));
    const code = presentUnit(unit, this.tokensFor("removedLines"));
    if (!isDeep) return { prompt: background + signatures + code, callers: [] };

    const callers = await related.callersOf(unit);
    // A few callers matter most, and many of them must not crowd out the types.
    const wanted = [
      ...callers.slice(0, 3),
      ...(await related.typesOf(unit)),
      ...(await related.overridesOf(unit)),
      ...callers.slice(3),
    ];
    const excerpts = fitExcerpts(wanted, this.tokensFor("excerpts"));
    const prompt = background + excerpts.map(presentExcerpt).join("") + signatures + code;
    const lookedUp = (await this.lookUp(unit, prompt)).map(presentExcerpt).join("");
    return {
      prompt: lookedUp ? `${prompt}\n\n${lookedUp}Now review the numbered lines.` : prompt,
      callers: callers.filter((caller) => excerpts.includes(caller)),
    };
  }

  /** A failure here is let pass: the review can do without, and meets the same failure if it lasts. */
  private async lookUp(unit: Unit, prompt: string): Promise<Excerpt[]> {
    const question = {
      ...this.shared(unit),
      prompt: `${prompt}\n\n${LOOKUP_QUESTION}`,
      key: "lookups",
      itemSchema: lookupSchema,
      maxItems: MAX_LOOKUPS,
      maxTokens: TOKENS.lookups,
      think: false,
    };
    const { items } = await askForItems(this.model, question, this.work.signal);
    const answers = items.slice(0, MAX_LOOKUPS).map((lookup) => this.options.lookups.answer(lookup, unit));
    return fitExcerpts((await Promise.all(answers)).flat(), this.tokensFor("lookups"));
  }

  private shared({ images }: Unit) {
    const { system, examples } = this.wording;
    return { system, examples, images, think: this.thinks };
  }

  private get thinks(): boolean {
    return this.options.isDeep && this.model.can("thinking");
  }

  private tokensFor(extra: keyof typeof SHARES): number {
    return Math.floor(Math.min(this.model.context.tokens, MAX_PLANNED_CONTEXT) * SHARES[extra]);
  }
}

/** Whether asking again now would fail the same way. */
function isOutage(failure: AssayError | undefined): boolean {
  return failure !== undefined && !(failure instanceof BadReplyError || failure instanceof ContextOverflowError);
}
