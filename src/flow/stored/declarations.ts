// What a model's own declarations let into its fields.
import { matchesPattern } from "../../rules/pattern";
import { kindsProvedBy } from "../library/alphabet";
import type { Frame, Invocation } from "../run";
import { exactItems } from "../state/contents";
import { type HeapObject, lineage } from "../state/heap";
import { INJECTIONS, type Kinds } from "../state/taint";
import { constantValue, textOf, type Value } from "../state/value";
import { fieldKey } from "./columns";
import type { FieldChecks } from "./fieldChecks";

/** Starts the key of a model's cell that holds what a validation has shown of a field. */
const VALIDATED = "<validated>";
const MAKES_HARMLESS = /inclusion|numericality|^enum$/;

/** For a call in a model's body, such as `validates :slug, format: { with: /…/ }`. */
export function declareValidation({ run }: Frame, { receiver, name, args, named }: Invocation): void {
  const [model] = receiver?.objects ?? [];
  if (!model?.class || run.world.isFrozen) return;
  const format = named?.get("format");
  const pattern = named?.get("with") ?? format?.objects[0]?.get("with") ?? format;
  const words = [name, ...(named?.keys() ?? [])];
  const isHarmless = words.some((word) => MAKES_HARMLESS.test(word));
  const kinds = isHarmless ? INJECTIONS : pattern ? kindsProvedBy(textOf(pattern), "matchesLine") : 0;
  for (const { constant: field } of kinds === 0 ? [] : args) {
    const cell = typeof field === "string" ? model.cell(VALIDATED + fieldKey(field)) : undefined;
    if (cell) cell.value = constantValue(kinds | Number(cell.value?.constant ?? 0));
  }
}

export function declaredChecksOf(model: HeapObject | undefined): FieldChecks {
  const harmless =
    model?.class?.file.rules.recordClasses.flatMap(({ harmlessFields }) => harmlessFields?.is ?? []) ?? [];
  const isHarmless = ({ apis }: Value) => apis.some(({ path }) => harmless.some((each) => matchesPattern(each, path)));
  const members = model ? lineage(model).flatMap((type) => type.entries()) : [];
  return Object.fromEntries(
    members.flatMap(([key, value]): [string, Kinds][] => {
      if (key.startsWith(VALIDATED)) return [[key.slice(VALIDATED.length), Number(value.constant)]];
      return isHarmless(value) ? [[fieldKey(key), INJECTIONS]] : [];
    }),
  );
}

/** For a member that lists names, as `fillable` does. */
export function fieldsListedIn(holder: HeapObject | undefined, member: string): string[] | undefined {
  const list = holder && lineage(holder).flatMap((each) => each.get(member) ?? [])[0];
  const names = list && exactItems(list)?.map(({ constant }) => constant);
  return names?.length && names.every((name) => typeof name === "string") ? names : undefined;
}
