// What the user has decided about findings, noted so that it can be told again in any later text.
import { groupBy } from "../core/groupBy";
import { functionPartOf } from "../findings/surroundings";
import type { Dismissal } from "./dismissals";
import type { Entry } from "./entry";
import type { TrackedFile } from "./files";
import type { Facts, FileView } from "./fileView";
import { dismissalsOf, matchDismissals } from "./matchDismissals";

export class Decisions {
  constructor(
    private readonly facts: Facts,
    private readonly viewOf: (file: TrackedFile) => FileView,
  ) {}

  setDismissed(entries: readonly Entry[], isDismissed: boolean): void {
    const { dismissals } = this.facts;
    for (const [file, chosen] of this.byFile(entries)) {
      const keys = new Set(chosen.map(({ key }) => key));
      const view = this.viewOf(file);
      const meant = view.entries.filter(({ key }) => keys.has(key));
      const own = this.ownDismissalsIn(view);
      const others = [...own.keys()].filter((entry) => !meant.includes(entry));
      this.rewrite(view, isDismissed ? [...others, ...meant] : others);
      for (const entry of isDismissed ? [] : meant) {
        const ofSink = own.has(entry) ? undefined : view.dismissed.get(entry);
        const isOther = ({ id, fingerprint }: Dismissal) => id !== ofSink?.id || fingerprint !== ofSink.fingerprint;
        if (ofSink) dismissals.set(ofSink.path, dismissals.in(ofSink.path).filter(isOther));
      }
    }
  }

  /** Notes where a file's dismissed findings stand now. */
  refresh(file: TrackedFile): void {
    if (this.facts.dismissals.in(file.uri).length === 0) return;
    const view = this.viewOf(file);
    this.rewrite(view, [...this.ownDismissalsIn(view).keys()]);
  }

  /** Another program may have renamed and edited a file in one go. Its dismissals go to a file that is new here. */
  adoptOrphans(newcomers: readonly TrackedFile[]): void {
    const { dismissals, files } = this.facts;
    for (const uri of dismissals.uris.filter((each) => !files.at(each)?.text)) {
      for (const file of newcomers) {
        const orphans = dismissals.in(uri).map((dismissal) => ({ ...dismissal, seen: undefined }));
        const view = orphans.length > 0 && file.text ? this.viewOf(file) : undefined;
        if (!view) continue;
        const open = view.entries.filter((entry) => !view.dismissed.has(entry));
        const adopted = [...matchDismissals(open, orphans, file)].flatMap(([{ finding }, orphan]) => {
          const { surroundings = finding.surroundings } = orphan;
          return functionPartOf(surroundings) === functionPartOf(finding.surroundings) ? orphan : [];
        });
        const left = dismissals.in(uri).filter((_, index) => !adopted.includes(orphans[index] as Dismissal));
        dismissals.set(file.uri, [...dismissals.in(file.uri), ...adopted]);
        dismissals.set(uri, left);
      }
    }
  }

  /** A fix may leave the quoted code as it is, as when it adds a check above it. Analysis judges its own findings. */
  noteMended(entries: readonly Entry[], digestBefore: string): void {
    for (const [file, mended] of this.byFile(entries.filter(({ finding }) => finding.origin !== "analysis"))) {
      const succession = file.successionOf(digestBefore);
      if (!succession) continue;
      const { digest, lineIds } = succession.text;
      const lines = lineIds
        .map((_, index) => index + 1)
        .filter((line) => succession.isNew({ first: line, last: line }));
      file.mends = [
        ...file.mends,
        ...mended.map(({ run, finding }) => ({ run: run.number, id: finding.id, digest, lines })),
      ];
    }
  }

  /** Dismissals whose findings are not there at present stay as they are. */
  private rewrite(view: FileView, dismissed: readonly Entry[]): void {
    const { dismissals } = this.facts;
    const { file, entries } = view;
    const own = this.ownDismissalsIn(view);
    const matched = new Set(own.values());
    const renewed = dismissalsOf(dismissed, entries, file).map((dismissal, index) => {
      const isOfVersion1 = own.get(dismissed[index] as Entry)?.isOfVersion1;
      return { ...dismissal, isOfVersion1 };
    });
    dismissals.set(file.uri, [...dismissals.in(file.uri).filter((each) => !matched.has(each)), ...renewed]);
  }

  /** Without those that version 1 made on a flow's sink. */
  private ownDismissalsIn({ entries, file }: FileView): Map<Entry, Dismissal> {
    const pairs = matchDismissals(entries, this.facts.dismissals.in(file.uri), file);
    return new Map(entries.flatMap((entry) => (pairs.has(entry) ? [[entry, pairs.get(entry) as Dismissal]] : [])));
  }

  private byFile(entries: readonly Entry[]): [TrackedFile, Entry[]][] {
    const groups = groupBy(entries, ({ key }) => this.facts.files.withId(Number.parseInt(key)));
    return [...groups].flatMap(([file, group]): [TrackedFile, Entry[]][] => (file ? [[file, group]] : []));
  }
}
