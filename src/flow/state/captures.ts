import { traitsOf } from "../../program/functionTraits";
import { visitContents } from "./contents";
import type { Closure } from "./heap";
import { findVariable } from "./scopes";
import type { Store } from "./store";
import type { Value } from "./value";

/** All that a function can get at in the variables of the calls around it, itself or through their functions. */
export function capturedBy(store: Store, first: Closure): Value[] {
  const captured: Value[] = [];
  const closures = new Set([first]);
  const visit = (held: Value): void => {
    for (const object of held.objects) if (!object.frozen && object.closure) closures.add(object.closure);
    captured.push(held);
  };
  for (const { definition, scope } of closures) {
    for (const name of traitsOf(definition).outerNames) {
      const cell = findVariable(scope, name);
      if (cell?.value && !cell.owner.frozen) visitContents(store, cell.value, visit);
    }
  }
  return captured;
}
