import { abortReason, type AssayError, CancelledError, DeadlineError } from "../core/errors";
import { count } from "../core/text";
import type { Work } from "../core/work";
import type { FindingDraft } from "../findings/report";
import type { ItemsAnswer } from "../model/askForItems";
import { ContextOverflowError, GatewayError } from "../model/failures";
import type { Model } from "../model/model";
import { type Part, splitInTwo, textOf } from "./parts";
import { emptyReading, type Reading } from "./reading";

export interface ReadingWork extends Work {
  /** Called whenever the findings so far change. */
  onReading?: (soFar: Reading) => void;
}

/** Where the reading of one part puts what it finds. */
export interface Tally {
  /** False when the same finding is there already. */
  add(draft: FindingDraft): boolean;
  /** With nothing, to withdraw it. */
  replace(draft: FindingDraft, next: FindingDraft | undefined): void;
  /** `why` continues "Dropped 2 claims by the model that …". */
  countDropped(why: string): void;
}

export type PartAnswer = Omit<ItemsAnswer<unknown>, "items">;
export type ReadPart<P extends Part = Part> = (part: P, tally: Tally) => Promise<PartAnswer>;

export const NOT_IN_THE_FILE = "quoted text that is not in the file";

const MISSHAPEN = "did not fit the reply's schema";
const MAX_GATEWAY_SPLITS = 2;
const MAX_FAILURES_IN_A_ROW = 3;

/** Reads the parts in order, splits those that prove too long, and keeps account of gaps. It throws only when cancelled. */
export async function readEach<P extends Part>(
  model: Model,
  parts: readonly P[],
  readPart: ReadPart<P>,
  work: ReadingWork,
): Promise<Reading> {
  const reader = new PartReader(readPart, work);
  const waiting = parts.entries();
  const readWaiting = async () => {
    for (const [done, part] of waiting) {
      const place = parts.length > 1 ? ` (part ${done + 1} of ${parts.length})` : "";
      const message = `${model.name} is reading ${part.document.path}${place}`;
      if (!reader.fatalFailure) work.onProgress({ message, done, total: parts.length });
      await reader.read(part, 0);
    }
  };
  await Promise.all(Array.from({ length: model.options.concurrency }, readWaiting));
  if (work.signal.aborted && abortReason(work.signal) instanceof CancelledError) throw new CancelledError();
  const reading = reader.conclude(new Set(parts.map(({ document }) => document.path)));
  if (!reading.isCapped) return reading;
  // What an untrusted model might have added would count toward nothing, so the report lacks nothing.
  const note = model.distrustReason
    ? "An untrusted model is asked only for the worst that it sees in each part."
    : "A reply reached its limit of findings, so there may be more.";
  return { ...reading, isCapped: !model.distrustReason, notes: [...reading.notes, note] };
}

class PartReader<P extends Part> implements Tally {
  fatalFailure?: AssayError;
  private readonly reading = emptyReading();
  private readonly gaps = new Map<string, AssayError>();
  private readonly droppedCounts = new Map<string, number>();
  private failuresInARow = 0;

  constructor(
    private readonly readPart: ReadPart<P>,
    private readonly work: ReadingWork,
  ) {}

  async read(part: P, gatewaySplits: number): Promise<void> {
    if (this.fatalFailure) return void this.gaps.set(part.document.path, this.fatalFailure);
    if (!textOf(part).trim() && !part.images) return;
    const answer = await this.readPart(part, this);
    const isCutByGateway = answer.failure instanceof GatewayError && gatewaySplits < MAX_GATEWAY_SPLITS;
    const halves = isCutByGateway || answer.failure instanceof ContextOverflowError ? splitInTwo(part) : undefined;
    if (!halves) return this.record(part, answer);
    for (const half of halves) await this.read(half, gatewaySplits + Number(isCutByGateway));
  }

  add(draft: FindingDraft): boolean {
    if (this.reading.drafts.some((other) => isSameFinding(draft, other))) return false;
    this.reading.drafts.push(draft);
    this.work.onReading?.(this.reading);
    return true;
  }

  replace(draft: FindingDraft, next: FindingDraft | undefined): void {
    this.reading.drafts = this.reading.drafts.flatMap((other) => (other === draft ? (next ?? []) : other));
    this.work.onReading?.(this.reading);
  }

  countDropped(why: string, amount = 1): void {
    if (amount > 0) this.droppedCounts.set(why, (this.droppedCounts.get(why) ?? 0) + amount);
  }

  conclude(paths: Set<string>): Reading {
    const { reading } = this;
    reading.readByModel = [...paths].filter((path) => !this.gaps.has(path));
    for (const [path, failure] of this.gaps) {
      reading.skipped.push({ path, reason: failure instanceof DeadlineError ? "budget" : "modelFailed" });
    }
    for (const [why, amount] of this.droppedCounts) {
      reading.notes.push(`Dropped ${count(amount, "claim")} by the model that ${why}.`);
      if (why === MISSHAPEN || why === NOT_IN_THE_FILE) reading.unusableCount += amount;
    }
    return reading;
  }

  private record(part: Part, { invalidCount, isFull, failure, prose }: PartAnswer): void {
    this.countDropped(MISSHAPEN, invalidCount);
    this.reading.isCapped ||= isFull;
    this.reading.hasReadSome ||= !failure;
    if (prose) this.reading.prose = [this.reading.prose, prose].filter(Boolean).join("\n\n");
    this.failuresInARow = failure ? this.failuresInARow + 1 : 0;
    if (!failure) return;

    this.gaps.set(part.document.path, failure);
    if (!this.reading.failure || !(failure instanceof DeadlineError)) this.reading.failure = failure;
    const wouldRepeat = failure.code !== "MODEL_FAILED" || failure instanceof GatewayError;
    if (wouldRepeat || this.failuresInARow >= MAX_FAILURES_IN_A_ROW) this.fatalFailure = failure;
  }
}

function isSameFinding(a: FindingDraft, b: FindingDraft): boolean {
  const place = ({ location, title }: FindingDraft) =>
    location ? [location.path, location.cell, location.line].join() : title;
  return a.rule === b.rule && place(a) === place(b);
}
