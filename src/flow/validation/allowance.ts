// What validation lets through, whichever library or annotation declares it.
import { INJECTIONS, type Kinds, kindsOf } from "../state/taint";

export interface Allowance {
  /** The value and each of its parts are safe for these kinds of sink. */
  readonly safeFor: Kinds;
  readonly fields?: Readonly<Record<string, Allowance>>;
  readonly items?: Allowance;
  /** It has no fields but those that are listed. */
  readonly isClosed?: boolean;
}

/** The two differ where validation converts the data, or drops a part of it. */
export interface Schema {
  readonly accepts: Allowance;
  readonly gives: Allowance;
}

export const ANYTHING: Allowance = { safeFor: 0 };
export const HARMLESS: Allowance = { safeFor: INJECTIONS };
/** It is no object, and so holds no operator of a query. */
export const TEXT: Allowance = { safeFor: kindsOf(["nosql"]) };
export const NO_SCHEMA = schemaOf(ANYTHING);

export function schemaOf(allowance: Allowance): Schema {
  return { accepts: allowance, gives: allowance };
}

/** Combines what the schemas accept, and apart from that what they give. */
export function combined(schemas: readonly Schema[], combine: (sides: Allowance[]) => Allowance): Schema {
  return { accepts: combine(schemas.map(({ accepts }) => accepts)), gives: combine(schemas.map(({ gives }) => gives)) };
}

export function saysNothing({ safeFor, fields, items, isClosed }: Allowance): boolean {
  return safeFor === 0 && !isClosed && (!items || saysNothing(items)) && Object.values(fields ?? {}).every(saysNothing);
}

/** For data that has passed every one of them. */
export function allOf(allowances: readonly Allowance[]): Allowance {
  const telling = allowances.filter((allowance) => allowance !== ANYTHING);
  if (telling.length <= 1) return telling[0] ?? ANYTHING;
  const items = telling.flatMap((allowance) => allowance.items ?? []);
  return {
    safeFor: telling.reduce((kinds, { safeFor }) => kinds | safeFor, 0),
    fields: mergedFields(telling, (name) => allOf(telling.map((each) => fieldIn(each, name) ?? ANYTHING))),
    items: items.length > 0 ? allOf(items) : undefined,
    isClosed: telling.some(({ isClosed }) => isClosed) || undefined,
  };
}

/** For data that has passed one of them. Code that reads a field is taken to expect an alternative that has it. */
export function anyOf(allowances: readonly Allowance[]): Allowance {
  const [first] = allowances;
  if (!first || allowances.length === 1) return first ?? ANYTHING;
  const eitherPart = (select: (allowance: Allowance) => Allowance | undefined): Allowance =>
    anyOf(
      allowances.flatMap((each) => {
        const part = select(each);
        return part || !(each.fields ?? each.items) ? allOf([{ safeFor: each.safeFor }, part ?? ANYTHING]) : [];
      }),
    );
  return {
    safeFor: allowances.reduce((kinds, each) => kinds & safetyOfWhole(each), INJECTIONS),
    fields: mergedFields(allowances, (name) => eitherPart((each) => fieldIn(each, name))),
    items: allowances.some(({ items }) => items) ? eitherPart(({ items }) => items) : undefined,
    isClosed: allowances.every(({ isClosed }) => isClosed) || undefined,
  };
}

/** A list or a closed object is as safe as all that it can hold. */
export function safetyOfWhole({ safeFor, fields = {}, items, isClosed }: Allowance): Kinds {
  const parts = items ? [items] : isClosed ? Object.values(fields) : [ANYTHING];
  return parts.reduce((kinds, part) => kinds & (part === ANYTHING ? 0 : safetyOfWhole(part)), INJECTIONS) | safeFor;
}

export function fieldIn({ fields }: Allowance, name: string): Allowance | undefined {
  return fields && Object.hasOwn(fields, name) ? fields[name] : undefined;
}

/** Says only this of the part that the names lead to. A `*` is any item. */
export function nestedIn(path: readonly string[], part: Allowance): Allowance {
  return path.reduceRight<Allowance>(
    (inner, name) => (name === "*" ? { safeFor: 0, items: inner } : { safeFor: 0, fields: { [name]: inner } }),
    part,
  );
}

function mergedFields(allowances: readonly Allowance[], merge: (name: string) => Allowance): Allowance["fields"] {
  const names = new Set(allowances.flatMap(({ fields = {} }) => Object.keys(fields)));
  return names.size > 0 ? Object.fromEntries([...names].map((name) => [name, merge(name)])) : undefined;
}
