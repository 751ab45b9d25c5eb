import type { Call } from "../../languages/ir";
import { ANY_KEY, KEYS, SECOND_ARGUMENT } from "../state/heap";
import type { Frame } from "../run";
import { objectValue, UNKNOWN, withObjects, type Value } from "../state/value";

/** What a loop goes over. For an iterator function, that is a map of the pairs that it yields. */
export function iterated(frame: Frame, at: Call, ranged: Value): Value {
  const functions = ranged.objects.filter(({ shape }) => shape === "function");
  if (functions.length === 0) return ranged;
  const { store, evaluator } = frame.run;
  const yielded = store.allocate("collector");
  evaluator.call(frame, withObjects(UNKNOWN, functions), { at, name: "", args: [objectValue(yielded)] });
  const pairs = store.allocate("map");
  pairs.cell(KEYS).value = yielded.get(ANY_KEY);
  pairs.cell(ANY_KEY).value = yielded.get(SECOND_ARGUMENT);
  return withObjects(ranged, [pairs]);
}
