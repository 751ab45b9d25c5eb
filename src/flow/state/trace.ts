// The way that data has come, as a list that grows at its end and shares its beginning.
import type { Span } from "../../core/document";
import type { SourceFile } from "../world/world";

export interface Step extends Span {
  readonly path: string;
  readonly previous: Step | undefined;
  /** The first step. Absent in that step itself. */
  readonly source: Step | undefined;
  /** A callee's steps, from the placeholder for which `previous` was given. They stand in for this one. */
  readonly inner: Step | undefined;
  /** With those of callees. */
  readonly length: number;
  /** This step or an earlier one lies in code that a change wrote. */
  readonly touchesEdit: boolean;
  /** The text that this step put the data into. */
  readonly pastedInto: string | undefined;
  /** Names the earliest such step. */
  readonly firstPaste: string | undefined;
}

/** The path of a placeholder's first step, whose `start` is the placeholder's number. */
const GIVEN = "";
/** Calls that each pass data through two others double its trace. */
const MAX_LISTED_STEPS = 2_000;

export function stepIn({ path, edits }: SourceFile, { start, end }: Span, previous?: Step, pastedInto?: string): Step {
  return {
    path,
    start,
    end,
    previous,
    source: previous && sourceOf(previous),
    inner: undefined,
    length: (previous?.length ?? 0) + 1,
    touchesEdit: previous?.touchesEdit === true || edits.some((edit) => edit.start < end && start < edit.end),
    pastedInto,
    firstPaste: previous?.firstPaste ?? (pastedInto === undefined ? undefined : `${path} ${start}`),
  };
}

export function placeholderStep(position: number): Step {
  return {
    path: GIVEN,
    start: position,
    end: position,
    previous: undefined,
    source: undefined,
    inner: undefined,
    length: 1,
    touchesEdit: false,
    pastedInto: undefined,
    firstPaste: undefined,
  };
}

export function sourceOf(step: Step): Step {
  return step.source ?? step;
}

/** The number of the placeholder at which the trace begins, if it does. */
export function placeholderOf(step: Step): number | undefined {
  const { path, start } = sourceOf(step);
  return path === GIVEN ? start : undefined;
}

/** The caller's steps, and then those that the callee took with their placeholder. */
export function spliced(previous: Step, inner: Step): Step {
  if (!inner.previous) return previous;
  return {
    path: inner.path,
    start: inner.start,
    end: inner.end,
    previous,
    source: sourceOf(previous),
    inner,
    length: previous.length + inner.length - 1,
    touchesEdit: previous.touchesEdit || inner.touchesEdit,
    pastedInto: undefined,
    firstPaste: previous.firstPaste ?? inner.firstPaste,
  };
}

/** From the source on. An overlong trace keeps only the last step of a callee that gave the data back. */
export function stepsTo(last: Step): Step[] {
  const steps: Step[] = [];
  const waiting = [last];
  for (let step = waiting.pop(); step; step = waiting.pop()) {
    if (step.previous) waiting.push(step.previous);
    if (step.inner && steps.length < MAX_LISTED_STEPS) waiting.push(step.inner);
    else if (step.path !== GIVEN) steps.push(step);
  }
  return steps.reverse();
}
