// The ways in which a name is given a value.
import { anchored, anyOf } from "./patterns";

export interface Form {
  /** From the end of the name to the start of the value. */
  link: RegExp;
  /** What must precede the name. */
  before?: RegExp;
  /**
   * How a value with no quotes is read, if it can have none: as the file's syntax has it, as one word, as the text of
   * an element, or as the default in `${NAME:-default}`.
   */
  bare?: "assigned" | "word" | "element" | "default";
  /** Much that is no secret is written this way too. */
  isLoose?: boolean;
  isComparison?: boolean;
}

const raw = String.raw;
const GAP = raw`[ \t]*`;
const SPACE = raw`[ \t]+`;
const QUOTE = raw`\\?["'\`]`;
const behind = (source: string): RegExp => anchored(`(?<=${source})`);

const END_OF_NAME = raw`(?:${QUOTE}|&quot;|\*\*)?(?:${GAP}[\])])?`;
/** A parameter list or a condition that ends in a colon, or a heading above a documentation string. */
const NO_BLOCK = raw`(?!\):|:\r?\n[ \t]*(?:"""|'''))`;
const DECLARED_TYPE = anyOf(
  raw`[?!]?${GAP}:${GAP}(?:&'static |&)?\w[\w.<>[\]|? ]{0,40}(?=[ \t]=|=[ \t]*["'])`,
  raw`${SPACE}(?:As${SPACE})?(?:string|\[\]byte)`,
  raw`\[\w{0,20}\]`,
  raw`\s*\{ ?get;[\w; ]{0,20}\}`,
);
const ASSIGNS = anyOf(raw`(?:[:?]|\|\||\?\?)=`, "=>", "=(?![=~])", ":(?!:)");
const OR_ELSE_LAZILY = anyOf(raw`\)?\.orElseGet\(\(\) ?->`, raw`\.unwrap_or_else\(\|\w{0,20}\|`);
const OR_ELSE = anyOf(raw`\|\|`, raw`\?[?:]`, raw`or\b`, raw`\.(?:orElse|unwrap_or)\(`, OR_ELSE_LAZILY);
const OPENS_BLOCK = raw`${GAP}(?:\{|do\b)(?:${GAP}\|\w{1,20}\|)?\s*`;
const COMPARES = anyOf("[!=]==?", raw`-(?:eq|ne)\b`, raw`\.equals(?:IgnoreCase)?\(`);

const CONVERTER = anyOf(
  ...[raw`\[\]byte`, raw`Buffer\.from`, raw`(?:aws\.|(?<!\.))String(?:::from|\.valueOf)?`, "bytes", "str", "GetBytes"],
  ...[raw`Secret\w{0,8}`, "b64decode", "base64_decode", "atob", "FromBase64String", "Some", "of"],
  raw`(?:TextEncoder\(\)|base64)\.(?:en|de)code`,
);
const CONVERSION = raw`(?:(?:new )?(?:\w{1,20}\.){0,3}${CONVERTER})?\(\s*|ConvertTo-SecureString (?:-String )?`;
const READ_OF_SETTING = raw`[\w.$:]{0,40}(?:env|config|setting|propert)[\w.]{0,40}(?:[([]["'][\w.:-]{1,60}["'][)\]]?)?`;
const DEFAULT_ARGUMENT = raw`,\s*(?:default(?:Value)?[=:] ?)?`;
const SETTING_OR = raw`${READ_OF_SETTING}(?:\s*${OR_ELSE}\s*|(?<=["'])${DEFAULT_ARGUMENT}|(?<=["']\))${OPENS_BLOCK})`;
/** What may stand between an operator and the string that it gives, line breaks included. */
const UP_TO_STRING = raw`\s*(?:${SETTING_OR})?(?:${CONVERSION})?(?=[\w@$]{0,2}${QUOTE}(?![\w .-]{1,60}["']${GAP}:))`;
const YAML_MARKS = raw`(?:(?:&[\w-]{1,40}|!!\w{1,10}|!vault)${SPACE})`;
const SCALAR_ON_NEXT_LINE = raw`\r?\n${SPACE}(?=[^\s:#-][^\s:]{0,500}\r?(?:\n|$))`;
const UP_TO_VALUE = anyOf(UP_TO_STRING, `(?<=:)${SCALAR_ON_NEXT_LINE}`, `${GAP}${YAML_MARKS}?`);

const IN_TERNARY = raw`(?<= \? ["'$]?)`;
const BOUND_ATTRIBUTE = raw`(?<=\s[:@])[\w.-]{1,80}="`;
const CAN_BE_ASSIGNED = anchored(`(?!${IN_TERNARY}|${BOUND_ATTRIBUTE})`);

const SETS_BY_NAME = anyOf(
  raw`\b(?:define|const|(?:ini_|config_)?set\w{0,20}|put\w{0,20}|add\w{0,20}|with\w{0,20}|header)`,
  raw`(?:env|environ\.get|env\.fetch|getProperty|OrDefault)`,
);
const OTHER_ATTRIBUTES = raw`(?:\s+[\w:-]{1,30}=(?:"[^"<>]{0,100}"|'[^'<>]{0,100}')){0,4}`;
const OTHER_FIELDS = raw`(?:(?:type|description|sensitive|noecho)${GAP}[:=].{0,200}\r?\n\s*){0,4}`;
const VALUE_FIELD = raw`["']?(?:(?:parameter)?value|default)["']?${GAP}(?:=>|[:=])${GAP}`;
const VALUE_ELEMENT = raw`\s*<(?:[\w-]{0,10}value|string)>`;
const UP_TO_ELEMENT_TEXT = raw`\s*(?:<!\[CDATA\[|(?=[^<\s]))`;
/** As in the `<param name="token">` of a documentation comment. */
const NO_SENTENCE = raw`(?!\s*[A-Z][a-z]+[ .]|[^<\s]{1,40} )`;
const NAMING_FIELD = raw`(?:name|key|id|variable)["']?${GAP}(?:=>|[:=])?${GAP}["']?(?:[\w.]{1,40}:){0,4}`;
const SETS_VARIABLE = anyOf("ENV", "ARG", "setenv", "setx", raw`set(?: -\w{1,4}){1,3}`, raw`(?:config|configure) set`);

/** The first form that leads to a value is the one. */
export const FORMS: readonly Form[] = [
  // ${PASSWORD:-…}
  { before: behind(raw`\$\{`), link: anchored(":[-=]?(?![?+])"), bare: "default" },
  // password: ${ANY:-…}
  { link: anchored(raw`${END_OF_NAME}${GAP}[:=]${GAP}["']?\$\{[\w.-]{1,60}:[-=]?(?![?+])`), bare: "default" },
  // <add key="password" value="…">
  { link: anchored(raw`${QUOTE}${OTHER_ATTRIBUTES}\s+(?:value|content)${GAP}=${GAP}`) },
  // name: PASSWORD, value: …
  { before: behind(NAMING_FIELD), link: anchored(raw`["']?[\s,{]+${OTHER_FIELDS}${VALUE_FIELD}`), bare: "assigned" },
  // password: { default: … }
  { link: anchored(raw`["']?:[\s{]+${OTHER_FIELDS}${VALUE_FIELD}`), bare: "assigned" },
  // password = …
  {
    before: CAN_BE_ASSIGNED,
    link: anchored(`${NO_BLOCK}${END_OF_NAME}${DECLARED_TYPE}?${GAP}${ASSIGNS}${UP_TO_VALUE}`),
    bare: "assigned",
  },
  // env.PASSWORD || "…"
  { link: anchored(raw`(?:["']?[\])])?\s*${OR_ELSE}\s*`) },
  // ENV.fetch("PASSWORD") { "…" }
  {
    before: behind(raw`\b(?:fetch|getOrElse|getOrPut)\(${GAP}["':]`),
    link: anchored(raw`["']?${GAP}\)${OPENS_BLOCK}`),
  },
  // password == "…"
  { link: anchored(`${END_OF_NAME}${GAP}${COMPARES}${GAP}`), isComparison: true },
  // define("PASSWORD", "…")
  {
    before: behind(raw`${SETS_BY_NAME}${GAP}[( ]\s*["':](?:[\w.]{1,40}:){0,4}`),
    link: anchored(`["']?${GAP}${DEFAULT_ARGUMENT}(?:${CONVERSION})?`),
  },
  // --password …, ["--password", "…"]
  {
    before: behind(raw`(?<![\w-])(?=--?\w)`),
    link: anchored(raw`${SPACE}(?:\\\r?\n${GAP})?(?![-|<>&])`),
    bare: "word",
  },
  { before: behind(raw`["'](?=--?\w)`), link: anchored(raw`["'],\s*(?=["'][^-])`) },
  // ("password", "…")
  { link: anchored(raw`["']${GAP},\s*`), isLoose: true },
  // setPassword("…")
  {
    before: behind(raw`(?=(?:[\w.]{0,60}\.)?(?:set|with|use)|\.)`),
    link: anchored(raw`${GAP}\(\s*(?:${CONVERSION})?`),
  },
  { link: anchored(raw`\(\s*`), isLoose: true },
  // <password>…</password>
  {
    before: behind(raw`<(?:\w{1,20}:)?`),
    link: anchored(raw`${OTHER_ATTRIBUTES}>(?:${VALUE_ELEMENT})?${UP_TO_ELEMENT_TEXT}`),
    bare: "element",
  },
  // <entry key="password">…</entry>
  {
    before: behind(NAMING_FIELD),
    link: anchored(raw`["']${OTHER_ATTRIBUTES}>(?:${VALUE_ELEMENT}|${NO_SENTENCE})${UP_TO_ELEMENT_TEXT}`),
    bare: "element",
  },
  // <name>password</name><value>…</value>
  { link: anchored(raw`</[\w-]{1,20}>${VALUE_ELEMENT}${UP_TO_ELEMENT_TEXT}`), bare: "element" },
  // ENV PASSWORD …
  { before: behind(raw`\b${SETS_VARIABLE}${SPACE}`), link: anchored(SPACE), bare: "word" },
  // password "…", #define PASSWORD "…", ALTER USER a WITH PASSWORD '…'
  { before: behind(raw`(?:^|\n|#define|\b(?:with|login|encrypted))${GAP}`), link: anchored(SPACE) },
  // requirepass …
  {
    before: behind(raw`(?:^|\n)${GAP}(?!(?:proxy|\w{1,4}[cs]gi|grpc)_pass)`),
    link: anchored(raw`${SPACE}(?=\S{1,500}${GAP}\r?(?:\n|$))`),
    bare: "assigned",
  },
  // the password is …
  { link: anchored(raw`${SPACE}(?:is${SPACE})?`), bare: "word", isLoose: true },
];

const STRING_BEFORE = raw`["'](?<value>[^"'\r\n]{1,200})["']`;
const lookingBack = (source: string): RegExp => new RegExp(`(?<=${source})`, "diy");

/** Forms that put the value first. Each is tried at the start of the name. */
export const REVERSED_FORMS: readonly Pick<Form, "link" | "isComparison">[] = [
  // <add value="…" key="password">
  { link: lookingBack(raw`\svalue=${STRING_BEFORE}\s+(?:name|key)=["']`) },
  // "…".equals(password)
  { link: lookingBack(raw`${STRING_BEFORE}${GAP}${COMPARES}${GAP}(?:\$(?:this->)?)?`), isComparison: true },
];
