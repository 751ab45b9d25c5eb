import { type Allowance, allOf, ANYTHING, anyOf, HARMLESS, TEXT } from "./allowance";
import { kindsProvedBy } from "../library/alphabet";
import { exactItems } from "../state/contents";
import { schemaIn } from "./schemaValues";
import { UNKNOWN, type Value } from "../state/value";

const HARMLESS_TYPES = new Set(["number", "integer", "boolean", "null"]);
const HARMLESS_FORMATS = new Set(["uuid", "date", "time", "date-time", "duration"]);
const MAX_DEPTH = 6;

/** Takes the object that the program has built, which may hold other libraries' schemas. */
export function allowanceOfJsonSchema(schema: Value | undefined, depth = 0): Allowance {
  const known = schemaIn(schema);
  if (known) return known.gives;
  if (!schema || schema.objects.length === 0 || depth > MAX_DEPTH) return ANYTHING;
  const inner = (part: Value | undefined): Allowance => allowanceOfJsonSchema(part, depth + 1);
  return anyOf(
    schema.objects.map((object) => {
      const listed = (keyword: string): Value[] => exactItems(object.get(keyword) ?? UNKNOWN) ?? [];
      const text = (keyword: string): string => String(object.get(keyword)?.constant ?? "");
      const types = text("type") ? [text("type")] : listed("type").map(({ constant }) => String(constant));
      const isOnly = (type: string): boolean =>
        types.includes(type) && types.every((each) => [type, "null"].includes(each));
      const isHarmless =
        (object.get("enum") ?? object.get("const")) !== undefined ||
        (types.length > 0 && types.every((type) => HARMLESS_TYPES.has(type))) ||
        (isOnly("string") && HARMLESS_FORMATS.has(text("format")));
      if (isHarmless) return HARMLESS;
      const [properties] = object.get("properties")?.objects ?? [];
      const fields = properties?.entries().map(([name, part]) => [name, inner(part)] as const);
      const isClosed = object.get("additionalProperties")?.constant === false && !object.get("patternProperties");
      return allOf([
        isOnly("string") ? TEXT : ANYTHING,
        isOnly("string") && text("pattern") ? { safeFor: kindsProvedBy(text("pattern"), "matches") } : ANYTHING,
        fields ? { safeFor: 0, fields: Object.fromEntries(fields), isClosed: isClosed && isOnly("object") } : ANYTHING,
        isOnly("array") ? { safeFor: 0, items: inner(object.get("items")) } : ANYTHING,
        anyOf(listed("anyOf").map(inner)),
        anyOf(listed("oneOf").map(inner)),
        ...listed("allOf").map(inner),
      ]);
    }),
  );
}
