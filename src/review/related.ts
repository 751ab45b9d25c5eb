import { contains, type Document } from "../core/document";
import { isSecretsFile } from "../core/secrets";
import { fence, oneLine, shorten } from "../core/text";
import { estimateTokens } from "../core/tokens";
import type { Caller, Defined, Project } from "../host/inspectProject";
import { linesOf, type Part, textOf, wholePart } from "../investigate/parts";
import { type Definition, definitionsOf, type FileSymbols, isCallable } from "../program/symbols";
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
const OVERRIDES_PER_METHOD = 2;
const MAX_CONSTANT_LENGTH = 120;

/** Finds the code around a unit: what it calls, what calls or overrides it, and the types and constants that it names. */
export class RelatedCode {
  readonly project: Project;

  constructor(private readonly analysis: ReviewAnalysis) {
    this.project = analysis.project;
  }

  /** The signatures of what it calls, and in the room that those leave, the constants that it uses. */
  async signaturesFor(unit: Unit, maxTokens: number): Promise<string> {
    const { original, symbols } = unit.file;
    if (!symbols) return "";
    const [callees, values] = await Promise.all([this.project.calleesOf(original, unit), this.constantsOf(unit)]);
    const signatures: string[] = [];
    for (const callee of callees)
      signatures.push(`${(await this.project.describe(callee)).signature}  (${callee.document.path})`);
    const shown = withinBudget([...new Set([...signatures, ...values])], (line) => line, maxTokens);
    const section = (title: string, lines: string[]) =>
      lines.length > 0 ? `${title}:\n${fence(lines.join("\n"))}\n\n` : "";
    return (
      section(
        "Defined elsewhere, and called below",
        shown.filter((line) => signatures.includes(line)),
      ) +
      section(
        "Constants that are used below",
        shown.filter((line) => !signatures.includes(line)),
      )
    );
  }

  /** Those that analysis found broken come first, then one for each function in turn. Tests follow the product's code. */
  async callersOf(unit: Unit): Promise<Excerpt[]> {
    const ranked: { caller: Caller; name: string; rank: number }[] = [];
    for (const { document: home, definition } of functionsAtStake(unit)) {
      const { name } = await this.project.describe({ document: home, definition });
      const outside = (await this.project.callersOf(home, definition)).filter(
        ({ document, call }) => document.path !== home.path || (home === unit.file.original && !contains(unit, call)),
      );
      const rankOf = (caller: Caller, index: number) =>
        this.isBroken(caller) ? -1 : index + (caller.isTest ? CALLERS_PER_FUNCTION : 0);
      const best = (isTest: boolean, amount: number) =>
        outside
          .filter((caller) => caller.isTest === isTest)
          .map((caller, index) => ({ caller, name, rank: rankOf(caller, index) }))
          .sort((a, b) => a.rank - b.rank)
          .slice(0, amount);
      ranked.push(...best(false, CALLERS_PER_FUNCTION), ...best(true, TESTS_PER_FUNCTION));
    }
    ranked.sort((a, b) => a.rank - b.rank);
    return (await Promise.all(ranked.map(({ caller, name }) => this.excerptOfCaller(caller, name)))).flat();
  }

  /** Only in a change, where an edit to a method may leave those of its subclasses behind. */
  async overridesOf(unit: Unit): Promise<Excerpt[]> {
    const excerpts: Excerpt[] = [];
    for (const { document, definition } of unit.file.change ? functionsAtStake(unit) : []) {
      for (const override of (await this.project.overridesOf(document, definition)).slice(0, OVERRIDES_PER_METHOD)) {
        const title = `An override of ${(await this.project.describe(override)).name}`;
        const { first, last } = linesOf({ ...override.definition, document: override.document });
        const lines = { first, last: Math.min(last, first + MAX_EXCERPT_LINES - 1) };
        excerpts.push(...(await this.excerpt(title, override.document, lines)));
      }
    }
    return excerpts;
  }

  async typesOf(unit: Unit): Promise<Excerpt[]> {
    const types = unit.file.symbols ? await this.project.typesOf(unit.file.original, unit) : [];
    return (await Promise.all(types.map((type) => this.excerptOfDefinition(type)))).flat();
  }

  excerptOfCaller({ document, call, enclosing, isTest }: Caller, name: string): Promise<Excerpt[]> {
    const site = linesOf({ document, ...call });
    const whole = enclosing && linesOf({ document, ...enclosing });
    const around = { first: site.first - LINES_AROUND_A_CALL, last: site.first + LINES_AROUND_A_CALL };
    const isShort = whole && whole.last - whole.first < MAX_EXCERPT_LINES;
    return this.excerpt(`${isTest ? "A test" : "A caller"} of ${name}`, document, isShort ? whole : around);
  }

  async excerptOfDefinition({ document, definition }: Defined, maxLines = MAX_EXCERPT_LINES): Promise<Excerpt[]> {
    const { first, last } = linesOf({ document, ...definition });
    const { name } = await this.project.describe({ document, definition });
    const title = `${last - first < maxLines ? "The" : "The start of the"} definition of ${name}`;
    return this.excerpt(title, document, { first, last: Math.min(last, first + maxLines - 1) });
  }

  /** Empty for a file that no model may see. */
  async excerpt(title: string, document: Document, lines: LineRange): Promise<Excerpt[]> {
    if (isSecretsFile(document.path)) return [];
    return [{ title, part: wholePart(await this.analysis.mask(document), lines) }];
  }

  /** One that is a secret is left out. */
  private async constantsOf(unit: Unit): Promise<string[]> {
    const lines: string[] = [];
    for (const { document, start, end } of await this.project.constantsOf(unit.file.original, unit)) {
      if (isSecretsFile(document.path)) continue;
      const code = (await this.analysis.mask(document)).text.slice(start, end);
      if (code === document.text.slice(start, end))
        lines.push(`${shorten(oneLine(code), MAX_CONSTANT_LENGTH)}  (${document.path})`);
    }
    return lines;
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
  const functionsOf = (symbols?: FileSymbols) => (symbols ? definitionsOf(symbols).filter(isNamedFunction) : []);
  const defined = functionsOf(file.symbols);
  const inUnit = defined.filter(({ start, end }) => start < unit.end && unit.start < end);
  const definedIn = (home: Document) => (definition: Definition) => ({ document: home, definition });
  if (!file.change) return inUnit.map(definedIn(file.original));
  const { before, symbolsBefore } = file.change;
  const hunks = hunksOf(unit);
  const edited = inUnit.filter((definition) =>
    hunks.some((hunk) => touches(hunk, linesOf({ document, ...definition }))),
  );
  const gone = functionsOf(symbolsBefore)
    .filter((old) => !defined.some(({ name }) => name === old.name))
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
