// A call that a library makes on the code's behalf: in a thread, in a pool, or as a job.
import type { Frame, Invocation } from "../../run";
import { anyItem, exactItems } from "../../state/contents";
import { Junction } from "../../state/store";
import { join, taintedValue, UNKNOWN, type Value } from "../../state/value";

export type Operands = Pick<Invocation, "args" | "named" | "spread">;

/** The caller goes on even if the callee never returns. */
export function handOver(
  frame: Frame,
  callee: Value,
  { at }: Invocation,
  { args, named, spread }: Operands,
  receiver?: Value,
): Value {
  const after = new Junction(frame.run.store);
  after.arrive();
  const result = frame.run.evaluator.call(frame, callee, { at, name: "", receiver, args, named, spread });
  after.arrive();
  after.close();
  return result;
}

/** The arguments that a list of positional ones and a map of named ones stand for. */
export function unpacked({ run }: Frame, list: Value | undefined, map: Value | undefined): Operands {
  const args = list ? exactItems(list) : [];
  const unplaced = args ? UNKNOWN : anyItem(run.store, list ?? UNKNOWN);
  const spread = join(unplaced, taintedValue(map?.taints ?? []));
  return {
    args: args ?? [],
    named: map && new Map(map.objects.flatMap((object) => object.entries())),
    spread: spread === UNKNOWN ? undefined : spread,
  };
}
