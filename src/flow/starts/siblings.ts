// A builder's method stores its argument, and another method of the same object uses it.
import { CONSTRUCTOR, INITIALIZER } from "../../languages/ir";
import { traitsOf } from "../../program/functionTraits";
import { deepTaints } from "../state/contents";
import { type Closure, lineage } from "../state/heap";
import type { Frame } from "../run";
import { Junction } from "../state/store";
import { objectValue, type Value } from "../state/value";

const MAX_SIBLINGS = 40;

/** After a call from outside has left its data in the receiver, calls the receiver's other public methods. */
export function callSiblings(frame: Frame, { owner, definition }: Closure, receiver: Value): void {
  const { store, evaluator } = frame.run;
  const [instance] = receiver.objects;
  if (!owner || !instance || !owner.specimen || !lineage(instance).includes(owner.specimen)) return;
  const holdsArgument = (held: Value): boolean => deepTaints(store, held).some(({ origin }) => origin === "parameter");
  if (![...instance.entries(), ...owner.specimen.entries()].some(([, held]) => holdsArgument(held))) return;
  const methods = [...(owner.class?.methods.values() ?? []), ...owner.entries().map(([, held]) => held)];
  for (const method of methods.flatMap(({ objects }) => objects).slice(0, MAX_SIBLINGS)) {
    const { closure } = method;
    if (!closure?.isExported || traitsOf(closure.definition).isTrivial) continue;
    const { name } = closure.definition;
    if (name && [definition.name, CONSTRUCTOR, INITIALIZER].includes(name)) continue;
    const effects = new Junction(store);
    evaluator.call(frame, objectValue(method), { at: definition, name, receiver, args: [] });
    effects.discard();
  }
}
