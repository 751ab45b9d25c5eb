import type { Span } from "../core/document";
import { MARKS, SINK_KINDS, type Origin, type SinkKind } from "../rules/vocabulary";

/** One piece of followed data that a value may hold. */
export interface Taint {
  readonly origin: Origin;
  /**
   * Names the data: its source, then each step that took a part of it, each ending in `/`. What a guard learns about
   * a label holds for every value that carries it or a longer one, wherever that value has gone.
   */
  readonly label: string;
  readonly safeFor: Kinds;
  /** Bits of `MARKS`. */
  readonly marks: number;
  readonly trace: Step;
}

export interface Step extends Span {
  readonly path: string;
  readonly previous: Step | undefined;
  /** This step or an earlier one lies in a file that is reported on. */
  readonly touchesTarget: boolean;
  /** The same, for the code that a change wrote. */
  readonly touchesEdit: boolean;
  /** The text that this step put the data into. */
  readonly pastedInto: string | undefined;
  /** Names the earliest such step. */
  readonly firstPaste: string | undefined;
}

/** On the current path, the data with this label is safe for these kinds of sink. */
export interface Fact {
  readonly label: string;
  readonly kinds: Kinds;
}

/** A set of sink kinds, as bits. */
export type Kinds = number;

export function kindsOf(kinds: readonly SinkKind[] | undefined): Kinds {
  return kinds ? kinds.reduce((bits, kind) => bits | (1 << SINK_KINDS.indexOf(kind)), 0) : INJECTIONS;
}

export const EVERY_KIND = kindsOf(SINK_KINDS);
/** A number or a checked value injects nothing, but a predictable one is still no secret. */
export const INJECTIONS = EVERY_KIND & ~kindsOf(["secret"]);

/** For a value that holds input, and for any other. */
const MAX_TAINTS = { input: 12, other: 8 };
/** Labels what stands in for the input that a value had no room for. */
const CROWD = "<crowd>/";
const PICKS_A_FIELD = /^(?:[\w$-]+|(?:get|fetch)\w*\(.*\))$/i;
const MAX_LABEL_LENGTH = 240;

/** A part of the data, such as a field or what a method makes of it. */
export function partOf(taint: Taint, step: string, addedMarks = 0, lostMarks = 0): Taint {
  const label = taint.label.length > MAX_LABEL_LENGTH ? taint.label : `${taint.label}${step}/`;
  const { origin, safeFor, marks, trace } = taint;
  return { origin, label, safeFor, marks: (marks & ~(MARKS.whole | lostMarks)) | addedMarks, trace };
}

/** Which part of its source the data is, whatever has been done to it since. */
export function fieldOf({ label }: Taint): string {
  const [source = "", ...steps] = label.split("@", 1)[0]?.split("/").slice(0, -1) ?? [];
  return [source, ...steps.filter((step) => PICKS_A_FIELD.test(step))].join("/");
}

export function isData(taint: Taint): boolean {
  return (taint.marks & MARKS.picked) === 0;
}

/** A client's input that can still inject something. */
export function isLiveInput(taint: Taint): boolean {
  return taint.origin === "input" && (taint.safeFor & INJECTIONS) !== INJECTIONS;
}

/** It stands for several pieces of input, of which too little is known to report a flaw or to rule one out. */
export function isCrowd({ label }: Taint): boolean {
  return label.includes(CROWD);
}

export function unionOfTaints(left: readonly Taint[], right: readonly Taint[]): readonly Taint[] {
  if (left === right || right.length === 0) return left;
  if (left.length === 0) return right;
  // Once there is no more room, other data gets in only if it is weightier than the lightest.
  let lightest = left.length < MAX_TAINTS.other ? -1 : Infinity;
  for (const taint of left) lightest = Math.min(lightest, weight(taint));
  const isNew = (taint: Taint) =>
    isLiveInput(taint) ? isNewInput(left, taint) : weight(taint) > lightest && !isCovered(left, taint);
  const added = right.filter(isNew);
  if (added.length === 0) return left;
  const all = [...left, ...added];
  if (all.length <= MAX_TAINTS.other) return all;
  if (all.some(isLiveInput)) return all.length <= MAX_TAINTS.input ? all : thinned(all);
  return all.sort((a, b) => weight(b) - weight(a)).slice(0, MAX_TAINTS.other);
}

function isCovered(known: readonly Taint[], taint: Taint): boolean {
  return known.some(
    (other) =>
      isAsUnsafe(other, taint) && other.label === taint.label && other.trace.firstPaste === taint.trace.firstPaste,
  );
}

/** In a full value, one more piece of a known kind changes nothing, if the crowd stands for it. */
function isNewInput(known: readonly Taint[], taint: Taint): boolean {
  const crowd = known.length > MAX_TAINTS.input ? known.at(-1) : undefined;
  const isInCrowd =
    crowd !== undefined &&
    isCrowd(crowd) &&
    (crowd.trace.touchesEdit || !taint.trace.touchesEdit) &&
    (crowd.safeFor & ~taint.safeFor) === 0 &&
    taint.label.startsWith(stemOf(crowd)) &&
    known.some((other) => other.origin === "input" && isAsUnsafe(other, taint));
  return !isInCrowd && !isCovered(known, taint);
}

/** Keeps one of each kind before a second of any, and input before other data. */
function thinned(all: Taint[]): Taint[] {
  const kinds = new Set<string>();
  const rank = new Map(
    all.map((taint) => {
      const kind = `${taint.origin} ${taint.safeFor} ${taint.marks}`;
      const isFirst = !isCrowd(taint) && !kinds.has(kind) && kinds.add(kind);
      return [taint, isCrowd(taint) ? -1 : weight(taint) + (isFirst && taint.safeFor !== INJECTIONS ? 8 : 0)];
    }),
  );
  all.sort((a, b) => (rank.get(b) ?? 0) - (rank.get(a) ?? 0));
  const [first, ...others] = all.splice(MAX_TAINTS.input).filter((taint) => isLiveInput(taint) && isData(taint));
  if (!first) return all;
  const stem = others.map(stemOf).reduce(commonStem, stemOf(first));
  const safeFor = others.reduce((kinds, taint) => kinds & taint.safeFor, first.safeFor);
  const marks = others.reduce((bits, taint) => bits | taint.marks, first.marks);
  const { trace } = others.find((taint) => taint.trace.touchesEdit) ?? first;
  return [...all, { origin: "input", label: stem + CROWD, safeFor, marks, trace }];
}

function stemOf({ label }: Taint): string {
  return label.split(CROWD, 1)[0] ?? "";
}

function commonStem(left: string, right: string): string {
  let stem = left;
  while (!right.startsWith(stem))
    stem = stem.slice(0, stem.lastIndexOf("/", stem.length - 2) + 1).slice(0, stem.length - 1);
  return stem;
}

/** The kinds of sink for which the data is safe, given what the path has established. */
export function safeKinds(taint: Taint, facts: readonly Fact[]): Kinds {
  let kinds = taint.safeFor;
  for (const fact of facts) if ((fact.kinds & ~kinds) !== 0 && taint.label.startsWith(fact.label)) kinds |= fact.kinds;
  return kinds;
}

export function withFacts(facts: readonly Fact[], added: readonly Fact[]): readonly Fact[] {
  const fresh = added.filter((fact) => !facts.some(({ label, kinds }) => label === fact.label && kinds === fact.kinds));
  return fresh.length === 0 ? facts : [...facts, ...fresh];
}

/** What holds on both of two paths. */
export function commonFacts(left: readonly Fact[], right: readonly Fact[]): readonly Fact[] {
  if (left === right) return left;
  // Paths that forked share the facts that held before, and there can be hundreds of those.
  let shared = 0;
  while (shared < left.length && left[shared] === right[shared]) shared += 1;
  if (shared === left.length) return left;
  const common = left.slice(0, shared);
  for (const fact of left.slice(shared)) {
    let kinds = 0;
    for (const other of right) if (fact.label.startsWith(other.label)) kinds |= other.kinds & fact.kinds;
    if (kinds !== 0) common.push(kinds === fact.kinds ? fact : { label: fact.label, kinds });
  }
  return common;
}

function isAsUnsafe(known: Taint, taint: Taint): boolean {
  return known.marks === taint.marks && (known.safeFor & ~taint.safeFor) === 0;
}

function weight(taint: Taint): number {
  return (taint.safeFor === INJECTIONS ? 0 : 4) + (taint.origin === "input" ? 2 : 0) + (isData(taint) ? 0 : 1);
}
