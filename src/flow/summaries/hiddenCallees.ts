// A summary does not see what its operands hold. Where it gives data to a callee that it takes from one, it says by
// which path, and the caller looks that up in its own objects.
import type { TableAnswer } from "./consult";
import { findMember } from "../state/lookup";
import { isGiven } from "../evaluator/operands";
import type { Frame, Invocation, Run } from "../run";
import { isCrowd, type Taint } from "../state/taint";
import { placeholderOf } from "../state/trace";
import { renamed, UNKNOWN, withObjects, type Value } from "../state/value";

export interface HiddenCallee {
  /** The piece of a placeholder that is called, or whose method is. */
  holder: Taint;
  method: string | undefined;
}

const MOST_HIDDEN_CALLEES = 24;
/** Fields and items, and nothing that a call has made of them. */
const IS_PLAIN_PATH = /^(?!.*(?:\(|@\d))/s;
const NONE: readonly Value[] = [];

/** For a call of something that is neither the project's nor a library's. `holder` is the receiver, or else the callee. */
export function noteUnknownCallee({ run }: Frame, holder: Value, call: Invocation): void {
  if (!run.isSummary || holder.taints.length === 0) return;
  const method = holder === call.receiver ? call.name : undefined;
  const mayBeOwnMethod = method !== undefined && run.world.lookUp("method", method) !== undefined;
  if (!mayBeOwnMethod && !isGiven(run.store, { ...call, receiver: undefined }, ({ taints }) => taints.length > 0))
    return;
  for (const taint of holder.taints) note(run, { holder: taint, method });
}

/** The functions, methods and library sinks that the summary has called without knowing them. */
export function hiddenCallees({ run }: Frame, { pair, placeholders }: TableAnswer): readonly Value[] {
  if (pair.pending || !placeholders.hasData || pair.summary.hiddenCallees.length === 0) return NONE;
  return pair.summary.hiddenCallees.flatMap(({ holder, method }) => {
    for (const taint of run.isSummary ? placeholders.dataFor(holder) : []) note(run, { holder: taint, method });
    const held = placeholders.heldAt(holder);
    const callee = method ? (findMember(run, held, method, "method").found ?? UNKNOWN) : held;
    const functions = callee.objects.filter(({ shape }) => shape === "function");
    const apis = method ? held.apis.map((api) => api.member(method)) : held.apis;
    const sinks = apis.filter((api) => api.isTelling && api.models.sinks.length > 0);
    return functions.length + sinks.length > 0 ? renamed(withObjects(UNKNOWN, functions), sinks) : [];
  });
}

function note({ hiddenCallees: known }: Run, callee: HiddenCallee): void {
  const { holder, method } = callee;
  const isPath = placeholderOf(holder.trace) !== undefined && !isCrowd(holder) && IS_PLAIN_PATH.test(holder.label);
  if (isPath && known.size < MOST_HIDDEN_CALLEES) known.set(`${holder.label}${method}`, callee);
}
