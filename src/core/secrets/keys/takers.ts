// The calls and properties that take a key or a password, as code writes them.
import type { Span } from "../../document";
import { anyOf, matchesOf } from "../patterns";
import { readList } from "./expressions";

export interface Taker {
  /** Matches up to the bracket or the space before the arguments, or up to the value that is assigned. */
  pattern: RegExp;
  /** From the end, if negative. */
  position: number;
  /** The argument's name, where it can be passed by one. */
  name?: string;
  /** A name as common as `sign` counts only if it comes from this library. */
  library?: RegExp;
}

const raw = String.raw;
/** Only Ruby leaves the brackets out, and only after a receiver can that be told from a sentence. */
const OPENING = raw`(?:\s?\(|(?<=\.\w{1,20}) (?=[\w@"']))`;

export function callOf(...names: string[]): RegExp {
  return new RegExp(raw`\b${anyOf(...names)}${OPENING}`, "g");
}

const WEB_TOKENS = /jwt|jsonwebtoken|jose/i;
const TAKERS: Taker[] = [
  { pattern: callOf("sign", "verify", "encode", "decode"), position: 1, name: "key", library: WEB_TOKENS },
  { pattern: callOf("Key"), position: 0, library: WEB_TOKENS },
  { pattern: callOf(raw`\w{0,20}Serializer`, raw`\w{0,20}Signer`), position: 0, library: /itsdangerous/ },
  {
    pattern: callOf(
      ...[raw`cookieParser`, raw`cookie-parser["']\)(?=\()`, "Fernet", raw`(?:hmac|AES|DES3?|ARC4|Blowfish)\.new`],
      ...["SecretKeySpec", raw`HMAC(?:SHA)?\d{1,3}`, "hmacShaKeyFor", "SymmetricSecurityKey", "AesGcm"],
      ...["(?:Rfc2898|Password)DeriveBytes", "NewCipher", "NewCookieStore", raw`(?:cookie|memstore)\.NewStore`],
      ...[raw`securecookie\.New`, raw`csrf\.Protect`, raw`middleware\.JWT`],
    ),
    position: 0,
    name: "key",
  },
  {
    pattern: callOf("createHmac", "create(?:C|Dec)ipheriv", "NetworkCredential", raw`HMAC\.(?:hex)?digest`),
    position: 1,
  },
  { pattern: /\bset[ (](?=:session_secret\b)/g, position: 1 },
  {
    pattern: callOf("getConnection", "PDO", "mysqli", "mysqli?_connect", "hash_hmac", "openssl_(?:en|de)crypt"),
    position: 2,
    name: "password",
  },
  { pattern: callOf("signWith", "setSigningKey", "SignedString", raw`hmac\.New`), position: -1 },
  { pattern: /\b(?:secret_key(?:_base)?|(?:JWT_)?SECRET_KEY["']\]) ?=(?!=)/g, position: 0 },
  { pattern: /\bKey ?=(?![=>])/g, position: 0, library: /Cryptography|\baes\b/i },
];
/** Most texts have none of these, and one search tells that sooner than a search for each. */
const ANY_PLAIN_TAKER = new RegExp(anyOf(...TAKERS.flatMap(({ pattern, library }) => (library ? [] : pattern.source))));

const RECEIVER = /(?<=((?:[\w$]{1,40}(?:\(["'][^()]{0,40}\))?(?:\??\.|::|->|\\)){1,5}))/y;
const MAX_USES_IN_A_FILE = 500;
const NAMED = /^\s*(\w+)\s*(?:=(?![=>])|:(?!:))/;

/** The expressions that a text gives as keys to libraries. */
export function keysGivenIn(text: string): Span[] {
  const hasPlainTaker = ANY_PLAIN_TAKER.test(text);
  return TAKERS.flatMap((taker) => (hasPlainTaker || taker.library ? argumentsFor(taker, text) : []));
}

export function argumentsFor({ pattern, position, name, library }: Taker, text: string): Span[] {
  if (library && !library.test(text)) return [];
  const isOfLibrary = library && libraryTest(library, text);
  const uses = matchesOf(pattern, text).filter(
    ({ 0: opening, index }) => !isOfLibrary || opening.endsWith("=") || isOfLibrary(index),
  );
  return uses.slice(0, MAX_USES_IN_A_FILE).flatMap(({ 0: opening, index }) => {
    const given = readList(text, index + opening.length, opening.endsWith("("));
    const nameOf = ({ start, end }: Span) => NAMED.exec(text.slice(start, end))?.[1];
    const unnamed = given.filter((each) => !nameOf(each) && text.slice(each.start, each.end).trim());
    return given.find((each) => name && nameOf(each) === name) ?? unnamed.at(position) ?? [];
  });
}

/** Whether the call at a position has no receiver, or one that names the library or is imported from it. */
function libraryTest(library: RegExp, text: string): (position: number) => boolean {
  let aliases: Set<string> | undefined;
  const isImport = (line: string) => /\b(?:import|require)\b/.test(line) && library.test(line);
  return (position) => {
    RECEIVER.lastIndex = position;
    const receiver = RECEIVER.exec(text)?.[1];
    if (!receiver) return text.charAt(position - 1) !== ".";
    aliases ??= new Set(
      text
        .split("\n")
        .filter(isImport)
        .join(" ")
        .match(/[\w$]+/g),
    );
    return library.test(receiver) || aliases.has(/[\w$]+/.exec(receiver)?.[0] ?? "");
  };
}
