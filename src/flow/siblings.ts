// A builder's method stores its argument, and another method of the same object uses it.
import { CONSTRUCTOR, INITIALIZER } from "../languages/ir";
import { enter } from "./calls";
import { deepTaints } from "./contents";
import type { Closure } from "./heap";
import { SEEN, type Frame } from "./run";
import { Junction } from "./store";
import type { Value } from "./value";

/** The fields with which a method has been followed, or that it came to no sink which minds a caller's data. */
export type SiblingRecord = Set<string> | "harmless";

const MAX_SIBLINGS = 40;

/** After a call from outside has left its data in the receiver, calls the receiver's other public methods. */
export function callSiblings(frame: Frame, { owner, definition }: Closure, receiver: Value): void {
  const { store, root, siblingCalls, eachSource, limits } = frame.run;
  const [instance] = receiver.objects;
  if (!owner || !instance || instance !== owner.specimen) return;
  const fields = instance
    .entries()
    .filter(([, held]) => deepTaints(store, held).some(({ origin }) => origin === "parameter"))
    .map(([name, { taints }]) => `${name} ${taints.map(({ safeFor, marks }) => `${safeFor}/${marks}`).join()}`)
    .join();
  if (!fields) return;
  const methods = [...(owner.class?.methods.values() ?? []), ...owner.entries().map(([, held]) => held)];
  for (const { closure } of methods.flatMap(({ objects }) => objects).slice(0, MAX_SIBLINGS)) {
    if (!closure?.isExported || root.steps > limits.usualSteps) continue;
    const { name } = closure.definition;
    if (name && [definition.name, CONSTRUCTOR, INITIALIZER].includes(name)) continue;
    const record = siblingCalls.get(closure.definition) ?? new Set();
    if (record === "harmless" || (record.has(fields) && !eachSource)) continue;

    const effects = new Junction(store);
    root.seen &= ~SEEN.librarySink;
    enter(frame, closure, { at: definition, name, receiver, args: [] });
    effects.discard();
    if (root.steps > limits.usualSteps) return;
    siblingCalls.set(closure.definition, root.seen & SEEN.librarySink ? record.add(fields) : "harmless");
  }
}
