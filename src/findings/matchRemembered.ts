import { pairByKey, type Remembered } from "./fingerprint";
import { functionPartOf } from "./surroundings";

type Key = (known: Remembered) => string;

const inFunction: Key = ({ fingerprint, surroundings }) => fingerprint + functionPartOf(surroundings);
/** Closest first. */
const IN_PLACE: Key[] = [
  ({ fingerprint, surroundings, path }) => fingerprint + surroundings + path,
  (known) => inFunction(known) + known.path,
  ({ fingerprint, path }) => fingerprint + path,
];
const MOVED: Key[] = [inFunction, ({ fingerprint }) => fingerprint];

/**
 * Gives each entry to at most one finding, so a copy of known code is new. An entry matches in its own function, else
 * in its own file, or anywhere once its code `hasLeft` that file. Of equal findings, the earlier is served first.
 */
export function matchRemembered<Found extends Remembered, Entry extends Remembered>(
  findings: readonly Found[],
  entries: readonly Entry[],
  hasLeft: (entry: Entry) => boolean,
): Map<Found, Entry> {
  const pairs = new Map<Found, Entry>();
  let waiting = entries;
  for (const key of [...IN_PLACE, ...MOVED]) {
    if (key === MOVED[0]) waiting = waiting.filter(hasLeft);
    const unpaired = findings.filter((finding) => !pairs.has(finding));
    for (const [finding, entry] of pairByKey(unpaired, waiting, key, key)) pairs.set(finding, entry);
    const taken = new Set(pairs.values());
    waiting = waiting.filter((entry) => !taken.has(entry));
  }
  return pairs;
}
