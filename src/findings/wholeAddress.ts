// Version 1 masked all of an address that holds a password. A dismissal keeps no code, only the fingerprint of that.
import { MASK_CHARACTER } from "../core/secrets";
import { fingerprintOf, TELLING_LENGTH } from "./fingerprint";
import type { Finding } from "./report";

const UP_TO_PASSWORD = /\b[a-z][a-z\d+]{0,20}:\/\/[^\s:/]{0,100}:\*{2,}/i;

/** Those that version 1 may have given the finding. A secret's quote does not tell how long its address is. */
export function fingerprintsWithWholeAddress({ rule, location }: Pick<Finding, "rule" | "location">): string[] {
  const address = location && UP_TO_PASSWORD.exec(location.quote);
  if (!address) return [];
  const { index, input } = address;
  return Array.from({ length: TELLING_LENGTH }, (_, more) => {
    const length = address[0].length + more;
    const quote = input.slice(0, index) + MASK_CHARACTER.repeat(length) + input.slice(index + length);
    return fingerprintOf({ rule, location: { ...location, quote } });
  });
}
