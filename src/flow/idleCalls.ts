// Most calls carry no data: logging, bookkeeping, notifying. Once a function has been followed often with none, and
// has given nothing worth having, further such calls are not followed.
import { visitContents } from "./contents";
import type { HeapObject } from "./heap";
import { isInputOrRequest } from "./operands";
import { SEEN, type Frame, type Invocation } from "./run";
import { join, renamed, UNKNOWN, type Value } from "./value";

export interface IdleRecord {
  /** Negative for good, once a call has mattered. */
  calls: number;
  result: Value;
  seen: number;
}

const ENOUGH_CALLS = 4;

export function unlessIdle(frame: Frame, callee: HeapObject, call: Invocation, follow: () => Value): Value {
  const { root, store, idleCalls } = frame.run;
  if (!carriesNothing(frame, callee, call)) return follow();
  // A library's value, such as a request, can give data that it does not hold yet.
  const key = call.args.map(({ apis }) => apis.map(({ path }) => path)).join(" ");
  const records = idleCalls.get(callee) ?? new Map<string, IdleRecord>();
  const record = records.get(key) ?? { calls: 0, result: UNKNOWN, seen: 0 };
  idleCalls.set(callee, records.set(key, record));
  if (record.calls < 0) return follow();
  if (record.calls >= ENOUGH_CALLS) {
    root.seen |= record.seen;
    return record.result;
  }
  const [seenBefore, registered] = [root.seen, root.backlog.registrations.length];
  root.seen &= SEEN.prototypeCheck;
  const result = follow();
  const mattered =
    !store.isReachable ||
    result.taints.length + result.objects.length > 0 ||
    result.constant !== undefined ||
    result.text !== undefined ||
    (root.seen & SEEN.input) !== 0 ||
    root.backlog.registrations.length > registered;
  record.calls = mattered ? -Infinity : record.calls + 1;
  record.result = join(record.result, renamed(UNKNOWN, result.apis));
  record.seen |= root.seen & SEEN.authentication;
  root.seen |= seenBefore;
  return result;
}

function carriesNothing({ run: { store } }: Frame, callee: HeapObject, call: Invocation): boolean {
  const { receiver = UNKNOWN, args, named, spread } = call;
  if (callee.born >= 0 || store.sharedHoldsInput || named || spread || receiver.taints.length > 0) return false;
  const isEmpty = (value: Value): boolean =>
    value.objects.every(({ closure }) => !closure) && !visitContents(store, value, mayGiveData);
  return receiver.objects.every(({ born }) => born < 0) && args.every(isEmpty);
}

/** A request that is an argument itself is part of the key. */
function mayGiveData(held: Value, field: string): boolean {
  return held.taints.length > 0 || (field !== "" && isInputOrRequest(held));
}
