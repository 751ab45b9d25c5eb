import { pairByKey, type Remembered } from "./fingerprint";
import { functionPartOf, routePartOf } from "./surroundings";

/** Where an entry's code may have gone. */
export interface Moves<Entry> {
  hasLeftFile: (entry: Entry) => boolean;
  /** Whether equal code in another function, on another route, may be its own. By default it may. */
  mayBeAnywhere?: (entry: Entry) => boolean;
}

type Place = (known: Remembered) => string | undefined;

const inFunction: Place = ({ surroundings }) => functionPartOf(surroundings);
const onRoute: Place = ({ surroundings }) => routePartOf(surroundings) || undefined;
const anywhere: Place = () => "";
/** Closest first. */
const PLACES: Place[] = [({ surroundings = "" }) => surroundings, inFunction, onRoute, anywhere];

/**
 * Gives each entry to at most one finding, so a copy of known code is new. An entry matches in its own file before
 * another, and in its own function or on its own route before elsewhere. Of equal findings, the earlier is served first.
 */
export function matchRemembered<Found extends Remembered, Entry extends Remembered>(
  findings: readonly Found[],
  entries: readonly Entry[],
  { hasLeftFile, mayBeAnywhere = () => true }: Moves<Entry>,
): Map<Found, Entry> {
  const pairs = new Map<Found, Entry>();
  let waiting = entries;
  for (const isInOwnFile of [true, false]) {
    if (!isInOwnFile) waiting = waiting.filter(hasLeftFile);
    for (const placeOf of PLACES) {
      const key = (known: Remembered) => {
        const place = placeOf(known);
        return place === undefined ? undefined : `${known.fingerprint} ${place} ${isInOwnFile && known.path}`;
      };
      const unpaired = findings.filter((finding) => !pairs.has(finding));
      const offered = placeOf === anywhere && unpaired.length > 0 ? waiting.filter(mayBeAnywhere) : waiting;
      for (const [finding, entry] of pairByKey(unpaired, offered, key, key)) pairs.set(finding, entry);
      const taken = new Set(pairs.values());
      waiting = waiting.filter((entry) => !taken.has(entry));
    }
  }
  return pairs;
}
