// A fingerprint is made from a masked quote, and what is masked varies: with Assay's version, with what is imported,
// and with what other files use as a key. So do the letters of a file in a Windows code page. An entry's own `code`
// still tells whether it is about the same text.
import type { Document, Location } from "../core/document";
import { groupBy } from "../core/groupBy";
import { MASK_CHARACTER } from "../core/secrets";
import { UNKNOWN_CHARACTER } from "../core/text";
import type { BaselineEntry } from "./baselineFile";
import { pairByKey, type Remembered, withoutComments, withoutLayout } from "./fingerprint";

export interface Quoted extends Remembered {
  rule: string;
  location?: Location;
}

const SECRET_RULE = "hardcoded-secret";
const MASKED = /\*\*/;
const LAST_MASK = /(?<![*]\s?)\*[*\s]*…?$/;
const BEYOND_ASCII = /\P{ASCII}+/gu;
/** How far from a secret's quote another version may have begun it. */
const MAX_SHIFT = 200;

/** Gives a finding the fingerprint of an entry that nothing else claims, and that is its code under other masks. */
export function withAcceptedFingerprints<Found extends Quoted>(
  found: readonly Found[],
  entries: readonly BaselineEntry[],
  documentAt: (path: string) => Document | null | undefined,
): Found[] {
  const keyOf = ({ fingerprint, path }: Remembered) => fingerprint + path;
  const exact = pairByKey(found, entries, keyOf, keyOf);
  const claimed = new Set(exact.values());
  // A short mask also fits where a longer one stood.
  const longestFirst = entries.filter((each) => !claimed.has(each)).sort((a, b) => b.code.length - a.code.length);
  const waiting: Map<string, BaselineEntry[]> = groupBy(longestFirst, ({ rule, path }) => rule + path);
  return found.map((finding) => {
    const { rule, path, location } = finding;
    const [others = [], document] = [waiting.get(rule + path), documentAt(path)];
    if (exact.has(finding) || !location || !document) return finding;
    const entry = others.find(
      (each) => isMaskedOtherwise(each, location, document) || isDecodedOtherwise(each, location),
    );
    if (entry) others.splice(others.indexOf(entry), 1);
    return entry ? { ...finding, fingerprint: entry.fingerprint } : finding;
  });
}

function isDecodedOtherwise({ code }: BaselineEntry, { quote }: Location): boolean {
  if (!quote.includes(UNKNOWN_CHARACTER)) return false;
  const plain = (text: string): string => withoutLayout(text).replace(BEYOND_ASCII, UNKNOWN_CHARACTER);
  const text = plain(withoutComments(quote));
  return code.endsWith("…") ? text.startsWith(plain(code.slice(0, -1))) : text === plain(code);
}

function isMaskedOtherwise({ rule, code }: BaselineEntry, location: Location, document: Document): boolean {
  if (![code, location.quote].some((text) => MASKED.test(text))) return false;
  const [start, end] = document.offsetsOf(location);
  const real = withoutComments(document.text.slice(start, end)).trim();
  const reached = endOfFit(code, real, 0);
  if (reached === real.length || (reached !== undefined && code.endsWith("…"))) return true;
  if (rule !== SECRET_RULE || !LAST_MASK.test(code)) return false;

  // Such a quote ends with its secret, of which one version hides more than another: a whole address, or its password.
  const secretStart = start + location.quote.search(LAST_MASK);
  const hiddenLength = code.length - code.search(LAST_MASK);
  for (let from = Math.max(start - MAX_SHIFT, 0); from < Math.min(end, start + MAX_SHIFT); from++) {
    const until = endOfFit(code, document.text, from);
    if (until === undefined) continue;
    if (until - hiddenLength < end && (secretStart < until || (code.endsWith("…") && from <= secretStart))) return true;
  }
  return false;
}

/** Where the masked code ends, if the real text has it at that position. Spacing does not count. */
function endOfFit(code: string, text: string, from: number): number | undefined {
  let position = from;
  const length = code.length - Number(code.endsWith("…"));
  for (let index = 0; index < length; index++) {
    const character = code.charAt(index);
    const isMask = character === MASK_CHARACTER && [code[index - 1], code[index + 1]].includes(MASK_CHARACTER);
    if (!isMask) while (/\s/.test(text.charAt(position))) position++;
    if (character === " ") continue;
    if (isMask ? !text[position] || text[position] === "\n" : text[position] !== character) return undefined;
    position++;
  }
  return position;
}
