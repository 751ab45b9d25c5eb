// Credentials that have the form of one service or standard.
import { lintSource } from "@secretlint/core";
import { rules as presetRules } from "@secretlint/secretlint-rule-preset-recommend";
import type { Span } from "../document";
import { matchesOf, spanOfValue } from "./patterns";
import type { Secret, SearchedText } from "./secret";

const KEY_HEADER = "-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----";
const KEY_FOOTER = "-----END [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----";
/** With what it takes to write one in code or in a comment. Code that only names the header has no base64 after it. */
const KEY_BODY = String.raw`(?=[^]{0,200}?[A-Za-z\d+/]{32})(?:[\w+/=\s\\"':,.#*]+|-(?!----)){1,1000}`;

const KNOWN_FORMATS = Object.entries({
  "Stripe key": /\b[sr]k_live_\w{16,}/dg,
  "Google API key": /\bAIza[\w-]{35}/dg,
  "AWS access key": /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/dg,
  "JSON web token": /eyJ(?<![\w-]{4})[\w-]{10,}\.eyJ[\w-]{10,}\.[\w-]{10,}/dg,
  "private key": new RegExp(`${KEY_HEADER}(?!.{0,20}-----END)${KEY_BODY}(?:${KEY_FOOTER})?`, "dg"),
});

export function knownFormats({ text }: SearchedText): Secret[] {
  return KNOWN_FORMATS.flatMap(([kind, pattern]) =>
    matchesOf(pattern, text).map((match) => ({ ...spanOfValue(match), kind, hasKnownFormat: true })),
  );
}

/**
 * Every credential that the rules know is a long word with a digit or with capitals after a lower-case prefix, or one
 * of these few. Most files have none.
 */
const LIKE_A_TOKEN = /(?<![\w-])(?=[\w-]{32})(?:[A-Za-z_-]*\d|[\w-]{0,40}?[a-z][_-][a-z_-]{0,40}[A-Z])/;
const SIGNS_OF_CREDENTIAL = [
  /_authToken|hooks\.slack|xox.-|xapp-|glpat-|glc_|ops_ey|\bvc._|\bSG\./,
  /secret_?access_?key/i,
];
/** Assay finds these itself, and masks the password of an address without its host. */
const REPLACED_RULE = /rule-(?:basicauth|database-connection-string|privatekey)$/;

export async function credentialsOfServices(
  { text, path }: SearchedText,
  longWords: readonly Span[],
): Promise<Secret[]> {
  const hasToken = longWords.some(({ start, end }) => LIKE_A_TOKEN.test(text.slice(start, end)));
  if (!hasToken && !SIGNS_OF_CREDENTIAL.some((sign) => sign.test(text))) return [];
  // A comment in the text must not be able to turn masking off.
  const rules = presetRules
    .filter(({ meta }) => meta.type === "scanner" && !REPLACED_RULE.test(meta.id))
    .map((rule) => ({ id: rule.meta.id, rule }));
  const { messages } = await lintSource({
    // With no extension, no rule goes to the disk for the file.
    source: { content: text, filePath: path, ext: "", contentType: "text" },
    options: { config: { rules }, noPhysicFilePath: true },
  });
  return messages.map(({ range: [start, end], ruleId }) => {
    return { start, end, kind: `${ruleId.replace(/.*rule-/, "")} credential`, hasKnownFormat: true };
  });
}
