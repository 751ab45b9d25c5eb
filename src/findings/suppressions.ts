import type { Document, Location } from "../core/document";
import { pairByKey, withoutLayout } from "./fingerprint";
import { CATEGORIES, type Finding } from "./report";

type Silenceable = Pick<Finding, "rule" | "location" | "cwe"> & { category?: string };

/** A comment that silences findings. Its lines are those of the document's text. */
export interface Suppression {
  document: Document;
  line: number;
  /** The line of code that it speaks of: its own, or the next when it stands alone. */
  codeLine: number;
  /** `security` is every security rule: the comments of other scanners name rules that are not ours. */
  rules: string[] | "security";
}

const ANY_MARKER = /assay-ignore|nosec|nosem/g;
// An escaped character counts as one too, or each `\"` of an unclosed string would start a search for its end.
const STRING = String.raw`\\.|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\x60[^\x60]*\x60`;
const OPENING = String.raw`(?://[/-]?|#|/\*+|\*|--|\{\{!)\s*`;
const RULES = String.raw`[\w@][\w./@-]*(?:\s*,\s*[\w@][\w./@-]*)*`;
const MARKER = String.raw`assay-ignore(?![\w-])\s*(?<rules>${RULES})?|(?<foreign>nosec|nosem(?:grep)?)(?![\w-])`;
// Strings are matched only to step over them.
const STRING_OR_MARKER = new RegExp(`${STRING}|${OPENING}(?<marker>${MARKER})`, "g");
const COMMENT_LINE = /^\s*(?:\/\/|#|\{?\/\*|\*|<!--|--|\{#|\{\{!|<%[#-]|<\?php \/\*)/;
const SECURITY_CATEGORIES = new Set<string>([...CATEGORIES.scan, "security"]);

export function suppressionsIn(document: Document): Suppression[] {
  const lines = new Set(Array.from(document.text.matchAll(ANY_MARKER), ({ index }) => document.lineAt(index)));
  const markers = new Map([...lines].map((line) => [line, markersOn(document.lineText(line))]));
  const standsAlone = (line: number) =>
    Boolean(markers.get(line)?.length) && COMMENT_LINE.test(document.lineText(line));
  let codeLine = 0;
  return [...markers].flatMap(([line, found]) => {
    codeLine = Math.max(codeLine, line);
    while (standsAlone(codeLine)) codeLine += 1;
    return found.map((rules) => ({ document, line, codeLine, rules }));
  });
}

export function silences({ document, line, codeLine, rules }: Suppression, draft: Silenceable): boolean {
  if (!draft.location) return false;
  const { first, last } = document.textLinesOf(draft.location);
  const isAtStart = line === first || codeLine === first;
  const isSecurity = draft.cwe !== undefined || SECURITY_CATEGORIES.has(draft.category ?? "");
  // Bandit takes its comment on any line of a statement, and formatters move a trailing comment to the last.
  if (rules === "security") return isSecurity && (isAtStart || (first < line && line <= last));
  const isAtEnd = line === last && line === codeLine;
  return (isAtStart || isAtEnd) && rules.some((rule) => draft.rule === rule || draft.rule.endsWith(`/${rule}`));
}

/** Those that a change brought. A comment is old only while it stays with the same code, in whichever file. */
export function addedSuppressions(before: readonly Suppression[], after: readonly Suppression[]): Suppression[] {
  const key = ({ document, codeLine, rules }: Suppression) =>
    JSON.stringify([rules, withoutLayout(document.lineText(codeLine))]);
  const inPlace = (suppression: Suppression) => key(suppression) + suppression.document.path;
  const stayed = pairByKey(after, before, inPlace, inPlace);
  const taken = new Set(stayed.values());
  const rest = after.filter((suppression) => !stayed.has(suppression));
  const left = before.filter((suppression) => !taken.has(suppression));
  const moved = pairByKey(rest, left, key, key);
  return rest.filter((suppression) => !moved.has(suppression));
}

export function placeOf({ document, line }: Suppression): Location {
  return document.locate(document.lineStart(line), document.lineStart(line));
}

function markersOn(text: string): Suppression["rules"][] {
  return Array.from(text.matchAll(STRING_OR_MARKER)).flatMap<Suppression["rules"]>(({ groups }) => {
    if (!groups?.marker) return [];
    return [groups.foreign ? "security" : (groups.rules?.split(/\s*,\s*/) ?? [])];
  });
}
