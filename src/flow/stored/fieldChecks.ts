// What is known of each field of data that is stored as a whole.
import { KEY } from "../state/contents";
import type { Fact } from "../state/facts";
import { INJECTIONS, type Kinds, type Taint } from "../state/taint";
import { fieldKey } from "./columns";

/** By field, the kinds of sink for which it is safe. */
export type FieldChecks = Readonly<Record<string, Kinds>>;

/** Stands for the fields that are not listed. */
const OTHER_FIELDS = "*";
/** A step that keeps only the fields which its arguments name. */
const PICKS_FIELDS = /\/(?:permit|only|slice|pick)\(([\w, ]+)\)\/(?:[\w!]+\(\)\/|merge\w*[(@][^/]*\/)*$/;

export function checksOf(checks: FieldChecks, field: string): Kinds {
  return (Object.hasOwn(checks, field) ? checks[field] : checks[OTHER_FIELDS]) ?? 0;
}

export function bothChecks(one: FieldChecks, other: FieldChecks): FieldChecks {
  const fields = new Set([...Object.keys(one), ...Object.keys(other)]);
  return Object.fromEntries(Array.from(fields, (field) => [field, checksOf(one, field) | checksOf(other, field)]));
}

/** Nothing gets into the other fields. */
export function onlyFields(fields: readonly string[]): FieldChecks {
  return { ...Object.fromEntries(fields.map((field) => [fieldKey(field), 0])), [OTHER_FIELDS]: INJECTIONS };
}

export function isClosed(checks: FieldChecks): boolean {
  return checks[OTHER_FIELDS] !== undefined;
}

/** What the facts say of each field, and which fields a list or a closed schema has left. */
export function checksOfFields({ label: whole }: Taint, facts: readonly Fact[]): FieldChecks {
  const known = new Map<string, Kinds>();
  for (const { label, kinds } of facts) {
    const field = label.startsWith(whole) ? /^(\w+)\/$/.exec(label.slice(whole.length))?.[1] : undefined;
    if (field !== undefined) known.set(fieldKey(field), (known.get(fieldKey(field)) ?? 0) | kinds);
  }
  const ofKeys = `${whole}${KEY}/`;
  const keys = facts.find(({ label }) => label.startsWith(ofKeys) && label !== ofKeys)?.label.slice(ofKeys.length, -1);
  const listed = (PICKS_FIELDS.exec(whole)?.[1] ?? keys)?.split(/[, ]+/);
  return bothChecks(Object.fromEntries(known), listed ? onlyFields(listed) : {});
}
