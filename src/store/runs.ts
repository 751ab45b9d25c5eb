import type { Job } from "../skills/jobs";
import type { Acceptances } from "./acceptances";
import type { Decisions } from "./decisions";
import { type Call, type Delivery, reportsIn, runOf } from "./delivery";
import { takeIn } from "./intake";
import { mapPaced } from "./paced";
import type { Outcome, PartialOutcome } from "./recording";
import { keyOf, type ReadText } from "./results";
import type { State } from "./state";
import { renamed, type Tracker } from "./tracker";

export interface Running {
  call: Call;
  job: Job;
  number: number;
  lastChange: number;
  acceptances: Acceptances;
  /** Since it began. Its report has the earlier names. */
  renames: [from: string, to: string][];
  hasEnded: boolean;
  /** Kept while an older run goes on, whose findings it may overrule. */
  delivery?: Delivery;
}

/** The runs on their way, in the order in which they began. */
export class Runs {
  private running: Running[] = [];

  constructor(
    private readonly state: State,
    private readonly tracker: Tracker,
    private readonly decisions: Decisions,
  ) {}

  get isBusy(): boolean {
    return this.running.length > 0;
  }

  begin(call: Call, job: Job, acceptances: Acceptances): Running {
    const clock = { lastChange: this.state.changedAt, number: this.state.tick() };
    const running: Running = { call, job, ...clock, acceptances, renames: [], hasEnded: false };
    this.running.push(running);
    return running;
  }

  noteRename(from: string, to: string): void {
    for (const { renames } of this.running) renames.push([from, to]);
  }

  forgetEnded(): void {
    for (const running of this.running) running.delivery = undefined;
  }

  async report(running: Running, partial: PartialOutcome): Promise<void> {
    if (!running.hasEnded) await this.take(deliveryOf(running, partial));
  }

  async end(running: Running, outcome: Outcome): Promise<void> {
    running.hasEnded = true;
    try {
      const { envelope } = outcome;
      if (!envelope.ok || ("data" in envelope && envelope.data.kind === "preview")) return;
      const delivery = deliveryOf(running, outcome);
      const texts = "data" in envelope ? await this.take((running.delivery = delivery)) : [];
      const [{ run }, last] = [delivery, this.state.report?.run];
      const isOvertaken = last && keyOf(last) === keyOf(run) && last.number > run.number;
      if (!run.isBackground && !isOvertaken) this.state.report = { run, envelope, texts: [...texts] };
    } finally {
      const oldest = this.running.findIndex(({ hasEnded }) => !hasEnded);
      this.running = oldest < 0 ? [] : this.running.slice(oldest);
    }
  }

  private async take(delivery: Delivery): Promise<Map<string, ReadText>> {
    const { state, tracker, decisions } = this;
    const analysed = new Set([...state.files].filter(({ parts }) => parts.length > 0));
    const { texts, files } = await takeIn(delivery, state, tracker);
    for (const { number, delivery: newer } of this.running) {
      if (newer && number > delivery.run.number) await takeIn(newer, state, tracker);
    }
    decisions.adoptOrphans(files.filter((file) => !analysed.has(file)));
    await mapPaced(files, (file) => decisions.refresh(file));
    return texts;
  }
}

function deliveryOf(running: Running, outcome: Outcome | PartialOutcome): Delivery {
  const { call, job, number, lastChange, acceptances, renames } = running;
  const uriOf = (path: string) => renames.reduce((uri, [from, to]) => uri && renamed(uri, from, to), call.uriOf(path));
  return {
    run: runOf({ ...call, uriOf }, outcome.inputs, { job, number, lastChange }),
    envelope: "envelope" in outcome ? outcome.envelope : undefined,
    reports: reportsIn(outcome),
    inputs: outcome.inputs,
    acceptances,
    uriOf,
  };
}
