import type { Cell, HeapObject } from "./heap";
import type { Frame } from "../run";
import { join, UNKNOWN, type Value } from "./value";

const IS_IN_CAPITALS = /^[A-Z_\d]+$/;

/** A name that no scope declares belongs to the module. */
export function writeVariable({ run, scope, file }: Frame, name: string, value: Value): void {
  run.store.write((findVariable(scope, name)?.owner ?? file.scope ?? scope).cell(name), value);
}

/**
 * Code that the analysis is not following may change a flag or a counter that it shares, so such a constant decides
 * no branch. Text and names in capitals are taken to be fixed, unless a function is seen to assign them.
 */
export function changeable(name: string, value: Value): Value {
  const { constant } = value;
  const isFixed = constant === undefined || (typeof constant === "string" && constant !== "");
  return isFixed || IS_IN_CAPITALS.test(name) ? value : join(value, UNKNOWN);
}

export function outerScope(scope: HeapObject): HeapObject | undefined {
  return scope.parents[0]?.objects[0];
}

export function findVariable(innermost: HeapObject, name: string): Cell | undefined {
  for (let scope: HeapObject | undefined = innermost; scope; scope = outerScope(scope)) {
    const cell = scope.find(name);
    // A module's variable is declared by its first assignment, which may have been undone.
    if (cell && (cell.value || scope !== scope.home.scope)) return cell;
  }
  return undefined;
}
