import type { Span } from "../document";
import { loginsInAddresses } from "./addresses";
import { passwordsByPosition } from "./arguments";
import { encodedSecrets } from "./base64";
import { syntaxOf } from "./files";
import { findKeys } from "./keys";
import { type KnownSecret, placesOfKnown } from "./known";
import { credentialsOfServices, knownFormats } from "./knownFormats";
import { secretsOfLoginFile } from "./loginFiles";
import { longWords } from "./longWords";
import { namedSecrets } from "./namedSecrets";
import type { Secret, SearchedText } from "./secret";

export { isProse, isSecretsFile, languageOf } from "./files";
export type { Secret } from "./secret";

export const MASK_CHARACTER = "*";

/** All that may be a secret, in order of position and with no overlaps. Analysis judges which of them count. */
export async function findSecrets(text: string, path: string): Promise<Secret[]> {
  const source = { text, path, syntax: syntaxOf(path, text) };
  const words = longWords(text);
  return mergeOverlaps([
    ...(await credentialsOfServices(source, words)),
    ...encodedSecrets(source, words, plainSecrets),
    ...plainSecrets(source),
  ]);
}

/** Every other character, and every line break, stays where it was. */
export function maskSecrets(text: string, secrets: readonly Span[]): string {
  let masked = "";
  for (const secret of secrets.toSorted((a, b) => a.start - b.start)) {
    const start = Math.max(secret.start, masked.length);
    masked += text.slice(masked.length, start) + text.slice(start, secret.end).replace(/[^\r\n]/g, MASK_CHARACTER);
  }
  return masked + text.slice(masked.length);
}

/** For a text that stands alone. A project's files, and what may repeat their secrets, go through its `MaskedView`. */
export async function maskText(text: string, path = "text", known: readonly KnownSecret[] = []): Promise<string> {
  const byText = placesOfKnown(text, path, [...known, ...findKeys([{ path, text }])]);
  return maskSecrets(text, [...(await findSecrets(text, path)), ...byText]);
}

const FINDERS = [knownFormats, loginsInAddresses, namedSecrets, passwordsByPosition, secretsOfLoginFile];

function plainSecrets(source: SearchedText): Secret[] {
  return FINDERS.flatMap((find) => find(source));
}

function mergeOverlaps(secrets: Secret[]): Secret[] {
  const merged: Secret[] = [];
  for (const secret of secrets.sort((a, b) => a.start - b.start)) {
    const previous = merged.at(-1);
    if (!previous || previous.end <= secret.start) merged.push(secret);
    else {
      const surer = evidenceFor(secret) > evidenceFor(previous) ? secret : previous;
      merged[merged.length - 1] = { ...surer, start: previous.start, end: Math.max(previous.end, secret.end) };
    }
  }
  return merged;
}

function evidenceFor({ hasKnownFormat, login, isGuess }: Secret): number {
  if (hasKnownFormat) return 3;
  if (login) return 2;
  return isGuess ? 0 : 1;
}
