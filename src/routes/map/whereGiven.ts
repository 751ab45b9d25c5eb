// A project's own `addRoute(path, handler)` passes its arguments on. The route is declared where that is called.
import type { Frame } from "../../flow/run";
import type { Place } from "../../rules/detection";
import { flattened, type Operand, placeOfCall, positionalOperands } from "./operands";

/** The outermost of the calls at work that were given the operand, one after the other. */
export function whereGiven({ run }: Frame, { value }: Operand): { call: Place; operand: Operand } | undefined {
  const [object] = value.objects;
  let found: { call: Place; operand: Operand } | undefined;
  if (!object?.closure) return undefined;
  for (const { invocation, path } of run.calls.toReversed()) {
    const given = invocation.site ? positionalOperands({ path }, invocation).flatMap((each) => flattened(each)) : [];
    const operand = given.find((each) => each.value.objects[0] === object);
    if (!operand) break;
    found = { call: placeOfCall({ path }, invocation), operand: { ...operand, value } };
  }
  return found;
}
