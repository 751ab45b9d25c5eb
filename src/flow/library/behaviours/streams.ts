// A reactive stream is taken for what it emits, under the stream's own library name.
import type { Api } from "../../state/api";
import { hasShape } from "../../state/contents";
import type { Invocation } from "../../run";
import { impliedBy, renamed, settled, UNKNOWN, type Value, withApis } from "../../state/value";
import { callBack } from "../carrying";
import type { Implementation } from ".";

export const STREAM_BEHAVIOURS = {
  /** A stream of what the callback makes of each item. */
  emit: (frame, call, apis) => {
    const callback = callbackOf(call);
    return callback && withApis(callBack(frame, callback, call, [itemOf(call, apis)]), apis);
  },

  /** The same stream. The callback sees each item, and what its answer proves holds for those that pass. */
  observe: (frame, call, apis) => {
    const [callback, item] = [callbackOf(call), itemOf(call, apis)];
    const answer = callback ? callBack(frame, callback, call, [item]) : UNKNOWN;
    return withApis(settled(item, impliedBy(answer, true)), apis);
  },
} satisfies Record<string, Implementation>;

function callbackOf({ args }: Invocation): Value | undefined {
  return args.find((value) => hasShape(value, "function"));
}

function itemOf({ receiver = UNKNOWN }: Invocation, streamApis: readonly Api[]): Value {
  return renamed(
    receiver,
    receiver.apis.filter((api) => !streamApis.includes(api)),
  );
}
