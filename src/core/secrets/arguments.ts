// Passwords that have no name, and are known by their place in a command, a call or a statement.
import { closesString, readQuoted, readWord } from "./literals";
import { isReference } from "./looks";
import { anyOf, isAt } from "./patterns";
import { passwordAt, type Secret, type Source } from "./secret";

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
}

const raw = String.raw;
const OTHER_OPTIONS = raw`(?:[^\n|;&]|\\\r?\n){0,300}?`;
const option = (spelling: string): string => raw`(?=[\s"'])${OTHER_OPTIONS}[ \t"']${spelling}`;
const THEN_VALUE = raw`(?:[ \t]{1,20}|["'], ?)?(?![\s-])`;
const ARGUMENT = raw`\s{0,80}(?:"[^"\n]{0,200}"|'[^'\n]{0,200}'|[\w.$>-]{1,60}),`;
const argument = (index: number): string => raw`(?: ?[=:] ?)?\((?:${ARGUMENT}){${index}}\s{0,80}`;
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
    ],
    link: argument(1),
    needsQuotes: true,
  },
  { words: ["auth", "login"], link: argument(1), needsQuotes: true, isGuess: true },
  { words: ["getConnection", "PDO", "mysqli", "mysqli_connect", "PlainAuth"], link: argument(2), needsQuotes: true },
];

const BY_WORD = new Map(
  POSITIONS.flatMap((position) => {
    const link = new RegExp(position.link, "y");
    return position.words.map((word) => [word, { ...position, link }] as const);
  }),
);
const LONGEST_FIRST = [...BY_WORD.keys()].sort((a, b) => b.length - a.length);
const WORDS = new RegExp(raw`\b${anyOf(...LONGEST_FIRST)}\b`, "g");
const PORT_MAPPING = /["']?[\d.]{2,20}:\d/y;
const MIN_LENGTH = 3;
const MAX_INSPECTED_LENGTH = 300;

export function passwordsByPosition({ text }: Source): Secret[] {
  const words = new RegExp(WORDS);
  const secrets: Secret[] = [];
  for (let match; (match = words.exec(text));) {
    const position = BY_WORD.get(match[0]);
    if (!position || !isAt(position.link, text, words.lastIndex)) continue;
    const start = position.link.lastIndex;
    if (closesString(text, start) || isAt(PORT_MAPPING, text, start)) continue;
    const span = readQuoted(text, start) ?? (position.needsQuotes ? undefined : readWord(text, start));
    if (!span) continue;
    const value = text.slice(span.start, span.end);
    if (value.length < MIN_LENGTH || (value.length <= MAX_INSPECTED_LENGTH && isReference(value))) continue;
    secrets.push(passwordAt(span, { name: position.name ?? "password", isGuess: position.isGuess }));
    words.lastIndex = span.end;
  }
  return secrets;
}
