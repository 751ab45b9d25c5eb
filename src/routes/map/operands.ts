// The arguments of a call, with where each is written.
import { writtenName } from "../../flow/evaluator/names";
import type { Frame, Invocation } from "../../flow/run";
import { exactItems } from "../../flow/state/contents";
import { ANY_KEY, type HeapObject, lineage } from "../../flow/state/heap";
import { objectValue, UNKNOWN, type Value } from "../../flow/state/value";
import type { SourceFile } from "../../flow/world/world";
import type { Expression } from "../../languages/ir";
import type { Place } from "../../rules/detection";
import type { Step } from "../endpoint";
import { makingOf } from "./makings";

type File = Pick<SourceFile, "path">;

export interface Operand {
  value: Value;
  place: Place;
  expression?: Expression;
}

export function placeOfCall({ path }: File, { at: { start, end } }: Invocation): Place {
  return { path, start, end };
}

export function positionalOperands(file: File, call: Invocation): Operand[] {
  const written = call.site?.args.filter(({ name }) => !name) ?? [];
  const values = call.spread ? [...call.args, call.spread] : call.args;
  return alongside(values, written, placeOfCall(file, call));
}

export function namedOperands(file: File, call: Invocation): [string, Operand][] {
  return Array.from(call.named ?? [], ([key, value]) => {
    const expression = call.site?.args.find(({ name }) => name === key)?.value;
    return [key, operandOf(value, expression, placeOfCall(file, call))];
  });
}

/** The classes in `UseMiddleware<SignedIn>()`. */
export function typeOperands({ run, file }: Frame, call: Invocation): Operand[] {
  return (call.site?.typeArguments ?? []).map((name) => {
    const type = run.world.classes.find((object) => object.class?.definition.name === name);
    return {
      value: type ? objectValue(type) : UNKNOWN,
      place: placeOfCall(file, call),
      expression: { kind: "name", name, start: call.at.start, end: call.at.end },
    };
  });
}

/** The items of a list, or nothing for any other value. Of a list whose order is not known, each object is one. */
export function itemsOf({ value, expression, place }: Operand): Operand[] | undefined {
  const exact = exactItems(value);
  if (exact) return alongside(exact, expression?.kind === "list" ? expression.items : [], place);
  if (value.objects.length === 0 || value.objects.some(({ shape }) => shape !== "list")) return undefined;
  const items = value.objects.flatMap((list) => list.entries());
  return items
    .flatMap(([key, item]) => (key === ANY_KEY && item.objects.length > 1 ? item.objects.map(objectValue) : item))
    .map((item) => ({ value: item, place }));
}

/** PHP's `[$object, "method"]` is one function, and no list. */
export function flattened(operand: Operand, depth = 3): Operand[] {
  const [holder, name, further] = exactItems(operand.value) ?? [];
  const method = holder?.objects[0] && name?.text !== undefined && !further && methodIn(holder.objects[0], name.text);
  if (method) return [{ ...operand, value: method }];
  return (depth > 0 && itemsOf(operand)?.flatMap((item) => flattened(item, depth - 1))) || [operand];
}

export function fieldsOf({ value, expression, place }: Operand): [string, Operand][] {
  const entries = expression?.kind === "object" ? expression.entries : [];
  return (value.objects[0]?.entries() ?? []).map(([name, held]) => {
    const entry = entries.find(({ key }) => key?.kind === "literal" && key.value === name);
    return [name, operandOf(held, entry?.value, entry ? { ...place, start: entry.start, end: entry.end } : place)];
  });
}

export function isPlainObject(object: HeapObject | undefined): boolean {
  return (object?.shape === "object" || object?.shape === "map") && object.parents.length === 0;
}

export function textsOf(operand: Operand): string[] {
  return flattened(operand).flatMap(({ value }) => value.text ?? []);
}

export function stepOf({ value, place, expression }: Operand, kind: Step["kind"] = "middleware"): Step {
  const making = makingOf(value);
  const [object] = value.objects;
  const ownName = (object?.closure ?? object?.class)?.definition.name;
  const written = expression && writtenName(expression);
  const name =
    (!written?.startsWith("<") && written) || making?.call.name || ownName || value.text || libraryName(value);
  const { args = [], named } = making?.call ?? {};
  return { kind, place, name, expression, value, args, named };
}

function alongside(
  values: readonly Value[],
  written: readonly { value: Expression; spread?: string }[],
  around: Place,
): Operand[] {
  const [first, last] = [written.findIndex(({ spread }) => spread), written.findLastIndex(({ spread }) => spread)];
  return values.map((value, position) => {
    const fromEnd = written.length - values.length + position;
    const at = first < 0 || position < first ? position : fromEnd > last ? fromEnd : -1;
    return operandOf(value, written[at]?.value, around);
  });
}

function operandOf(value: Value, expression: Expression | undefined, around: Place): Operand {
  const span = expression && ("start" in expression ? expression : "definition" in expression && expression.definition);
  return { value, expression, place: span ? { path: around.path, start: span.start, end: span.end } : around };
}

function libraryName({ apis: [api] }: Value): string {
  return api?.path.match(/\w+/g)?.at(-1) ?? "";
}

function methodIn(holder: HeapObject, name: string): Value | undefined {
  return lineage(holder).flatMap((type) => type.class?.methods.get(name) ?? [])[0];
}
