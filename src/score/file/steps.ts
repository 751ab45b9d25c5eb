import type { Span } from "../../core/document";
import type { ScoredFile } from "./scoredFile";
import { firstOfEach, matchesIn, phrase, words } from "./spans";

export interface NumberedStep {
  /** `step`, `task`, `phase` and so on. A plain numbered item is an `item`. */
  kind: string;
  number: string;
  start: number;
  end: number;
}

export interface Dependency {
  span: Span;
  from: NumberedStep;
  /** As the text has it. */
  name: string;
  /** Absent when the plan has no such step. */
  on?: NumberedStep;
}

const KIND = phrase`(?:step|task|phase|stage|milestone|t)`;
const NUMBER = phrase`\d{1,4}(?:\.\d{1,3})*`;
const TITLED_STEP = words`^[ \t]*(?:#{1,6} |[-*+] (?:\[.\] )?|\d+\. |\| ?|<name>)?[*_]*(?<kind>${KIND})[ -]?(?<number>${NUMBER})
  (?=[*_]*(?:[:.)]| ?[|(–—-]| *$| \w))|^(?:#{1,6} |\| ?)(?<bare>${NUMBER})(?=[.:) |])`;
const REFERENCE = phrase`(?:${KIND}s?[ -]?|#)?${NUMBER}\b`;
const REFERENCES = phrase`${REFERENCE}(?:(?:,? and |, ?| ?& ?)${REFERENCE})*`;
const DEPENDENCY = words`(?:\b(?:depends?[ _]on|dependenc(?:y|ies)|blocked by|prerequisites?)[*:\[ ]{1,6}(?![\d.]+ [a-z]{4})|
  \b(?:after|requires?|needs|once)[*: ]{1,4}(?=${KIND}s?[ -]?\d))(?<list>${REFERENCES})`;
const ONE_REFERENCE = words`(?:(?<kind>${KIND})s?[ -]?)?(?<number>${NUMBER})`;
const MAX_STEPS = 2000;

/** In order of position. Each reaches to the next of its kind, or as far as its list item does. */
export function stepsOf({ prose, listItems }: ScoredFile): NumberedStep[] {
  const items = new Map(listItems.map((item) => [item.start, item]));
  const titled = matchesIn(prose, TITLED_STEP)
    // Outside a heading or a table, "Step 2 needs …" speaks of a step and defines none.
    .filter(({ text, end }) => /^\s*[#|<]/.test(text) || !/^ \w/.test(prose.slice(end, end + 2)))
    .slice(0, MAX_STEPS)
    .map(({ start, groups: { kind = "item", number, bare } }) => {
      return { kind: kindOf(kind), number: plainNumber(number ?? bare ?? ""), start, end: prose.length };
    });
  for (const step of titled) {
    const next = titled.find((other) => other.start > step.start && other.kind === step.kind);
    step.end = items.get(step.start)?.end ?? next?.start ?? step.end;
  }
  const numbered = listItems.flatMap(({ number, isNested, start, end }) =>
    number && !isNested ? [{ kind: "item", number, start, end }] : [],
  );
  return firstOfEach([...titled, ...numbered.slice(0, MAX_STEPS)], ({ start }) => start).sort(
    (a, b) => a.start - b.start,
  );
}

export function dependenciesOf(file: ScoredFile): Dependency[] {
  const steps = stepsOf(file);
  const lists = [
    ...matchesIn(file.prose, DEPENDENCY).map(({ end, groups: { list = "" } }) => ({ start: end - list.length, end })),
    ...dependencyCells(file.prose),
  ];
  return lists.slice(0, MAX_STEPS).flatMap(({ start, end }) => {
    const around = steps.filter((step) => step.start <= start && start < step.end);
    let listKind: string | undefined;
    return matchesIn(file.prose.slice(start, end), ONE_REFERENCE).flatMap(({ groups, ...match }) => {
      listKind = groups.kind ? kindOf(groups.kind) : (listKind ?? around.at(-1)?.kind);
      const isOwnKind = steps.some(({ kind }) => kind === listKind);
      // "Step 3" may mean a plain numbered item. A phase that the plan never numbers belongs to another plan.
      const kind = !isOwnKind && (listKind === "step" || listKind === "task") ? "item" : listKind;
      const from = around.findLast((step) => step.kind === kind) ?? around.at(-1);
      const peers = steps.filter((step) => step.kind === kind);
      const named = peers.filter(({ number }) => number === plainNumber(groups.number ?? ""));
      // Lists that each start again at 1 make a number ambiguous.
      if (!from || peers.length < 2 || (named.length > 1 && kind === "item")) return [];
      const span = { start: start + match.start, end: start + match.end };
      return [{ span, from, name: match.text, on: named.at(-1) }];
    });
  });
}

/** The cells under a table's "Depends on" heading. */
function dependencyCells(prose: string): Span[] {
  return matchesIn(prose, /(?:^\|.*\n?)+/gm).flatMap((table) => {
    const rows = matchesIn(table.text, /.+/g).map((row) => ({ row, cells: matchesIn(row.text, /(?<=\|)[^|]*/g) }));
    const column = rows[0]?.cells.findIndex(({ text }) => /^\W*(depends|dependenc|blocked by|after)/i.test(text)) ?? -1;
    return rows.slice(2).flatMap(({ row, cells }) => {
      const [cell, offset] = [cells[column], table.start + row.start];
      const isList = cell && new RegExp(`^ *${REFERENCES} *$`, "i").test(cell.text);
      return isList ? [{ start: offset + cell.start, end: offset + cell.end }] : [];
    });
  });
}

function kindOf(word: string): string {
  return word.toLowerCase().replace(/^t$/, "task");
}

function plainNumber(number: string): string {
  return number.replace(/\b0+(?=\d)/g, "");
}
