import type { BaselineEntry } from "../findings/baselineFile";
import { Acceptances } from "./acceptances";
import { Decisions } from "./decisions";
import { type Call, type Delivery, reportsIn, runOf } from "./delivery";
import { type Dismissal, Dismissals, type Memory } from "./dismissals";
import { type Entry, looksTheSame } from "./entry";
import type { TrackedFile } from "./files";
import { type Facts, FileView } from "./fileView";
import { takeIn } from "./intake";
import { mapPaced } from "./paced";
import type { Outcome, PartialOutcome } from "./recording";
import { isUnder, jobOfTool, type KeptReport, keyOf } from "./results";
import { type Standings, standingsOf } from "./standings";
import { State } from "./state";
import type { EditStart } from "./text";
import { renamed, type TextSource, Tracker } from "./tracker";

/** What the store asks of the editor. Files are named by their URIs. */
export interface Project extends TextSource {
  /** As reports show it. */
  pathOf(uri: string): string;
  /** Of every workspace folder, with URIs for paths. */
  baselineEntries(): Promise<BaselineEntry[]>;
  memory: Memory;
}

/** A call on its way. */
export interface Ticket {
  report: (partial: PartialOutcome) => void;
  /** Resolves once every view has been told. */
  end(outcome: Outcome): Promise<void>;
}

interface Running {
  number: number;
  renames: [from: string, to: string][];
  /** Once it has ended. It is kept while an older run goes on, whose findings it may overrule. */
  delivery?: Delivery;
  hasEnded: boolean;
}

/** The window's findings. It keeps what runs have said and what users have decided, and derives all else from the texts. */
export class Store {
  /** Each file's entries, as the listeners were last told. A map or a list that is the very same has not changed. */
  published: ReadonlyMap<string, readonly Entry[]> = new Map();
  private readonly facts: Facts;
  private readonly tracker: Tracker;
  private readonly decisions: Decisions;
  private readonly views = new WeakMap<TrackedFile, FileView>();
  private readonly listeners = new Set<() => void>();
  private running: Running[] = [];
  private queue: Promise<unknown> = Promise.resolve();
  private publishing?: Promise<void>;

  constructor(
    private readonly project: Project,
    readonly state = new State(),
  ) {
    const dismissals = new Dismissals(project.memory);
    this.facts = {
      files: state.files,
      dismissals,
      acceptances: new Acceptances(),
      pathOf: (uri) => project.pathOf(uri),
    };
    this.tracker = new Tracker(state, dismissals, project, (from, to) => {
      for (const { renames } of this.running) renames.push([from, to]);
    });
    this.decisions = new Decisions(this.facts, (file) => this.viewOf(file));
  }

  /** Anything may have changed while the window was closed. */
  async open(): Promise<void> {
    await mapPaced([...this.state.files], (file) => this.tracker.update(file));
    await mapPaced(this.dismissedUris, (uri) => this.tracker.track(uri));
    await this.rulesChanged();
  }

  get entries(): Entry[] {
    return [...this.published.values()].flat();
  }

  get dismissedUris(): string[] {
    return this.facts.dismissals.uris;
  }

  get isBusy(): boolean {
    return this.running.length > 0;
  }

  dismissalsIn(uri: string): readonly Dismissal[] {
    return this.facts.dismissals.in(uri);
  }

  entriesIn(uri: string): readonly Entry[] {
    const file = this.state.files.at(uri);
    return file ? this.viewOf(file).entries : [];
  }

  entry(key: string): Entry | undefined {
    const file = this.state.files.withId(Number.parseInt(key));
    return file && this.viewOf(file).entries.find((entry) => entry.key === key);
  }

  viewOf(file: TrackedFile): FileView {
    const known = this.views.get(file);
    if (known?.isCurrent) return known;
    const view = new FileView(file, this.facts);
    this.views.set(file, view);
    return view;
  }

  standingsOf(report: KeptReport): Promise<Standings> {
    return standingsOf(report, this.facts, (file) => this.viewOf(file));
  }

  onChange(listener: () => void): { dispose(): void } {
    this.listeners.add(listener);
    return { dispose: () => void this.listeners.delete(listener) };
  }

  track(uri: string): TrackedFile {
    return this.tracker.track(uri);
  }

  /** A text has changed in an editor, or its editor has opened or closed. */
  edited(uri: string, start?: EditStart): void {
    const file = this.state.files.at(uri);
    if (file && this.tracker.update(file, start)) void this.publish();
  }

  /** Something has changed that analysis may read, though no finding leads through it. */
  touched(): void {
    this.state.noteChange();
    void this.publish();
  }

  /** Resolves to whether any of the files that it knows has another text or name now. */
  async changedOnDisk(uris: readonly string[]): Promise<boolean> {
    const hasChanged = await this.tracker.reread(uris);
    if (hasChanged) await this.publish();
    return hasChanged;
  }

  async renamed(from: string, to: string): Promise<void> {
    this.tracker.rename(from, to);
    await this.publish();
  }

  /** For a folder that has left the workspace, and for a text that is no file, whose name another may get. */
  async forget(uri: string): Promise<void> {
    const { state } = this;
    for (const file of state.files.under(uri)) state.files.remove(file);
    state.scopes = state.scopes.filter(({ request }) => !isUnder(request.uri ?? "", uri));
    this.facts.dismissals.set(uri, []);
    await this.publish();
  }

  /** A baseline or a project file has changed. */
  async rulesChanged(): Promise<void> {
    await this.inTurn(async () => (this.facts.acceptances = new Acceptances(await this.project.baselineEntries())));
    for (const file of this.state.files) file.parts = file.partsInForce;
    this.state.rulesChangedAt = this.state.noteChange();
    await this.publish();
  }

  begin(call: Call): Ticket {
    const job = jobOfTool(call.name);
    if (!job) return { report: () => undefined, end: async () => undefined };
    const start = { job, lastChange: this.state.changedAt, number: this.state.tick() };
    const running: Running = { number: start.number, renames: [], hasEnded: false };
    this.running.push(running);
    const { acceptances } = this.facts;
    const uriOf = (path: string) =>
      running.renames.reduce((uri, [from, to]) => uri && renamed(uri, from, to), call.uriOf(path));
    const deliveryOf = (outcome: Outcome | PartialOutcome): Delivery => ({
      run: runOf({ ...call, uriOf }, outcome.inputs, start),
      envelope: "envelope" in outcome ? outcome.envelope : undefined,
      reports: reportsIn(outcome),
      inputs: outcome.inputs,
      acceptances,
      uriOf,
    });
    return {
      report: (partial) =>
        void this.inTurn(async () => running.hasEnded || this.take(deliveryOf(partial))).then(() => this.publish()),
      end: async (outcome) => {
        await this.inTurn(() => this.finish(running, deliveryOf(outcome)));
        await this.publish();
      },
    };
  }

  async dismiss(entries: readonly Entry[]): Promise<void> {
    this.decisions.setDismissed(entries, true);
    await this.publish();
  }

  async restore(entries: readonly Entry[]): Promise<void> {
    this.decisions.setDismissed(entries, false);
    await this.publish();
  }

  /** A fix for these has just changed their file, which had the text with this digest. */
  async mended(entries: readonly Entry[], digest: string): Promise<void> {
    this.decisions.noteMended(entries, digest);
    await this.publish();
  }

  /** The last report and the dismissals stay. */
  async clear(): Promise<void> {
    await this.inTurn(async () => {
      for (const file of this.state.files) [file.parts, file.mends] = [[], []];
      for (const running of this.running) running.delivery = undefined;
      this.state.scopes = [];
    });
    await this.publish();
  }

  /** Derives what has changed a little at a time, and then tells the listeners, once for all the changes of one turn. */
  publish(): Promise<void> {
    return (this.publishing ??= this.inTurn(async () => {
      this.publishing = undefined;
      const lists = await mapPaced([...this.state.files], (file) => {
        const [earlier, { entries }] = [this.published.get(file.uri), this.viewOf(file)];
        return [file.uri, earlier && looksTheSame(earlier, entries) ? earlier : entries] as const;
      });
      const filled = lists.filter(([, entries]) => entries.length > 0);
      const isAsBefore =
        filled.length === this.published.size && filled.every(([uri, entries]) => this.published.get(uri) === entries);
      if (!isAsBefore) this.published = new Map(filled);
      for (const listener of this.listeners) listener();
      await this.facts.dismissals.save();
    }));
  }

  private async finish(running: Running, delivery: Delivery): Promise<void> {
    const { run, envelope } = delivery;
    running.hasEnded = true;
    try {
      const hasFindings = envelope && "data" in envelope && envelope.data.kind !== "preview";
      const texts = hasFindings ? await this.take((running.delivery = delivery)) : undefined;
      const last = this.state.report?.run;
      const isOvertaken = last && keyOf(last) === keyOf(run) && last.number > run.number;
      const isReport = envelope?.ok && (texts || envelope.type === "summary");
      if (isReport && !run.isBackground && !isOvertaken)
        this.state.report = { run, envelope, texts: [...(texts ?? [])] };
    } finally {
      const oldest = this.running.findIndex(({ hasEnded }) => !hasEnded);
      this.running = oldest < 0 ? [] : this.running.slice(oldest);
    }
  }

  private async take(delivery: Delivery) {
    const analysed = new Set([...this.state.files].filter(({ parts }) => parts.length > 0));
    const { texts, files } = await takeIn(delivery, this.state, this.tracker);
    for (const { number, delivery: newer } of this.running) {
      if (newer && number > delivery.run.number) await takeIn(newer, this.state, this.tracker);
    }
    this.decisions.adoptOrphans(files.filter((file) => !analysed.has(file)));
    await mapPaced(files, (file) => this.decisions.refresh(file));
    return texts;
  }

  private inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const done = this.queue.then(work);
    this.queue = done.catch(() => undefined);
    return done;
  }
}
