// Files that exist to hold secrets, each in a syntax of its own.
import { posix } from "node:path";
import { lineBefore, readBlock, readIndented, readLine, readQuoted } from "./literals";
import { isReference } from "./looks";
import { matchesOf, spanOfValue } from "./patterns";
import { passwordAt, type Secret, type SearchedText } from "./secret";

const PGPASS_FIELD = String.raw`(?:[^:\\\r\n]|\\.){0,200}:`;
const NETRC_PASSWORD = String.raw`password\s+(?<value>"[^"\r\n]{1,300}"|[^\s"']+)`;

const PASSWORDS_BY_FILE: [RegExp, RegExp][] = [
  [/netrc$/, new RegExp(String.raw`\b${NETRC_PASSWORD}`, "dg")],
  [/pgpass/, new RegExp(`^(?:${PGPASS_FIELD}){4}(?<value>.+)`, "dgm")],
  [/htpasswd$/, /^[^:\r\n]+:(?<value>.+)/dgm],
  // A script that writes a `.netrc`.
  [/^/, new RegExp(String.raw`machine \S{1,200}\s+login \S{1,200}\s+${NETRC_PASSWORD}`, "dg")],
];

export function secretsOfLoginFile(source: SearchedText): Secret[] {
  const { text, path } = source;
  const name = posix.basename(path).toLowerCase();
  const pattern = PASSWORDS_BY_FILE.find(([file]) => file.test(name))?.[1];
  const passwords = (pattern ? matchesOf(pattern, text) : []).map((match) =>
    passwordAt(spanOfValue(match), { name: "password" }),
  );
  return [...passwords, ...dataOfKubernetesSecrets(source)].filter(
    ({ start, end }) => end > start && !isReference(text.slice(start, end)),
  );
}

const DOCUMENT = /^---/m;
const SECRET_KIND = /^kind:[ \t]*["']?Secret\b/m;
const DATA = /^(?:data|stringData):[ \t]*\r?\n/gm;
const KEY = /^[ \t]+([\w.-]+):[ \t]+/gm;

function dataOfKubernetesSecrets({ text, syntax }: SearchedText): Secret[] {
  if (syntax === "code" || !SECRET_KIND.test(text)) return [];
  let offset = 0;
  return text.split(DOCUMENT).flatMap((document) => {
    const documentStart = offset;
    offset += document.length + "---".length;
    if (!SECRET_KIND.test(document)) return [];
    return Array.from(document.matchAll(DATA)).flatMap((data) => {
      const start = documentStart + data.index + data[0].length;
      return valuesOfMapping(text.slice(start, readIndented(text, start, 0).end), start);
    });
  });
}

function valuesOfMapping(mapping: string, offset: number): Secret[] {
  const keys = new RegExp(KEY);
  const secrets: Secret[] = [];
  for (let key; (key = keys.exec(mapping));) {
    const position = keys.lastIndex;
    const column = lineBefore(mapping, position).search(/\S/);
    const { start, end } =
      readQuoted(mapping, position) ?? readBlock(mapping, position, column) ?? readLine(mapping, position);
    secrets.push(passwordAt({ start: offset + start, end: offset + end }, { name: key[1], isGuess: true }));
    keys.lastIndex = end;
  }
  return secrets;
}
