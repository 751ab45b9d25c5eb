import type { Span } from "../document";
import { matchAt } from "./patterns";
import type { Secret, SearchedText } from "./secret";

const PADDING = /={0,2}/y;
const PRINTABLE = /^[ -~\s]+$/;
const SAMPLE_LENGTH = 32;

const decode = (encoded: string): string => Buffer.from(encoded, "base64").toString("latin1");

/** Base64 that holds a secret is one, whatever it is called. */
export function encodedSecrets(
  { text }: SearchedText,
  longWords: readonly Span[],
  find: (source: SearchedText) => Secret[],
): Secret[] {
  const secrets: Secret[] = [];
  for (const { start, end } of longWords) {
    const encoded = text.slice(start, end);
    if (!PRINTABLE.test(decode(encoded.slice(0, SAMPLE_LENGTH)))) continue;
    const inside = find({ text: decode(encoded), path: "", syntax: "text" });
    const secret = inside.find(({ isGuess }) => !isGuess) ?? inside[0];
    if (secret) secrets.push({ ...secret, start, end: end + (matchAt(PADDING, text, end)?.length ?? 0) });
  }
  return secrets;
}
