import { isCallable } from "../checks/tree/definitions";
import { contains, type Definition } from "../languages/outline";
import type { Document } from "../core/document";
import { isSecretsFile } from "../core/secrets";
import { fence } from "../core/text";
import { estimateTokens } from "../core/tokens";
import type { Caller, Defined, Project } from "../host/inspectProject";
import { linesOf, type Part, textOf, wholePart } from "../investigate/parts";
import { touches } from "../workspace/git/hunks";
import { type LineRange, overlaps } from "../workspace/target";
import type { ReviewAnalysis } from "./analyse";
import { hunksOf, type Unit } from "./reviewedFile";

/** Masked code from elsewhere, shown beside a unit. */
export interface Excerpt {
  title: string;
  part: Part;
}

const MAX_EXCERPT_LINES = 30;
const LINES_AROUND_A_CALL = 5;
const CALLERS_PER_FUNCTION = 3;
const TESTS_PER_FUNCTION = 1;

/** Finds the code around a unit: what it calls, what calls it, and the types that it names. */
export class RelatedCode {
  readonly project: Project;

  constructor(private readonly analysis: ReviewAnalysis) {
    this.project = analysis.project;
  }

  async signaturesFor(unit: Unit, maxTokens: number): Promise<string> {
    if (!unit.file.outline) return "";
    const callees = await this.project.calleesOf(unit.file.original, unit);
    const lines = callees.map(({ document, definition }) => `${definition.signature}  (${document.path})`);
    const shown = withinBudget([...new Set(lines)], (line) => line, maxTokens);
    return shown.length > 0 ? `Defined elsewhere, and called below:\n${fence(shown.join("\n"))}\n\n` : "";
  }

  /** Those that analysis found broken come first, then one for each function in turn. Tests follow the product's code. */
  async callersOf(unit: Unit): Promise<Excerpt[]> {
    const ranked: { caller: Caller; name: string; rank: number }[] = [];
    for (const { document: home, definition } of functionsAtStake(unit)) {
      const outside = (await this.project.callersOf(home, definition)).filter(
        ({ document, call }) => document.path !== home.path || (home === unit.file.original && !contains(unit, call)),
      );
      const rankOf = (caller: Caller, index: number) =>
        this.isBroken(caller) ? -1 : index + (caller.isTest ? CALLERS_PER_FUNCTION : 0);
      const best = (isTest: boolean, amount: number) =>
        outside
          .filter((caller) => caller.isTest === isTest)
          .map((caller, index) => ({ caller, name: definition.name, rank: rankOf(caller, index) }))
          .sort((a, b) => a.rank - b.rank)
          .slice(0, amount);
      ranked.push(...best(false, CALLERS_PER_FUNCTION), ...best(true, TESTS_PER_FUNCTION));
    }
    ranked.sort((a, b) => a.rank - b.rank);
    return (await Promise.all(ranked.map(({ caller, name }) => this.excerptOfCaller(caller, name)))).flat();
  }

  async typesOf(unit: Unit): Promise<Excerpt[]> {
    const types = unit.file.outline ? await this.project.typesOf(unit.file.original, unit) : [];
    return (await Promise.all(types.map((type) => this.excerptOfDefinition(type)))).flat();
  }

  excerptOfCaller({ document, call, enclosing, isTest }: Caller, name: string): Promise<Excerpt[]> {
    const site = linesOf({ document, ...call });
    const whole = enclosing && linesOf({ document, ...enclosing });
    const around = { first: site.first - LINES_AROUND_A_CALL, last: site.first + LINES_AROUND_A_CALL };
    const isShort = whole && whole.last - whole.first < MAX_EXCERPT_LINES;
    return this.excerpt(`${isTest ? "A test" : "A caller"} of ${name}`, document, isShort ? whole : around);
  }

  excerptOfDefinition({ document, definition }: Defined, maxLines = MAX_EXCERPT_LINES): Promise<Excerpt[]> {
    const { first, last } = linesOf({ document, ...definition });
    const title = `${last - first < maxLines ? "The" : "The start of the"} definition of ${definition.name}`;
    return this.excerpt(title, document, { first, last: Math.min(last, first + maxLines - 1) });
  }

  /** Empty for a file that no model may see. */
  async excerpt(title: string, document: Document, lines: LineRange): Promise<Excerpt[]> {
    if (isSecretsFile(document.path)) return [];
    return [{ title, part: wholePart(await this.analysis.mask(document), lines) }];
  }

  private isBroken({ document, call }: Caller): boolean {
    const { line, cell } = document.locate(call.start, call.end);
    return this.analysis.drafts.some(
      ({ location: at, category }) =>
        category === "bugs" && at?.path === document.path && at.line === line && at.cell === cell,
    );
  }
}

export function fitExcerpts(excerpts: readonly Excerpt[], maxTokens: number): Excerpt[] {
  const isFirstOfItsPlace = ({ part }: Excerpt, index: number) =>
    excerpts.findIndex((other) => other.part.document.path === part.document.path && contains(other.part, part)) ===
    index;
  return withinBudget(excerpts.filter(isFirstOfItsPlace), presentExcerpt, maxTokens);
}

export function presentExcerpt({ title, part }: Excerpt): string {
  return `${title}, in ${JSON.stringify(part.document.path)}:\n${fence(textOf(part).trimEnd())}\n\n`;
}

/** In a change: the functions that it edits, and those that it takes away. Otherwise all that the unit defines. */
function functionsAtStake(unit: Unit): Defined[] {
  const { document, file } = unit;
  const isNamedFunction = (definition: Definition) => isCallable(definition) && !definition.isAnonymous;
  const defined = file.outline?.definitions.filter(isNamedFunction) ?? [];
  const inUnit = defined.filter(({ start, end }) => start < unit.end && unit.start < end);
  const definedIn = (home: Document) => (definition: Definition) => ({ document: home, definition });
  if (!file.change) return inUnit.map(definedIn(file.original));
  const { before, outlineBefore } = file.change;
  const hunks = hunksOf(unit);
  const edited = inUnit.filter((definition) =>
    hunks.some((hunk) => touches(hunk, linesOf({ document, ...definition }))),
  );
  const gone = (outlineBefore?.definitions ?? [])
    .filter((old) => isNamedFunction(old) && !defined.some(({ name }) => name === old.name))
    .filter((old) => hunks.some((hunk) => overlaps(hunk.before, linesOf({ document: before, ...old }))));
  return [...edited.map(definedIn(file.original)), ...gone.map(definedIn(before))];
}

/** In order, passing over whatever no longer fits. */
function withinBudget<Item>(items: readonly Item[], present: (item: Item) => string, maxTokens: number): Item[] {
  let left = maxTokens;
  return items.filter((item) => {
    const tokens = estimateTokens(present(item));
    if (tokens > left) return false;
    left -= tokens;
    return true;
  });
}
