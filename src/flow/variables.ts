import { GLOBALS, type Name } from "../languages/ir";
import type { Cell, HeapObject } from "./heap";
import { readApis } from "./library";
import { importValue } from "./modules";
import type { Frame } from "./run";
import { join, objectValue, UNKNOWN, type Value } from "./value";

export function readVariable(frame: Frame, node: Name): Value {
  const own = frame.scope.cells.get(node.name);
  if (own) return own.value ?? UNKNOWN;
  if (node.name === GLOBALS) return objectValue(frame.run.globals);
  const outer = findCell(frame.scope, node.name);
  if (outer) return changeable(node.name, outer.value ?? UNKNOWN);

  const apis = [frame.file.rules.named(node.name)];
  for (const wildcard of frame.file.module.wildcards) {
    const imported = importValue(frame, wildcard);
    const [object] = imported.objects;
    const member = object?.get(node.name) ?? object?.class?.methods.get(node.name);
    if (member) return changeable(node.name, member);
    apis.push(...imported.apis.map((api) => api.member(node.name)));
  }
  return readApis(frame, node, apis, UNKNOWN);
}

/** A name that no scope declares belongs to the module. */
export function writeVariable({ run, scope, file }: Frame, name: string, value: Value): void {
  run.store.write(findCell(scope, name) ?? (file.scope ?? scope).cell(name), value);
}

/**
 * Code that the analysis is not following may change a flag or a counter that it shares, so such a constant decides
 * no branch. Text and names in capitals are taken to be fixed.
 */
export function changeable(name: string, value: Value): Value {
  const { constant } = value;
  const isFixed =
    constant === undefined || (typeof constant === "string" && constant !== "") || /^[A-Z_\d]+$/.test(name);
  return isFixed ? value : join(value, UNKNOWN);
}

export function outerScope(scope: HeapObject): HeapObject | undefined {
  return scope.parents[0]?.objects[0];
}

function findCell(innermost: HeapObject, name: string): Cell | undefined {
  for (let scope: HeapObject | undefined = innermost; scope; scope = outerScope(scope)) {
    const cell = scope.cells.get(name);
    if (cell) return cell;
  }
  return undefined;
}
