// What the frozen world says of a name, a member or a type.
import { withFieldType, withType } from "../../flow/evaluator/declaredTypes";
import type { Frame } from "../../flow/run";
import { exactItems } from "../../flow/state/contents";
import type { HeapObject } from "../../flow/state/heap";
import { findMember } from "../../flow/state/lookup";
import { findVariable } from "../../flow/state/scopes";
import { objectValue, UNKNOWN, vagueValue, type Value } from "../../flow/state/value";
import type { Expression, Import, Name } from "../../languages/ir";
import { constant, type FunctionTerm, known, listTerm, NOTHING, type Scope, type Term } from "./terms";
import type { Walk } from "./walk";

const NO_VARIABLES = new Map<string, never>();
const MAX_LIST_DEPTH = 2;

function frameOf({ inspector }: Walk, scope?: Scope): Frame {
  // The reading counts its own steps.
  inspector.run.store.steps = 0;
  return inspector.frameIn(scope ? { file: scope.file, scope: scope.world } : { file: inspector.world.files[0] });
}

/** What is exact was made for one route, as a factory's options are, and so no other code changes it. */
export function termOf(value: Value, name: string, isExact = false, depth = MAX_LIST_DEPTH): Term {
  if (value.constant !== undefined) return constant(value.constant);
  const items = depth > 0 && value.objects[0]?.shape === "list" ? exactItems(value) : undefined;
  const isFixedList = items && (isExact || items.length > 0);
  return isFixedList
    ? listTerm(items.map((item) => termOf(item, "", isExact, depth - 1)))
    : known(value, name, isExact);
}

export function worldVariable(walk: Walk, scope: Scope, node: Name | Import, name: string): Term {
  const cell = node.kind === "name" ? findVariable(scope.world, node.name) : undefined;
  const isCaptured = cell && cell.owner.home.scope !== cell.owner && cell.owner.parents.length > 0;
  if (isCaptured) return termOf(cell.value ?? UNKNOWN, name, true);
  return termOf(walk.inspector.run.evaluator.evaluate(frameOf(walk, scope), node), name);
}

/** Says whether the project defines it, too. */
export function worldMember(
  walk: Walk,
  holder: Value,
  name: string,
  wanted: "field" | "method",
): { value: Value; isOwn: boolean } {
  if (holder.objects.length + holder.apis.length === 0) return { value: UNKNOWN, isOwn: false };
  const { found, libraries } = findMember(walk.inspector.run, holder, name, wanted);
  const value =
    found ??
    vagueValue(
      [],
      [],
      libraries.map((api) => api.member(name)),
    );
  const typed = wanted === "field" ? withFieldType(frameOf(walk), holder, name, value) : value;
  return { value: typed, isOwn: found !== undefined || typed.objects.length > 0 };
}

export function exactMember({ objects }: Value, name: string): Term | undefined {
  const [object] = objects;
  if (!object || objects.length > 1 || object.shape !== "object") return undefined;
  const held = object.get(name);
  if (held) return termOf(held, name, true);
  const type = object.parents[0]?.objects[0]?.class?.definition;
  const isLeftOut = type
    ? type.fieldTypes.some((field) => field.name === name) && type.methods.length === 0
    : object.parents.length === 0;
  return isLeftOut ? NOTHING : undefined;
}

const declaredValues = new WeakMap<Walk, Map<Expression, Value>>();

/** An instance of the type. */
export function valueOfType(walk: Walk, scope: Scope, type: Expression): Value {
  const values = declaredValues.get(walk) ?? new Map<Expression, Value>();
  declaredValues.set(walk, values);
  let value = values.get(type);
  if (!value) {
    const frame = frameOf(walk, scope);
    values.set(type, (value = withType(frame, frame.run.evaluator.evaluate(frame, type), UNKNOWN)));
  }
  return value;
}

export function typed(walk: Walk, scope: Scope, type: Expression | undefined, term: Term): Term {
  if (!type || term.value.objects.length > 0 || term.kind === "constant" || term.kind === "function") return term;
  const value = valueOfType(walk, scope, type);
  const addsNothing = value.objects.length === 0 && (value.apis.length === 0 || term.kind !== "shared");
  return addsNothing ? term : { ...term, value };
}

export function functionTerm(object: HeapObject, receiver?: Term): FunctionTerm | undefined {
  const { closure } = object;
  if (!closure) return undefined;
  const scope = { file: closure.file, own: NO_VARIABLES, world: closure.scope };
  return {
    kind: "function",
    definition: closure.definition,
    scope,
    receiver,
    from: 0,
    turnsOn: 0,
    value: objectValue(object),
  };
}

export function givesInput({ apis }: Value): boolean {
  return apis.some(({ models }) => models.sources.some(({ origin = "input" }) => origin === "input"));
}
