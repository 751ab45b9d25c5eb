// A user who acts by the dice in a window on the toy project, and knows what each line is and what was decided about it.
import { callFor } from "../../../src/skills/jobs";
import { ToyProject } from "./toyProject";
import { uriOf, Window } from "./window";

export interface Line {
  text: string;
  /** Left out where the texts alone cannot tell it. */
  isDismissed?: boolean;
  /** The line that a fix has written for it, and the review whose finding that fixed. */
  fix?: { line: Line; review: number };
}

export interface File {
  path: string;
  lines: Line[];
  saved: Line[];
  undos: { lines: Line[]; at: number }[];
  isAway: boolean;
  /** The newest review that has ended, and the lines that it read. */
  review?: { number: number; lines: Line[] };
  /** Code whose dismissal has lost its line, and may go to any equal line that is written. */
  adrift: Set<string>;
  everyLine: Set<Line>;
}

const COMMON = [
  "eval(a)",
  "eval(a)",
  "eval(b)",
  "use(x)",
  "open(x)",
  "source()",
  "guard()",
  "pass",
  "",
  "// assay-ignore eval",
];

const textOf = (lines: Line[]) => lines.map(({ text }) => `${text}\n`).join("");
const codeOf = ({ text }: Line) => text.trim();

export class RandomUser {
  readonly project = new ToyProject();
  readonly window = new Window(this.project);
  readonly files: File[] = [];
  private slowRuns: (() => Promise<unknown>)[] = [];
  private serial = 0;

  async start(dice: number[]) {
    for (const [index, path] of ["a.js", "b.js", "c.js"].entries()) {
      const file = {
        path,
        lines: [],
        saved: [],
        undos: [],
        isAway: false,
        adrift: new Set<string>(),
        everyLine: new Set<Line>(),
      };
      file.saved = file.lines = dice.slice(5 * index, 5 * index + 5).map((die) => this.newLine(file, die));
      // No two files are alike, or a move of one could not be told from a move of the other.
      file.saved = file.lines = [{ text: `// ${path}` }, ...file.lines];
      this.files.push(file);
      this.project.write(path, textOf(file.lines));
    }
    await this.window.start();
    await this.window.run("scan");
  }

  readonly actions: Record<string, (file: File, a: number, b: number) => unknown> = {
    insert: (file, a, b) => this.splice(file, 1 + (a % file.lines.length), 0, this.newLine(file, b)),
    remove: (file, a) => this.splice(file, 1 + (a % file.lines.length), 1),
    rewrite: (file, a, b) => {
      const [at, line] = [1 + (a % file.lines.length), this.newLine(file, b)];
      if (codeOf(line) !== codeOf(file.lines[at] ?? line)) this.splice(file, at, 1, line);
    },
    undo: (file) => {
      const { lines, at } = file.undos.pop() ?? {};
      if (lines) this.type(file, lines, at);
    },
    save: (file) => {
      file.saved = file.lines;
      this.window.save(file.path);
    },
    revert: (file) => this.revert(file),
    show: (file) => this.window.upkeep.show(new Map([[uriOf(file.path), ["scan"]]])),
    rename: (file) => this.window.rename(file.path, (file.path = this.newPath())),
    moveOutside: (file) => {
      this.revert(file);
      return this.window.changeOnDisk({ [file.path]: undefined, [(file.path = this.newPath())]: textOf(file.lines) });
    },
    delete: (file) => {
      this.revert(file);
      file.isAway = true;
      return this.window.changeOnDisk({ [file.path]: undefined });
    },
    changeOutside: (file, a, b) => {
      this.revert(file);
      this.rewriteUnseen(file, a, b);
      return this.window.changeOnDisk({ [file.path]: textOf(file.lines) });
    },
    fix: (file, a) => this.fix(file, a),
    dismiss: (file, a) => this.decide(file, a, "open", true),
    restore: (file, a) => this.decide(file, a, "dismissed", false),
    accept: async (file, a) => {
      const entry = this.pick(file, a, ({ finding }) => /\d/.test(finding.location.quote));
      if (entry) this.project.accept(entry);
      await this.window.store.rulesChanged();
    },
    scan: (file, a) => this.window.run("scan", a % 2 ? file.path : "."),
    review: async (file) => (await this.beginReview(file))(),
    beginSlowReview: async (file) => this.slowRuns.push(await this.beginReview(file)),
    beginSlowScan: async ({ path }, a) => {
      const subject = a % 2 ? { path, isFolder: false } : { path: ".", isFolder: true };
      this.slowRuns.push(await this.window.begin(callFor("scan", subject, "none")));
    },
    endSlowRun: (_, a) => this.slowRuns.splice(a % Math.max(this.slowRuns.length, 1), 1)[0]?.(),
    reload: () => this.reload(),
    changeWhileClosed: (file, a, b) =>
      this.reload(() => {
        this.rewriteUnseen(file, a, b);
        for (const line of file.everyLine) line.fix = line.fix && { ...line.fix, line: undefined };
        this.project.write(file.path, textOf(file.lines));
      }),
  };

  /** Whatever is done to a file that was deleted brings it back. */
  async act(name: string, [which, a, b]: number[]) {
    const file = this.files[which % this.files.length];
    if (!file.isAway) return this.actions[name](file, a, b);
    file.isAway = false;
    await this.window.changeOnDisk({ [file.path]: textOf(file.lines) });
  }

  /** Where a text comes again before any analysis, its equal lines are taken to be those that they were in it. */
  forgetTwins(file: File) {
    const lines = [...file.everyLine];
    for (const line of lines) {
      const twins = lines.filter((other) => codeOf(other) === codeOf(line));
      if (twins.length > 1 && twins.some(({ isDismissed }) => isDismissed !== false)) this.setAdrift(file, line);
    }
  }

  private newLine(file: File, die: number): Line {
    const text = COMMON[die % 14] ?? `${die % 2 ? "bug" : "eval"}(${(this.serial += 1)})`;
    const line = { text, isDismissed: false };
    file.everyLine.add(line);
    return line;
  }

  private newPath() {
    return `n${(this.serial += 1)}.js`;
  }

  private splice(file: File, at: number, removed: number, ...added: Line[]) {
    file.undos.push({ lines: file.lines, at });
    this.type(file, file.lines.toSpliced(at, removed, ...added), at);
  }

  private type(file: File, lines: Line[], at: number) {
    this.setLines(file, lines);
    this.window.type(file.path, textOf(lines), { line: at + 1, column: 1 });
  }

  private setLines(file: File, lines: Line[]) {
    const isLost = (line: Line) => line.isDismissed && !(file.lines.includes(line) && lines.includes(line));
    for (const line of lines.filter((each) => !file.lines.includes(each))) {
      const rivals = [...file.everyLine].filter(
        (other) => other !== line && codeOf(other) === codeOf(line) && isLost(other),
      );
      if (rivals.length > 0 || file.adrift.has(codeOf(line)))
        for (const each of [line, ...rivals]) this.setAdrift(file, each);
    }
    file.lines = lines;
  }

  private setAdrift(file: File, line: Line) {
    line.isDismissed = undefined;
    file.adrift.add(codeOf(line));
  }

  private revert(file: File) {
    if (file.lines !== file.saved) this.forgetTwins(file);
    this.setLines(file, file.saved);
    file.undos = [];
    this.window.revert(file.path);
  }

  private rewriteUnseen(file: File, a: number, b: number) {
    this.setLines(
      file,
      (file.saved = file.lines.toSpliced(1 + (a % file.lines.length), b % 2, this.newLine(file, b >> 1))),
    );
    this.forgetTwins(file);
  }

  private async reload(meanwhile?: () => void) {
    for (const file of this.files) this.revert(file);
    this.slowRuns = [];
    await this.window.reload(meanwhile);
  }

  private pick(file: File, die: number, matches: (entry) => boolean) {
    const entries = this.window.store.entriesIn(uriOf(file.path)).filter(matches);
    return entries[die % entries.length];
  }

  private async decide(file: File, die: number, state: string, isDismissed: boolean) {
    const entry = this.pick(file, die, (each) => each.state === state);
    if (!entry) return;
    const line = file.lines[entry.place.location.line - 1];
    line.isDismissed = isDismissed || (file.adrift.has(codeOf(line)) ? undefined : false);
    await (isDismissed ? this.window.store.dismiss([entry]) : this.window.store.restore([entry]));
  }

  /** A model's fix adds a line, and leaves the quoted one. */
  private async fix(file: File, die: number) {
    const entry = this.pick(file, die, ({ state, finding }) => state === "open" && finding.origin === "model");
    if (!entry) return;
    const { digest } = this.window.store.state.files.at(uriOf(file.path));
    const [at, line] = [entry.place.location.line - 1, { text: `check(${(this.serial += 1)})` }];
    const mended = file.lines[at];
    mended.fix = { line: mended.fix ? undefined : line, review: Number(entry.finding.title) };
    this.splice(file, at, 0, line);
    await this.window.store.mended([entry], digest);
  }

  private async beginReview(file: File) {
    const end = await this.window.begin(callFor("review", { path: file.path, isFolder: false }, "toy"));
    const review = { number: this.project.reviews, lines: file.lines };
    return async () => {
      if (review.number > (file.review?.number ?? 0)) file.review = review;
      await end();
    };
  }
}
