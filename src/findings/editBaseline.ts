// One finding is accepted by an edit of the text, so that the comments, fields and layout of the others stay.
import type { Span } from "../core/document";
import {
  BASELINE_VERSION,
  type BaselineEntry,
  formatBaseline,
  formatEntry,
  parseBaseline,
  withinLimit,
} from "./baselineFile";

export interface EntryChange {
  entry: BaselineEntry;
  replaces?: BaselineEntry;
}

interface Layout {
  version: Span;
  /** Just after the bracket that opens the list. */
  listStart: number;
  entries: Span[];
}

const COMMENT = String.raw`//.*|/\*[^]*?\*/`;
const TOKEN = new RegExp(String.raw`${COMMENT}|"(?:\\[^]|[^"\\])*"|'(?:\\[^]|[^'\\])*'|[\w$.+-]+|[{}[\]:]`, "g");
const UP_TO_COMMA = new RegExp(String.raw`^(?:\s|//.*[\r\n]|/\*(?:(?!\*/)[^])*\*/)*,`);
const COMMENTS_ON_LINE = new RegExp(String.raw`^(?:[ \t]*(?:${COMMENT}))*`);

export function editBaseline(name: string, text: string, changes: readonly EntryChange[]): string {
  const start = text.trim() ? text : formatBaseline([]);
  const edited = changes.reduce((soFar, change) => withChange(name, soFar, change), start);
  return withinLimit(replaced(edited, layoutOf(edited).version, String(BASELINE_VERSION)));
}

function withChange(name: string, text: string, { entry, replaces }: EntryChange): string {
  const lines = parseBaseline(name, text).map(formatEntry);
  const { listStart, entries } = layoutOf(text);
  const line = formatEntry(entry);
  const earlier = replaces && entries[lines.indexOf(formatEntry(replaces))];
  if (earlier) return replaced(text, earlier, line);

  const previous = entries[lines.findLastIndex((other) => other <= line)];
  const end = previous?.end ?? listStart;
  const upToComma = UP_TO_COMMA.exec(text.slice(end))?.[0] ?? "";
  const comments = COMMENTS_ON_LINE.exec(text.slice(end + upToComma.length))?.[0] ?? "";
  const separator = previous ? upToComma || "," : "";
  const isFollowed = previous ? upToComma !== "" : entries.length > 0;
  const lineEnd = text.includes("\r\n") ? "\r\n" : "\n";
  const addition = `${separator}${comments}${lineEnd}    ${line}${isFollowed ? "," : ""}`;
  return replaced(text, { start: end, end: end + upToComma.length + comments.length }, addition);
}

/** Of a text that parses as a baseline. */
function layoutOf(text: string): Layout {
  const layout: Layout = { version: { start: 0, end: 0 }, listStart: 0, entries: [] };
  let [depth, key, previous, entryStart] = [0, "", "", 0];
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (token.startsWith("/")) continue;
    const end = index + token.length;
    if (token === "}" || token === "]") depth -= 1;
    if (depth === 1 && token === ":") key = previous.replace(/["']/g, "");
    const isTopValue = depth === 1 && previous === ":";
    if (isTopValue && key === "version") layout.version = { start: index, end };
    if (isTopValue && key === "findings") Object.assign(layout, { listStart: end, entries: [] });
    const isInList = depth === 2 && key === "findings";
    if (isInList && token === "{") entryStart = index;
    if (isInList && token === "}") layout.entries.push({ start: entryStart, end });
    if (token === "{" || token === "[") depth += 1;
    previous = token;
  }
  return layout;
}

function replaced(text: string, { start, end }: Span, replacement: string): string {
  return text.slice(0, start) + replacement + text.slice(end);
}
