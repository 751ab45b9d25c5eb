// The verbs with which libraries and repositories read and change stored records.
import { nameIs, nameStartsWith } from "./words";

export type DataVerb = "load" | "create" | "update" | "delete";

export function dataVerbOf(name: string): DataVerb | undefined {
  if (deletes(name)) return "delete";
  if (updates(name)) return "update";
  if (creates(name)) return "create";
  return loads(name) ? "load" : undefined;
}

const deletes = nameStartsWith(
  "delete|destroy|remove|truncate|purge|force_delete|soft_delete|find_\\w+_and_(delete|remove)",
);
const updates = nameStartsWith(
  "updates?|save|upsert|patch|increment|decrement|replace_one|find_\\w+_and_update|toggle",
);
const creates = nameStartsWith("create|insert|persist|bulk_create");
const loads = nameIs(
  "(find|fetch|load|select|query|where|filter|first|exists|count|lookup|retrieve)(_.*)?|take|last|one(_or_none)?|scalars?|all",
  "get|get_(one|by|all|many|object|list|or)(_.*)?|get_\\w+_by_\\w+|single(_or_default)?(_async)?|execute|exec|raw|prepare",
);

/** Go's libraries put what they read into an argument. */
export const fillsArgument = nameStartsWith(
  "(should_|must_)?bind|decode|unmarshal|body_parser|scan|first|find|take|get|select|last|read_json",
);

/** Among the options of a write, these say what is written, and not where. */
export const holdsNewValues = nameIs("data|set|values|defaults|update|create");

/** These stand between a model and its verbs. */
export const isPlumbing = nameIs("objects|query|db|client|session|prisma|repos?|manager|unscoped|new_query");
