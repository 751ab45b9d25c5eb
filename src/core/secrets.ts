import { posix } from "node:path";
import { lintSource } from "@secretlint/core";
import { rules as presetRules } from "@secretlint/secretlint-rule-preset-recommend";
import type { Document } from "./document";

export interface Secret {
  start: number;
  end: number;
  /** What it is, in words that hold nothing of the secret. */
  kind: string;
  /** It has the form of a real service's credential, rather than just a telling name. */
  hasKnownFormat: boolean;
  /** The name that it is assigned to or compared with. */
  name?: string;
}

export const MASK_CHARACTER = "*";

const KEY_FILE =
  /^(id_(rsa|dsa|ecdsa|ed25519)|\.netrc|\.pgpass|\.htpasswd|.*\.(pem|key|p8|p12|pfx|ppk|jks|keystore))$/i;
const ENV_FILE = /^(\.env(\..*|rc)?|.*\.env)$/i;
const CONFIG_FILE = /(\.(ya?ml|properties|ini|cfg|conf|toml)|^\.npmrc|^\.pypirc)$/i;

const KNOWN_FORMATS: Record<string, RegExp> = {
  "Stripe key": /\b[sr]k_live_\w{16,}/dg,
  "Google API key": /\bAIza[\w-]{35}/dg,
  "AWS access key": /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/dg,
  "JSON web token": /\beyJ[\w-]{10,}\.eyJ[\w-]{10,}\.[\w-]{10,}/dg,
  "private key": /-----BEGIN [A-Z ]*PRIVATE KEY-----(?<value>(?:[\w+/=\s\\"':,.]|-(?!----)){40,})/dg,
};

const SECRET_NAME = String.raw`(?<name>pass(?:word|wd|phrase)|(?<![a-z])pass|pwd|secret(?:_key_base)?|_salt|token|(?:api|access|secret|private|auth|signing|encryption|crypto|jwt)[_-]?key)`;
// A token that is compared with a text is mostly a lexer's.
const OPERATOR = String.raw`(?::=|=>|[:=]|(?<!token\W{0,3})(?:[!=]==?|\.equals\())`;
const QUOTED_ASSIGNMENT = new RegExp(
  String.raw`${SECRET_NAME}["'\]]{0,2}(?:\s*:\s*\w+)?\s*${OPERATOR}\s*b?(?<quote>["'\`])(?<value>[^"'\`\n]{4,})\k<quote>`,
  "dgi",
);
const BARE_ASSIGNMENT = new RegExp(String.raw`${SECRET_NAME}[ \t]*[:=][ \t]*(?<value>[^\s"'#]\S{3,})`, "dgi");
/** A default for a setting that the environment lacks. */
const FALLBACK = new RegExp(
  String.raw`${SECRET_NAME}["'\])]{0,2}[ \t]*(?:\|\||\?\?|(?<=(?:getenv|environ\.get)\(.{1,60}),(?: *default=)?)\s*(?<quote>["'])(?<value>[^"'\n]{4,})\k<quote>`,
  "dgi",
);
const COMMAND_ARGUMENT =
  /(?:--[\w-]{0,30}(?:password|token|secret|api-?key)[ \t]+["']?|\bcurl\b[^\n]{0,200}?[ \t](?:-u|--user) +["']?[\w.@-]+:)(?<value>[^\s"'`$<{-][^\s"'`]{3,})/dgi;
// A plain word after the scheme's name is prose, as in "Basic authentication".
const AUTHORIZATION = /\b(?:Bearer|Basic) +(?![A-Z]?[a-z]+(?:[-/][a-z]+)*(?![\w+/=~-]))(?<value>[\w.~+/-]{8,}=*)/dg;
const PLACEHOLDER = /^(?:[$%#]?\{.*|\$\w+|<.*>|\*+|true|false|null|none)$/i;

/** Key files and `.env` files are checked for secrets, but never sent to a model. */
export function isSecretsFile(path: string): boolean {
  const name = posix.basename(path);
  return KEY_FILE.test(name) || ENV_FILE.test(name);
}

/** In order of position, with no overlaps. */
export async function findSecrets(text: string, path: string): Promise<Secret[]> {
  const hasBareValues = isSecretsFile(path) || CONFIG_FILE.test(posix.basename(path));
  const assigned = [QUOTED_ASSIGNMENT, FALLBACK, COMMAND_ARGUMENT, AUTHORIZATION]
    .concat(hasBareValues ? [BARE_ASSIGNMENT] : [])
    .flatMap((pattern) => matches(text, pattern, "password or key", false))
    .filter(({ start, end }) => !PLACEHOLDER.test(text.slice(start, end)));
  const known = Object.entries(KNOWN_FORMATS).flatMap(([kind, pattern]) => matches(text, pattern, kind, true));
  return mergeOverlaps([...known, ...(await lint(text, path)), ...assigned]);
}

/** Every other character, and every line break, stays where it was. */
export function maskSecrets(text: string, secrets: readonly Pick<Secret, "start" | "end">[]): string {
  let masked = "";
  for (const { start, end } of secrets) {
    masked += text.slice(masked.length, start) + text.slice(start, end).replace(/[^\n]/g, MASK_CHARACTER);
  }
  return masked + text.slice(masked.length);
}

export async function maskText(text: string, path = "text"): Promise<string> {
  return maskSecrets(text, await findSecrets(text, path));
}

export async function maskDocument(document: Document): Promise<Document> {
  return document.withText(await maskText(document.text, document.path));
}

/**
 * Every credential that the rules know is a long word with a digit or with capitals after a lower-case prefix, part of
 * an address, or one of these few. Most files have none.
 */
const SIGNS_OF_CREDENTIAL = [
  /(?<![\w-])(?=[\w-]{32})(?:[A-Za-z_-]*\d|[\w-]{0,40}?[a-z][_-][a-z_-]{0,40}[A-Z])/,
  /:\/\/[^\s@]{0,600}@/,
  /PRIVATE KEY|_authToken|hooks\.slack|xox.-|xapp-|glpat-|glc_|ops_ey|\bvc._|\bSG\./,
  /secret_?access_?key/i,
];

async function lint(content: string, filePath: string): Promise<Secret[]> {
  if (!SIGNS_OF_CREDENTIAL.some((sign) => sign.test(content))) return [];
  // A comment in the text must not be able to turn masking off.
  const rules = presetRules.filter(({ meta }) => meta.type === "scanner").map((rule) => ({ id: rule.meta.id, rule }));
  const { messages } = await lintSource({
    // With no extension, no rule goes to the disk for the file.
    source: { content, filePath, ext: "", contentType: "text" },
    options: { config: { rules }, noPhysicFilePath: true },
  });
  return messages.map(({ range: [start, end], ruleId }) => {
    return { start, end, kind: `${ruleId.replace(/.*rule-/, "")} credential`, hasKnownFormat: true };
  });
}

function matches(text: string, pattern: RegExp, kind: string, hasKnownFormat: boolean): Secret[] {
  return Array.from(text.matchAll(pattern), ({ indices, index, groups }) => {
    const [start, end] = indices?.groups?.value ?? indices?.[0] ?? [0, 0];
    const name = groups?.name && /[\w-]*$/.exec(text.slice(Math.max(index - 40, 0), index))?.[0] + groups.name;
    return { start, end, kind, hasKnownFormat, name };
  });
}

function mergeOverlaps(secrets: Secret[]): Secret[] {
  const merged: Secret[] = [];
  for (const secret of secrets.sort((a, b) => a.start - b.start)) {
    const previous = merged.at(-1);
    if (!previous || previous.end <= secret.start) merged.push(secret);
    else {
      const named = previous.hasKnownFormat ? previous : secret;
      merged[merged.length - 1] = { ...named, start: previous.start, end: Math.max(previous.end, secret.end) };
    }
  }
  return merged;
}
