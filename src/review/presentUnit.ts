import type { Document } from "../core/document";
import { count, fence, shorten } from "../core/text";
import { estimateTokens } from "../core/tokens";
import { ABOUT_IMAGES, linesOf, presentPart, textOf } from "../investigate/parts";
import { definitionsOf, signatureIn } from "../program/symbols";
import type { LineRange } from "../workspace/target";
import { hunksOf, type Unit } from "./reviewedFile";

const MAX_REMOVED_LINE_LENGTH = 300;

/** Lines count from 1 and nothing says where in the file they stand, so an edit above them leaves the prompt as it was. */
export function presentUnit(unit: Unit, maxRemovedTokens: number): string {
  const { document, file } = unit;
  if (unit.images && !document.text) return presentPart(unit);
  const { first, last } = linesOf(unit);
  const hunks = hunksOf(unit);
  const removedBefore = new Map<number, string[]>();
  for (const { before, after } of hunks) {
    if (!file.change || after.first < first) continue;
    removedBefore.set(after.first, removedLines(file.change.maskedBefore, before, maxRemovedTokens / hunks.length));
  }
  const rows = textOf(unit)
    .replace(/\n$/, "")
    .split("\n")
    .flatMap((text, index) => {
      const line = first + index;
      const isAdded = hunks.some(({ after }) => after.first <= line && line <= after.last);
      return [...(removedBefore.get(line) ?? []), `${isAdded ? "+" : ""}${index + 1}| ${text}`];
    });
  const code = fence([...rows, ...(removedBefore.get(last + 1) ?? [])].join("\n"));
  return `${heading(unit)}:\n${code}${unit.images ? `\n\n${ABOUT_IMAGES}` : ""}`;
}

function heading({ document, file, start, end }: Unit): string {
  const isWhole = start === 0 && end >= document.text.length;
  const what = file.change ? "A change to" : isWhole ? "File" : "Part of";
  const enclosing = (file.symbols ? definitionsOf(file.symbols) : []).filter(
    (other) => other.start < start && start < other.end,
  );
  const inside = enclosing
    .filter((other) => document.lineAt(other.start) < document.lineAt(start))
    .map((other) => `, inside ${JSON.stringify(signatureIn(document, other))}`);
  return `${what} ${JSON.stringify(document.path)}${inside.join("")}`;
}

function removedLines(before: Document, { first, last }: LineRange, maxTokens: number): string[] {
  const rows: string[] = [];
  for (let line = first, tokens = 0; line <= last; line += 1) {
    if (tokens > maxTokens) return [...rows, `-| (and ${count(last - line + 1, "more removed line")})`];
    const row = `-| ${shorten(before.lineText(line), MAX_REMOVED_LINE_LENGTH)}`;
    rows.push(row);
    tokens += estimateTokens(row);
  }
  return rows;
}
