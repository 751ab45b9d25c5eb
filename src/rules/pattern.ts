export interface Pattern {
  regex: RegExp;
  /** The last segments that can match, in lower case. */
  endings: string[];
  /** Matches those segments, when a wildcard leaves them open. */
  openEnding: RegExp | undefined;
}

/**
 * `*` is any part of one segment, `**` any number of segments, and `{a,b}` a choice. A pattern that starts with `~`
 * matches the last names as the code writes them, in any case: `~db.query`, or `~query` with any receiver or none.
 * A built-in rule may leave names out with `A except B`.
 */
export function compilePattern(pattern: string): Pattern {
  const known = compiled.get(pattern);
  if (known) return known;
  const [wanted = "", unwanted] = pattern.split(" except ");
  const isWritten = wanted.startsWith("~");
  const body = isWritten ? wanted.slice(1) : wanted;
  const start = unwanted ? `^(?!${sourceOf(unwanted)})` : "^";
  const regex = new RegExp(start + sourceOf(wanted), isWritten ? "i" : "");
  const endings = [...new Set(segmentsOf(body).last.map((ending) => ending.toLowerCase()))];
  const isOpen = endings.some((ending) => ending.includes("*"));
  const choices = isOpen ? endings.map((ending) => (ending.includes("**") ? ".*" : translate(ending))) : [];
  const result = { regex, endings, openEnding: isOpen ? new RegExp(`^(?:${choices.join("|")})$`, "s") : undefined };
  compiled.set(pattern, result);
  return result;
}

export function matchesPattern(pattern: string, name: string): boolean {
  return compilePattern(pattern).regex.test(name);
}

/** The patterns of what the matched names are members of. One that could be anything is left out. */
export function ownersOf(pattern: string): string[] {
  const [wanted = ""] = pattern.split(" except ");
  const segments = splitOutsideBraces(wanted, ".");
  if (/^(~|\*\*)/.test(wanted)) return [];
  if (segments.length > 1) return [segments.slice(0, -1).join(".")];
  return /^\{.*\}$/.test(wanted) ? splitOutsideBraces(wanted.slice(1, -1), ",").flatMap(ownersOf) : [];
}

/** The pattern once for each of its choices. */
export function choicesOf(pattern: string): string[] {
  const start = pattern.indexOf("{");
  if (start < 0) return [pattern];
  let end = start;
  for (let depth = 1; depth > 0 && ++end < pattern.length;)
    depth += Number(pattern[end] === "{") - Number(pattern[end] === "}");
  const endings = choicesOf(pattern.slice(end + 1));
  const middles = splitOutsideBraces(pattern.slice(start + 1, end), ",").flatMap(choicesOf);
  return middles.flatMap((middle) => endings.map((ending) => pattern.slice(0, start) + middle + ending));
}

function splitOutsideBraces(pattern: string, separator: string): string[] {
  const pieces = [""];
  let depth = 0;
  for (const character of pattern) {
    depth += character === "{" ? 1 : character === "}" ? -1 : 0;
    if (character === separator && depth === 0) pieces.push("");
    else pieces[pieces.length - 1] += character;
  }
  return pieces;
}

const compiled = new Map<string, Pattern>();

const TRANSLATIONS: Record<string, string> = {
  "**.": "(?:.*\\.)?",
  "**": ".*",
  "*": "[^.]*",
  "{": "(?:",
  "}": ")",
  ",": "|",
};

function sourceOf(pattern: string): string {
  return pattern.startsWith("~")
    ? `~\\.(?:[^.]*\\.)?(?:${translate(pattern.slice(1))})$`
    : `(?:${translate(pattern)})$`;
}

function translate(pattern: string): string {
  return pattern.replace(/\*\*\.|\*\*|[*{},]|[.+?^$()|[\]\\]/g, (token) => TRANSLATIONS[token] ?? `\\${token}`);
}

/** Reads from the left, keeping for each open choice only the segment that it has reached. */
export function segmentsOf(pattern: string): { inner: string[]; last: string[] } {
  const inner: string[] = [];
  const choices: { before: string[]; finished: string[] }[] = [];
  let current = [""];
  for (const token of pattern.match(/[{},.]|[^{},.]+/g) ?? []) {
    if (token === ".") {
      inner.push(...current);
      current = [""];
    } else if (token === "{") choices.push({ before: current, finished: [] });
    else if (token === "}") current = [...(choices.pop()?.finished ?? []), ...current];
    else if (token === ",") {
      choices.at(-1)?.finished.push(...current);
      current = choices.at(-1)?.before ?? [""];
    } else current = current.map((segment) => segment + token);
  }
  return { inner, last: current };
}
