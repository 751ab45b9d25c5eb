import type { SyntaxNode } from "../../languages/syntax";
import { binaryOf, isStable } from "./expressions";
import type { SourceTree } from "./source";

/** A number, or the place just below (-1) or just above (1) it. */
type Bound = [value: number, side: number];

/** The values of `subject` for which a comparison with a number holds. */
export interface Range {
  subject: SyntaxNode;
  low: Bound;
  high: Bound;
}

const MIRRORED: Record<string, string> = { "<": ">", "<=": ">=", ">": "<", ">=": "<=" };

export function numberOf(node: SyntaxNode | undefined): number | undefined {
  return node && /^-?(0|[1-9]\d{0,14})(\.\d+)?$/.test(node.text) ? Number(node.text) : undefined;
}

export function rangeOf(source: SourceTree, test: SyntaxNode | undefined): Range | undefined {
  const binary = binaryOf(source, test);
  if (!binary) return undefined;
  const isMirrored = numberOf(binary.right) === undefined;
  const [subject, value] = isMirrored ? [binary.right, numberOf(binary.left)] : [binary.left, numberOf(binary.right)];
  const operator = (isMirrored && MIRRORED[binary.operator]) || binary.operator;
  if (value === undefined || !/^(===?|[<>]=?)$/.test(operator) || !isStable(source, subject)) return undefined;
  return {
    subject,
    low: operator.startsWith("<") ? [-Infinity, 0] : [value, Number(operator === ">")],
    high: operator.startsWith(">") ? [Infinity, 0] : [value, -Number(operator === "<")],
  };
}

export function areDisjoint(a: Range, b: Range): boolean {
  return a.subject.text === b.subject.text && (isBelow(a.high, b.low) || isBelow(b.high, a.low));
}

/** Whether they overlap in more than a point, and together take in every number. */
export function coverEverything(a: Range, b: Range): boolean {
  const isEndless = a.high[0] === Infinity && b.low[0] === -Infinity;
  return a.subject.text === b.subject.text && isEndless && a.low[0] < b.high[0];
}

export function isWithin(inner: Range, outer: Range): boolean {
  return (
    inner.subject.text === outer.subject.text && !isBelow(inner.low, outer.low) && !isBelow(outer.high, inner.high)
  );
}

function isBelow([a, sideOfA]: Bound, [b, sideOfB]: Bound): boolean {
  return a < b || (a === b && sideOfA < sideOfB);
}
