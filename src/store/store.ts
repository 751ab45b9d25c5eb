import type { BaselineEntry } from "../findings/baselineFile";
import { Acceptances } from "./acceptances";
import { Decisions } from "./decisions";
import type { Call } from "./delivery";
import { type Dismissal, Dismissals, type Memory } from "./dismissals";
import { type Entry, looksTheSame } from "./entry";
import type { TrackedFile } from "./files";
import { type Facts, FileView } from "./fileView";
import { mapPaced } from "./paced";
import type { Outcome, PartialOutcome } from "./recording";
import { isUnder, jobOfTool, type KeptReport } from "./results";
import { Runs } from "./runs";
import { type Standings, standingsOf } from "./standings";
import { State } from "./state";
import type { EditStart } from "./text";
import { type TextSource, Tracker } from "./tracker";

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

/** The window's findings. It keeps what runs have said and what users have decided, and derives all else from the texts. */
export class Store {
  /** Each file's entries, as the listeners were last told. A map or a list that is the very same has not changed. */
  published: ReadonlyMap<string, readonly Entry[]> = new Map();
  private readonly facts: Facts;
  private readonly tracker: Tracker;
  private readonly decisions: Decisions;
  private readonly runs: Runs;
  private readonly views = new WeakMap<TrackedFile, FileView>();
  private readonly listeners = new Set<() => void>();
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
    this.tracker = new Tracker(state, dismissals, project, (from, to) => this.runs.noteRename(from, to));
    this.decisions = new Decisions(this.facts, (file) => this.viewOf(file));
    this.runs = new Runs(state, this.tracker, this.decisions);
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
    return this.runs.isBusy;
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
    const running = this.runs.begin(call, job, this.facts.acceptances);
    return {
      report: (partial) => void this.inTurn(() => this.runs.report(running, partial)).then(() => this.publish()),
      end: (outcome) => this.inTurn(() => this.runs.end(running, outcome)).then(() => this.publish()),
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
      this.runs.forgetEnded();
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

  private inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const done = this.queue.then(work);
    this.queue = done.catch(() => undefined);
    return done;
  }
}
