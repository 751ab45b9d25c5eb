// Which finding of a file each of its dismissals means.
import { groupBy } from "../core/groupBy";
import { fingerprintOf } from "../findings/fingerprint";
import { withIds } from "../findings/identity";
import { functionPartOf } from "../findings/surroundings";
import { fingerprintsWithWholeAddress } from "../findings/wholeAddress";
import type { Dismissal } from "./dismissals";
import type { Entry } from "./entry";
import type { TrackedFile } from "./files";
import { textLineOf } from "./text";

type Placed = Pick<Entry, "finding" | "place">;

/** One to one. A dismissal stays on its line. Only when that is gone does it go to equal code that was written since. */
export function matchDismissals<Found extends Placed>(
  found: readonly Found[],
  dismissals: readonly Dismissal[],
  file: TrackedFile,
): Map<Found, Dismissal> {
  const pairs = new Map<Found, Dismissal>();
  if (dismissals.length === 0) return pairs;
  const byFingerprint = groupBy(found, ({ finding }) => fingerprintOf(finding));
  const freeFor = ({ fingerprint, isOfVersion1 }: Dismissal): Found[] => {
    const hadIt = ({ finding }: Found) => isOfVersion1 && fingerprintsWithWholeAddress(finding).includes(fingerprint);
    return (byFingerprint.get(fingerprint) ?? found.filter(hadIt)).filter((each) => !pairs.has(each));
  };
  let waiting = dismissals;
  for (const choose of [onOwnLine, inOwnFunction, anywhere]) {
    waiting = waiting.filter((dismissal) => {
      const chosen = choose(freeFor(dismissal), dismissal, file);
      if (chosen) pairs.set(chosen, dismissal);
      return !chosen;
    });
  }
  return pairs;
}

/** The dismissals of these findings as they stand now, for a later text to be compared with. */
export function dismissalsOf(dismissed: readonly Placed[], all: readonly Placed[], file: TrackedFile): Dismissal[] {
  const others = dismissed.length > 0 ? all.filter((each) => !dismissed.includes(each)) : [];
  const twins = groupBy(others, ({ finding }) => fingerprintOf(finding));
  return dismissed.map((each) => {
    const { id, surroundings } = each.finding;
    const fingerprint = fingerprintOf(each.finding);
    const isInText = each.place.revision === undefined;
    return {
      path: file.uri,
      fingerprint,
      id,
      surroundings,
      seen: file.text && isInText ? { digest: file.text.digest, line: lineOf(each, file) } : undefined,
      twins: twins.get(fingerprint)?.map(({ finding }) => finding.surroundings ?? ""),
    };
  });
}

/** The dismissal that version 1 made on the sink of a flow, which now stands on the way there. */
export function dismissalOfSink(
  { finding, place, trace }: Pick<Entry, "finding" | "place" | "trace">,
  dismissalsIn: (uri: string) => readonly Dismissal[],
): Dismissal | undefined {
  const sink = trace.at(-1);
  if (!sink || (sink.file === place.file && sink.location.line === place.location.line)) return undefined;
  const isOfSink = ({ isOfVersion1, fingerprint }: Dismissal) =>
    isOfVersion1 && fingerprint === fingerprintOf({ rule: finding.rule, location: sink.location });
  return dismissalsIn(sink.file).find(isOfSink);
}

function onOwnLine<Found extends Placed>(equals: Found[], { seen, id }: Dismissal, file: TrackedFile) {
  const line = seen && file.successionOf(seen.digest)?.lineNow(seen.line);
  const onLine = equals.filter((each) => lineOf(each, file) === line);
  return onLine.find(({ finding }) => finding.id === id) ?? onLine[0];
}

function inOwnFunction<Found extends Placed>(equals: Found[], dismissal: Dismissal, file: TrackedFile) {
  const best = anywhere(equals, dismissal, file);
  return functionPartOf(best?.finding.surroundings) === functionPartOf(dismissal.surroundings) ? best : undefined;
}

function anywhere<Found extends Placed>(equals: Found[], dismissal: Dismissal, file: TrackedFile): Found | undefined {
  const { seen, surroundings, twins = [] } = dismissal;
  const succession = file.successionOf(seen?.digest);
  const expectedLine = seen && succession?.expectedLine(seen.line);
  const isNew = (each: Found) => succession?.isNew({ first: lineOf(each, file), last: lineOf(each, file) }) ?? true;
  // Version 1 made an id with no surroundings.
  const named = withIds(equals.map((each) => ({ ...each.finding, surroundings: undefined, each })))
    .filter(({ id, each }) => !succession?.earlier && [id, each.finding.id].includes(dismissal.id))
    .map(({ each }) => each);
  const merits: ((each: Found) => number | boolean)[] = [
    isNew,
    ({ finding }) => finding.surroundings === surroundings,
    ({ finding }) => functionPartOf(finding.surroundings) === functionPartOf(surroundings),
    (each) => named.includes(each),
    (each) => -Math.abs(lineOf(each, file) - (expectedLine ?? 0)),
  ];
  const bestFirst = equals.toSorted((a, b) => merits.reduce((order, merit) => order || +merit(b) - +merit(a), 0));
  // A twin whose own line was edited is new too, and still itself.
  for (const twin of twins) {
    const index = bestFirst.findLastIndex(({ finding }) => (finding.surroundings ?? "") === twin);
    if (index >= 0) bestFirst.splice(index, 1);
  }
  return bestFirst.find(isNew);
}

function lineOf({ place }: Placed, { text }: TrackedFile): number {
  return textLineOf(place.location, text ?? {});
}
