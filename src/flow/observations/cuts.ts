import type { Span } from "../../core/document";
import type { Cut, CutCause } from "./observations";
import type { Frame, Run } from "../run";
import type { Taint } from "../state/taint";
import { placeholderOf, stepsTo } from "../state/trace";

/** Records that input was not followed beyond a place. `ahead` are the files that it was about to enter. */
export function cutShort(
  { run, file }: Frame,
  { start }: Span,
  cause: CutCause,
  input: readonly Taint[],
  ahead: string[] = [],
): void {
  const cut = { path: file.path, start, cause, through: [file.path], ahead, isOpen: isOnlyPlaceholders(input) };
  addCut(run, cameThrough(cut, input, pathsOfCallers(run)));
}

/** No input at all stands for a request, from which some may be read. */
export function isOnlyPlaceholders(input: readonly Taint[]): boolean {
  return input.length > 0 && input.every(({ trace }) => placeholderOf(trace) !== undefined);
}

export function addCut({ store, observations }: Run, cut: Cut, isConfirmed = false): void {
  if (store.isReachable) observations.add({ kind: "cut", key: keyOfCut(cut), cut, isConfirmed });
}

export function keyOfCut({ path, start, cause, isRedundantWithFlow = false, isOpen = false }: Cut): string {
  return `cut ${path} ${start} ${cause} ${isRedundantWithFlow} ${isOpen}`;
}

export function cameThrough(cut: Cut, input: readonly Taint[], callers: readonly string[]): Cut {
  const added = [...new Set([...callers, ...pathsOfTraces(input)])].filter((path) => !cut.through.includes(path));
  return added.length === 0 ? cut : { ...cut, through: cut.through.concat(added) };
}

export function pathsOfTraces(input: readonly Taint[]): string[] {
  return [...new Set(input.flatMap(({ trace }) => stepsTo(trace).map(({ path }) => path)))];
}

export function pathsOfCallers({ calls }: Run): string[] {
  return calls.map(({ path }) => path);
}
