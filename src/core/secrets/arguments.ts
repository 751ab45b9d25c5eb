// Passwords that have no name, and are known by their place in a command, a call or a statement.
import type { Span } from "../document";
import { LIST_ITEM } from "./lists";
import { closesString, readQuoted, readWord } from "./literals";
import { isReference } from "./looks";
import { anyOf, isAt } from "./patterns";
import { passwordAt, type Secret, type SearchedText } from "./secret";

interface Position {
  /** The names of the commands or functions. */
  words: string[];
  /** From the end of such a word to the password. */
  link: string;
  needsQuotes?: boolean;
  /** What the secret is, if not a password. */
  name?: string;
  /** Other things are passed there too. */
  isGuess?: boolean;
  /** The string there is `user:password`. */
  hasUser?: boolean;
}

const raw = String.raw;
const OTHER_OPTIONS = raw`(?:[^\n|;&]|\\\r?\n){0,300}?`;
const option = (spelling: string): string => raw`(?=[\s"'])${OTHER_OPTIONS}[ \t"']${spelling}`;
const THEN_VALUE = raw`(?:[ \t]{1,20}|["'], ?)?(?![\s-])`;
const OPENING = raw`(?: ?[=:] ?)?\(`;
/** Ruby may leave the brackets out. Without a receiver, most names could as well be words of a sentence. */
const WITHOUT_BRACKETS = raw`(?<=\.\w{1,30}|_auth) (?=[\w@"'])`;
const argument = (index: number, lastIndex = index): string =>
  raw`${anyOf(OPENING, WITHOUT_BRACKETS)}(?:${LIST_ITEM}){${index},${lastIndex}}\s{0,80}`;
const NEXT_ARGUMENT = raw`\s{0,80},\s{0,80}`;
/** Java takes a password as characters, which tells it from the other arguments of a name as common as `load`. */
const AS_CHARACTERS = raw`(?="[^"\n]{1,200}"\.toCharArray\()`;
const TO_BYTES = raw`(?:(?:\[\]byte|bytes|[\w.]{1,40}\.GetBytes)\(\s{0,80})?`;
const USER_AND_PASSWORD = raw`(?=[bf$]?["'\`][\w.@+$#{}\\-]{0,100}:(?!//)[^\s"'\`]{1,200}["'\`])`;
const THEN_ENCODED = raw`(?=\S{1,300}?(?: ?["'][\w-]{1,10}["'])?\)\s{0,80}\.toString\(["']base64)`;
/** A plain word after the scheme's name is prose, as in "Basic authentication". */
const NO_PROSE = raw`(?![A-Z]?[a-z]+(?:[-/][a-z]+){0,9}(?![\w+/=~-]))`;

const POSITIONS: Position[] = [
  {
    words: ["mysql", "mysqldump", "mysqladmin", "mysqlimport", "mariadb", "mariadb-dump"],
    link: option(raw`-p(?!\s|["'][,\]])`),
  },
  {
    words: ["mongo", "mongosh", "mongodump", "mongorestore", "docker login", "podman login", "az login", "oc login"],
    link: option(`-p${THEN_VALUE}`),
  },
  { words: ["sshpass"], link: raw`[ \t]+-p${THEN_VALUE}` },
  { words: ["redis-cli"], link: option(`-a${THEN_VALUE}`) },
  { words: ["sqlcmd", "bcp", "mosquitto_pub", "mosquitto_sub"], link: option(`-P${THEN_VALUE}`) },
  { words: ["ldapsearch", "ldapadd", "ldapmodify"], link: option(`-w${THEN_VALUE}`) },
  { words: ["curl"], link: option(raw`(?:-u|--(?:proxy-)?user)[ \t=]{0,20}["']?[\w.@$\{}-]{0,100}:`) },
  { words: ["openssl"], link: option(raw`-pass(?:in|out)? ["']?pass:`) },
  { words: ["ConvertTo-SecureString"], link: " +(?:-String +)?", needsQuotes: true },
  { words: ["IDENTIFIED", "identified"], link: raw`(?: (?:WITH|with) \w{1,40})? (?:BY|by) +`, needsQuotes: true },
  { words: ["Bearer", "Basic"], link: raw` +${NO_PROSE}(?=[\w.~+/-]{8})`, name: "token" },
  {
    words: ["Authorization"],
    link: raw`["']?[:,] ?["']?(?:[Tt]oken|bearer|Bot|ApiKey) +(?=[\w.~+/-]{8})`,
    name: "token",
  },
  {
    words: [
      ...["basic_auth", "basicAuth", "BasicAuth", "HTTPBasicAuth", "HTTPDigestAuth", "SetBasicAuth"],
      ...["NetworkCredential", "PasswordAuthentication", "UsernamePasswordCredentials", "BasicAWSCredentials"],
      ...["digest_auth", "HTTPProxyAuth", "withBasicAuth", "withDigestAuth", "setBasicAuth", "basicAuthentication"],
      ...["Credentials.basic", "UserPassword", "simple_bind", "simple_bind_s"],
      ...["X509Certificate2", "PKCS12.new", "pkcs12.Decode", "pkcs12.DecodeChain", "load_key_and_certificates"],
    ],
    link: argument(1),
    needsQuotes: true,
  },
  { words: ["auth", "login", "Login"], link: argument(1), needsQuotes: true, isGuess: true },
  { words: ["oci_connect", "oci_pconnect"], link: argument(1), needsQuotes: true },
  {
    words: [
      ...["getConnection", "DriverManagerDataSource", "Sequelize", "PlainAuth", "MySQLdb.connect", "pymysql.connect"],
      ...["PDO", "mysqli", "mysqli_connect", "mysql_connect", "mysql_pconnect", "real_connect", "odbc_connect"],
      ...["ftp_login", "ldap_bind", "imap_open", "ssh2_auth_password", "openssl_pkcs12_read", "FTP", "FTP_TLS"],
    ],
    link: argument(2),
    needsQuotes: true,
  },
  { words: ["mysqli_real_connect"], link: argument(3), needsQuotes: true },
  {
    words: [
      ...["load", "store", "init", "getKey", "setKeyEntry", "KeyStore.getInstance", "PasswordProtection", "PBEKeySpec"],
      ...["loadKeyMaterial", "loadTrustMaterial"],
    ],
    link: `${argument(0, 2)}${AS_CHARACTERS}`,
  },
  { words: ["CURLOPT_PASSWORD", "CURLOPT_PROXYPASSWORD", "CURLOPT_KEYPASSWD"], link: NEXT_ARGUMENT, needsQuotes: true },
  {
    words: ["CURLOPT_USERPWD", "CURLOPT_PROXYUSERPWD", "USERPWD", "PROXYUSERPWD"],
    link: NEXT_ARGUMENT,
    needsQuotes: true,
    hasUser: true,
  },
  {
    words: [
      ...["btoa", "base64_encode", "b64encode", "encode64", "strict_encode64", "encodeBase64String"],
      ...["encodeToString", "EncodeToString", "ToBase64String"],
    ],
    link: `${argument(0)}${TO_BYTES}${USER_AND_PASSWORD}`,
    hasUser: true,
    isGuess: true,
  },
  { words: ["Buffer.from"], link: `${argument(0)}${USER_AND_PASSWORD}${THEN_ENCODED}`, hasUser: true, isGuess: true },
];

const BY_WORD = new Map(
  POSITIONS.flatMap((position) => {
    const link = new RegExp(position.link, "y");
    return position.words.map((word) => [word, { ...position, link }] as const);
  }),
);
const LONGEST_FIRST = [...BY_WORD.keys()]
  .sort((a, b) => b.length - a.length)
  .map((word) => word.replaceAll(".", "\\."));
const WORDS = new RegExp(raw`\b${anyOf(...LONGEST_FIRST)}\b`, "g");
const PORT_MAPPING = /["']?[\d.]{2,20}:\d/y;
const BASIC_SCHEME = /["'`]Basic[ "']/;
/** As in the `User:1234` that an API encodes to name a record. */
const NUMERIC_ID = /^\d{1,20}$/;
const NEARBY = 200;
const MIN_LENGTH = 3;
const MAX_INSPECTED_LENGTH = 300;

export function passwordsByPosition({ text }: SearchedText): Secret[] {
  WORDS.lastIndex = 0;
  const secrets: Secret[] = [];
  for (let match; (match = WORDS.exec(text));) {
    const position = BY_WORD.get(match[0]);
    if (!position || !isAt(position.link, text, WORDS.lastIndex)) continue;
    const start = position.link.lastIndex;
    if (closesString(text, start) || isAt(PORT_MAPPING, text, start)) continue;
    const given = readQuoted(text, start) ?? (position.needsQuotes ? undefined : readWord(text, start));
    if (!given) continue;
    const span = position.hasUser ? withoutUser(text, given) : given;
    const value = text.slice(span.start, span.end);
    if (value.length < MIN_LENGTH || (value.length <= MAX_INSPECTED_LENGTH && isReference(value))) continue;
    const isGuess = position.isGuess && !(position.hasUser && isNearBasicScheme(text, start));
    if (isGuess && position.hasUser && NUMERIC_ID.test(value)) continue;
    secrets.push(passwordAt(span, { name: position.name ?? "password", isGuess }));
    WORDS.lastIndex = span.end;
  }
  return secrets;
}

function withoutUser(text: string, { start, end }: Span): Span {
  return { start: start + text.slice(start, end).indexOf(":") + 1, end };
}

function isNearBasicScheme(text: string, position: number): boolean {
  return BASIC_SCHEME.test(text.slice(Math.max(position - NEARBY, 0), position + NEARBY));
}
