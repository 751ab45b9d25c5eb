// An editor's window with no editor in it: files, unsaved texts, the store and its upkeep.
import { findingsOf } from "../../../src/findings/order";
import { reportsOf } from "../../../src/skills/envelope";
import { callFor } from "../../../src/skills/jobs";
import { currentEnvelope } from "../../../src/store/currentReport";
import { Store } from "../../../src/store/store";
import { readState, writeState } from "../../../src/store/storedState";
import { tidy } from "../../../src/store/tidy";
import { Upkeep } from "../../../src/store/upkeep";
import { toDocument } from "../../../src/workspace/decode";

export const ROOT = "file:///project";
export const uriOf = (path) => (path === "." ? ROOT : `${ROOT}/${path}`);
export const pathOf = (uri) => uri.slice(ROOT.length + 1) || ".";

/** What stands behind a window. */
export interface Backing {
  read(path: string): string | undefined;
  /** With no text, it deletes the file. */
  write(path: string, text?: string): void;
  baselineEntries(): any[];
  call(call: any, unsaved: Map<string, string>): Promise<any>;
}

export class Window {
  store: Store;
  upkeep: Upkeep;
  readonly unsaved = new Map<string, string>();
  readonly memory = {
    value: undefined,
    get: () => this.memory.value,
    update: async (_key, value) => void (this.memory.value = JSON.parse(JSON.stringify(value))),
  };

  constructor(readonly backing: Backing) {}

  async start(state?): Promise<this> {
    const project = {
      read: (uri) => this.documentAt(pathOf(uri)),
      pathOf,
      baselineEntries: async () =>
        this.backing.baselineEntries().map((entry) => ({ ...entry, path: uriOf(entry.path) })),
      memory: this.memory,
    };
    const analyse = ({ job, kind, uri = ROOT, changes, withoutSecurity }) => {
      const call = callFor(job, { path: pathOf(uri), isFolder: kind !== "file", changes }, "none");
      return this.call({ ...call, isBackground: true, userOptions: { withoutSecurity } });
    };
    this.store = new Store(project, state);
    // Nothing starts by a timer: a test says when time passes.
    this.upkeep = new Upkeep(this.store, { analyse, isOn: () => false });
    await this.store.open();
    return this;
  }

  textOf(path): string | undefined {
    return this.unsaved.get(path) ?? this.backing.read(path);
  }

  documentAt(path) {
    const text = this.textOf(path);
    return text === undefined ? undefined : toDocument(path, text);
  }

  /** The call reads the files at once. The store hears of its end when the result is called. */
  async begin(call) {
    const ticket = this.store.begin({ ...call, uriOf });
    const outcome = await this.backing.call(call, this.unsaved);
    return async () => (await ticket.end(outcome), outcome.envelope);
  }

  async call(call) {
    return (await this.begin(call))();
  }

  run(job, path = ".", { model = "none", changes, userOptions }: any = {}) {
    return this.call({ ...callFor(job, { path, isFolder: !/\.\w+$/.test(path), changes }, model), userOptions });
  }

  show(path, jobs = ["scan", "review"]) {
    this.upkeep.show(new Map([[uriOf(path), jobs as any]]));
    return this.settle();
  }

  type(path, text, start?) {
    if (text === this.backing.read(path)) this.unsaved.delete(path);
    else this.unsaved.set(path, text);
    if (this.store.state.files.at(uriOf(path))) this.store.edited(uriOf(path), start);
    else this.store.touched();
  }

  /** Types `text` in place of the first `old`. */
  replace(path, old, text) {
    const before = this.textOf(path);
    const lines = before.slice(0, before.indexOf(old)).split("\n");
    this.type(
      path,
      before.replace(old, () => text),
      { line: lines.length, column: lines.at(-1).length + 1 },
    );
  }

  save(path) {
    this.backing.write(path, this.textOf(path));
    this.unsaved.delete(path);
  }

  revert(path) {
    this.unsaved.delete(path);
    this.store.edited(uriOf(path));
  }

  async rename(from, to) {
    this.backing.write(to, this.backing.read(from));
    this.backing.write(from);
    if (this.unsaved.has(from)) this.unsaved.set(to, this.unsaved.get(from));
    this.unsaved.delete(from);
    await this.store.renamed(uriOf(from), uriOf(to));
  }

  /** As another program would. */
  async changeOnDisk(texts: Record<string, string | undefined>) {
    for (const [path, text] of Object.entries(texts)) this.backing.write(path, text);
    await this.store.changedOnDisk(Object.keys(texts).map(uriOf));
    this.store.touched();
  }

  async settle() {
    await this.upkeep.catchUp();
    await this.store.publish();
  }

  /** Closes every editor without saving first. `meanwhile` happens while no window is open. */
  async reload(meanwhile = () => {}) {
    for (const path of [...this.unsaved.keys()]) this.revert(path);
    await this.store.publish();
    tidy(this.store, []);
    const lines = await writeState(this.store.state);
    this.upkeep.dispose();
    meanwhile();
    await this.start(await readState(lines));
  }

  /** As `path:line rule`. */
  async listed(matches = ({ state }: any) => state === "open") {
    await this.store.publish();
    const entries = this.store.entries.filter(matches);
    return entries
      .map(({ place: { location }, finding }) => `${location.path}:${location.line} ${finding.rule}`)
      .sort();
  }

  entryAt(path, line) {
    return this.store.entriesIn(uriOf(path)).find(({ place }) => place.location.line === line);
  }

  /** The state of each finding of the last report, by its rule and the line that it was reported on. */
  async card() {
    const standings = await this.store.standingsOf(this.store.state.report);
    return Object.fromEntries(
      [...standings].map(([{ rule, location }, { state }]) => [`${rule} ${location.line}`, state]),
    );
  }

  async exported() {
    const { report } = this.store.state;
    return reportsOf(currentEnvelope(report.envelope, await this.store.standingsOf(report))).flatMap(findingsOf);
  }
}
