import type { Document, Location } from "../core/document";
import type { FileChange } from "../workspace/git/fileChanges";
import { lineBefore, touches, wrote } from "../workspace/git/hunks";
import { pairByKey, TELLING_LENGTH } from "./fingerprint";
import { distinctFlaws, sinkOf, siteOf, unexplained } from "./flaws";
import { codeAt, type Likeness, LIKENESSES, secretIn } from "./likeness";
import type { FindingDraft } from "./report";
import { functionPartOf, surroundingsOf } from "./surroundings";

/** The project before or after a change, with one draft for each way in which input gets to a flaw. */
export interface Side {
  documents: readonly Document[];
  drafts: readonly FindingDraft[];
  entryPoints: readonly { label: string }[];
  /** Its analysis ran out of time, so what it lacks need not be new. */
  isUnfinished?: boolean;
}

/** How one side names its files and lines, in terms that the other side shares. */
interface View {
  documentAt(path: string): Document | undefined;
  pathOf(path: string): string;
  /** Nothing, for a line that the other side lacks. */
  lineOf(location: Location): number | undefined;
}

const HARDCODED_SECRET = 798;

/**
 * The findings of the head that the base did not have, each on the code that the change made flawed. A new way into
 * an old flaw is new too. Each flow of the base accounts for at most one of the head.
 */
export function introduced(base: Side, head: Side, files: readonly FileChange[]): FindingDraft[] {
  const changes = new Map(files.map((file) => [file.after.path, file]));
  const renamed = new Map(files.map(({ before, after }) => [before?.path, after.path]));
  const baseView = viewOf(base, (path) => renamed.get(path) ?? path, new Map());
  const headView = viewOf(head, (path) => path, changes);
  const goneRoutes = labelsGone(base, head);
  const mayHaveMoved = ({ flow }: FindingDraft) =>
    !flow?.entries.length || flow.entries.some((label) => goneRoutes.has(label));

  let [old, fresh] = [base.drafts, head.drafts];
  for (const likeness of LIKENESSES) {
    const inBase = { ...likeness, source: likeness.sourceInBase ?? likeness.source };
    const candidates = likeness.within.includes("nothing") ? old.filter(mayHaveMoved) : old;
    const pairs = pairByKey(fresh, candidates, keyBy(likeness, headView), keyBy(inBase, baseView));
    const taken = new Set(pairs.values());
    [old, fresh] = [old.filter((draft) => !taken.has(draft)), fresh.filter((draft) => !pairs.has(draft))];
  }
  const placed = unexplained(fresh, head.drafts).flatMap((draft) => {
    const { written, unguarded } = placesInChange(draft, changes);
    return written || !base.isUnfinished ? { ...draft, location: written ?? unguarded ?? draft.location } : [];
  });
  return distinctFlaws(placed);
}

/** The step that the change wrote and, for when it only took something away, the one that this may have left unguarded. */
function placesInChange({ location, flow, trace = [] }: FindingDraft, changes: ReadonlyMap<string, FileChange>) {
  const steps = [location, flow?.site, flow?.handOver, ...trace.toReversed()].filter((step) => step !== undefined);
  const hunksAt = (step: Location) => {
    const change = changes.get(step.path);
    return change?.hunks.map((hunk) => ({ hunk, lines: change.after.textLinesOf(step) })) ?? [];
  };
  const followsAnEdit = (step: Location) =>
    hunksAt(step).some(({ hunk, lines }) => touches(hunk, lines) || hunk.after.last < lines.first);
  const isWritten = (step: Location) => hunksAt(step).some(({ hunk, lines }) => wrote(hunk, lines));
  return { written: steps.find(isWritten), unguarded: steps.find(followsAnEdit) };
}

function viewOf({ documents }: Side, pathOf: View["pathOf"], changes: ReadonlyMap<string, FileChange>): View {
  const byPath = new Map(documents.map((document) => [document.path, document]));
  const lineOf = (location: Location) => {
    const { first, last } = byPath.get(location.path)?.textLinesOf(location) ?? {
      first: location.line,
      last: location.endLine,
    };
    const hunks = changes.get(location.path)?.hunks ?? [];
    return hunks.some((hunk) => wrote(hunk, { first, last })) ? undefined : lineBefore(hunks, first);
  };
  return { documentAt: (path) => byPath.get(path), pathOf, lineOf };
}

function labelsGone(base: Side, head: Side): Set<string> {
  const labelOf = ({ label }: Side["entryPoints"][number]) => label;
  const stayed = pairByKey(base.entryPoints, head.entryPoints, labelOf, labelOf);
  return new Set(base.entryPoints.filter((entryPoint) => !stayed.has(entryPoint)).map(labelOf));
}

/** Nothing, for a draft that cannot be like another in this way. */
function keyBy(likeness: Likeness, view: View): (draft: FindingDraft) => string | undefined {
  return (draft) => {
    const { rule, cwe, confidence, flow, trace } = draft;
    const places = { site: siteOf(draft), sink: sinkOf(draft), handOver: flow?.handOver, source: trace?.[0] };
    const known = Object.values(places).filter((place) => place !== undefined);
    const shared = likeness.within.map((what) => {
      if (what === "route") return flow?.entries[0];
      if (what === "field") return flow?.field;
      if (what === "function")
        return functionPartOf(surroundingsOf(places.site, view.documentAt(places.site?.path ?? "")));
      if (what === "file") return view.pathOf(places.site?.path ?? "");
      if (what === "nothing") return "";
      const lines = known.map(view.lineOf);
      return lines.includes(undefined)
        ? undefined
        : known.map(({ path, column }, at) => [view.pathOf(path), lines[at], column]);
    });
    if (shared.includes(undefined)) return undefined;
    const code = (["site", "sink", "handOver", "source"] as const).map((part) => {
      const [place, describe] = [places[part], likeness[part]];
      if (!place || !describe) return "";
      const text = codeAt(place, view.documentAt(place.path));
      return cwe === HARDCODED_SECRET ? secretIn(text, likeness) : describe(text).slice(0, TELLING_LENGTH);
    });
    // A flaw that moves from a test into the product starts to count, and so is new.
    return JSON.stringify([rule, confidence === "low", shared, code]);
  };
}
