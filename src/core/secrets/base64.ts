import type { Secret, Source } from "./secret";

const ENCODED = /(?<![A-Za-z\d+/])[A-Za-z\d+/]{32,}={0,2}/g;
const PRINTABLE = /^[ -~\s]+$/;
const SAMPLE_LENGTH = 32;

const decode = (encoded: string): string => Buffer.from(encoded, "base64").toString("latin1");

/** Base64 that holds a secret is one, whatever it is called. */
export function encodedSecrets({ text }: Source, find: (source: Source) => Secret[]): Secret[] {
  const secrets: Secret[] = [];
  for (const { 0: encoded, index } of text.matchAll(ENCODED)) {
    if (!PRINTABLE.test(decode(encoded.slice(0, SAMPLE_LENGTH)))) continue;
    const inside = find({ text: decode(encoded), path: "", syntax: "text" });
    const secret = inside.find(({ isGuess }) => !isGuess) ?? inside[0];
    if (secret) secrets.push({ ...secret, start: index, end: index + encoded.length });
  }
  return secrets;
}
