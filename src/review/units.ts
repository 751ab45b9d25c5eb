import { createHash } from "node:crypto";
import type { Document } from "../core/document";
import { estimateTokens } from "../core/tokens";
import { type Part, splitToFit, wholePart } from "../investigate/parts";
import { type Definition, definitionsOf, type FileSymbols, isCallable } from "../program/symbols";
import { type Hunk, touches } from "../workspace/git/hunks";
import type { LineRange } from "../workspace/target";

/** Small definitions are packed together up to this size. A larger function stays whole while it fits a request. */
const PACKED_TOKENS = 1200;
const LINE_NUMBER_TOKENS = 3;
const LINES_AROUND_A_CHANGE = { parsed: 4, other: 12 };

// Places to cut, best first. Up to `withinFunction` they are taken to pack; from there on, only to make a unit fit.
const RANK = { betweenStatements: 0, betweenMembers: 1, withinFunction: 2, afterBlankLine: 3, anyLine: 4 };

interface Cut {
  rank: number;
  /** What starts here. It decides between cuts of one rank. */
  label: string;
}

/**
 * Cuts a file into the units that a model reads. A stretch that is too long is split at its best cut, and among equals
 * at the one whose name has the lowest hash. That depends on neither position nor size, so an edit elsewhere moves no
 * boundary, and the other units' replies stay in the cache.
 */
export class UnitCutter {
  private readonly cuts = new Map<number, Cut>();
  private readonly tokensBefore = [0, 0];
  private readonly hashes = new Map<number, number>();
  private readonly packedTokens: number;
  private readonly definitions: Definition[];

  constructor(
    private readonly document: Document,
    private readonly symbols: FileSymbols | undefined,
    private readonly maxTokens: number,
  ) {
    this.packedTokens = Math.min(PACKED_TOKENS, maxTokens);
    for (let line = 1, tokens = 0; line <= document.lineCount; line += 1) {
      tokens += estimateTokens(document.lineText(line)) + LINE_NUMBER_TOKENS;
      this.tokensBefore.push(tokens);
    }
    this.definitions = symbols ? definitionsOf(symbols) : [];
    if (symbols) this.findCuts(symbols);
  }

  /** They cover the lines exactly. */
  unitsOf(lines?: LineRange): Part[] {
    const { first = 1, last = Infinity } = lines ?? {};
    return this.toParts(this.split({ first, last: Math.min(last, this.document.lineCount) }));
  }

  /** Each change inside its enclosing function, or with a few lines around it. */
  unitsAround(hunks: readonly Hunk[]): Part[] {
    const merged: LineRange[] = [];
    for (const range of hunks.map((hunk) => this.surroundings(hunk)).sort((a, b) => a.first - b.first)) {
      const previous = merged.at(-1);
      if (previous && range.first <= previous.last + 2) previous.last = Math.max(previous.last, range.last);
      else merged.push(range);
    }
    const ranges = merged.flatMap((range) => this.split(range));
    return this.toParts(ranges.filter((range) => hunks.some((hunk) => touches(hunk, range))));
  }

  private split(whole: LineRange): LineRange[] {
    const ranges: LineRange[] = [];
    for (const waiting = [whole]; waiting.length > 0;) {
      const range = waiting.pop() ?? whole;
      const line = this.tokensOf(range) > this.packedTokens ? this.bestCut(range) : undefined;
      const isWorthIt = line && (this.cutAt(line).rank < RANK.withinFunction || this.isTooLong(range));
      if (isWorthIt) waiting.push({ first: line, last: range.last }, { first: range.first, last: line - 1 });
      else ranges.push(range);
    }
    return ranges;
  }

  private isTooLong(range: LineRange): boolean {
    return this.tokensOf(range) > this.maxTokens;
  }

  /** Keeps clear of the ends where it can, so that no request is spent on a line or two. */
  private bestCut({ first, last }: LineRange): number | undefined {
    const middle = (first + last) / 2;
    let best: { line: number; order: number[] } | undefined;
    for (let line = first + 1; line <= last; line += 1) {
      const { rank } = this.cutAt(line);
      const smallerSide = Math.min(this.tokensOf({ first, last: line - 1 }), this.tokensOf({ first: line, last }));
      const isNearEnd = smallerSide < this.packedTokens / 8;
      const isInside = rank >= RANK.withinFunction;
      const order = [Number(isInside), Number(isNearEnd), rank, this.hashAt(line), Math.abs(line - middle)];
      const difference = best ? order.map((value, index) => value - (best?.order[index] ?? 0)).find(Boolean) : -1;
      if (difference && difference < 0) best = { line, order };
    }
    return best?.line;
  }

  private cutAt(line: number): Cut {
    const known = this.cuts.get(line);
    if (known) return known;
    const label = this.document.lineText(line);
    if (!label.trim() || this.document.lineText(line - 1).trim()) return { rank: RANK.anyLine, label };
    const looksLikeDefinition = !this.symbols && /^[^\s})\]]/.test(label);
    return { rank: looksLikeDefinition ? RANK.betweenStatements : RANK.afterBlankLine, label };
  }

  private hashAt(line: number): number {
    const hash = this.hashes.get(line) ?? createHash("sha256").update(this.cutAt(line).label).digest().readUInt32BE();
    this.hashes.set(line, hash);
    return hash;
  }

  private findCuts({ statementStarts }: FileSymbols): void {
    for (const start of statementStarts) {
      const line = this.document.lineAt(start);
      this.cuts.set(line, { rank: RANK.betweenStatements, label: this.document.lineText(line) });
    }
    const inFunctions = new Set<Definition>();
    let functionEnd = 0;
    for (const definition of this.definitions) {
      if (definition.start < functionEnd) inFunctions.add(definition);
      else if (isCallable(definition)) functionEnd = definition.end;
    }
    for (const definition of this.definitions.toReversed()) {
      const line = this.document.lineAt(definition.start);
      const ownRank = inFunctions.has(definition) ? RANK.withinFunction : RANK.betweenMembers;
      const rank = Math.min(this.cuts.get(line)?.rank ?? ownRank, ownRank);
      this.cuts.set(line, { rank, label: `${definition.owner ?? ""}.${definition.name}` });
    }
  }

  private surroundings({ after }: Hunk): LineRange {
    const isRemoval = after.last < after.first;
    const around = this.symbols ? LINES_AROUND_A_CHANGE.parsed : LINES_AROUND_A_CHANGE.other;
    // Lines taken from the end of a function leave only the line before them inside it.
    const start = this.enclosingFunction(isRemoval ? after.last : after.first);
    const end = isRemoval ? start : this.enclosingFunction(after.last);
    return {
      first: Math.max(start?.first ?? after.first - around, 1),
      last: Math.min(end?.last ?? after.last + around, this.document.lineCount),
    };
  }

  /** The outermost one that is small, else the innermost. Of one too long for a request, a window around the line. */
  private enclosingFunction(line: number): LineRange | undefined {
    const ranges = this.definitions
      .filter((definition) => isCallable(definition) && definition.start <= this.document.lineEnd(line))
      .map(({ start, end }) => ({ first: this.document.lineAt(start), last: this.document.lineAt(end - 1) }))
      .filter(({ first, last }) => first <= line && line <= last);
    const range = ranges.find((candidate) => this.tokensOf(candidate) <= this.packedTokens) ?? ranges.at(-1);
    if (!range || !this.isTooLong(range)) return range;
    const around = 2 * LINES_AROUND_A_CHANGE.other;
    return { first: Math.max(range.first, line - around), last: Math.min(range.last, line + around) };
  }

  private tokensOf({ first, last }: LineRange): number {
    return (this.tokensBefore[last + 1] ?? 0) - (this.tokensBefore[first] ?? 0);
  }

  /** What is still too long by now is a single line. */
  private toParts(ranges: LineRange[]): Part[] {
    return ranges.flatMap((range) => {
      const part = wholePart(this.document, range);
      return this.isTooLong(range) ? splitToFit(part, this.maxTokens) : [part];
    });
  }
}
