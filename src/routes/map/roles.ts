// Gives each argument of a call the role that the framework's rule says.
import { writtenName } from "../../flow/evaluator/names";
import type { Invocation } from "../../flow/run";
import type { Value } from "../../flow/state/value";
import type { SourceFile } from "../../flow/world/world";
import type { Role, Routing, Signature } from "../../rules/routing/calls/schema";
import {
  fieldsOf,
  flattened,
  isPlainObject,
  itemsOf,
  namedOperands,
  type Operand,
  positionalOperands,
} from "./operands";

import type { Routers } from "./routers";

export type Cast = [role: Role, operand: Operand][];

export interface Casting {
  routing: Routing;
  signature: Signature;
  host: { routers: Pick<Routers, "isNode">; isBuilder(value: Value): boolean };
  /** The call is made on something that has no path of its own yet, and adds a route. */
  needsPath: boolean;
}

const NAMES_A_PATH = /prefix|path|url|base|root|route$/i;

/** One cast, or one for each item in a list of options. */
export function castsOf(casting: Casting, file: SourceFile, call: Invocation): Cast[] {
  const roles = { ...casting.routing.options, ...casting.signature.options };
  const byName = (fields: [string, Operand][]): Cast =>
    fields.flatMap(([name, operand]): Cast => {
      const role = Object.hasOwn(roles, name) ? roles[name] : undefined;
      if (!role || operand.value.constant === null) return [];
      return role === "options" ? byName(fieldsOf(operand)) : [[role, operand]];
    });
  const given = byPosition(casting, positionalOperands(file, call));
  const [plain, named] = [given.filter(([role]) => role !== "options"), byName(namedOperands(file, call))];
  const options = given.find(([role]) => role === "options")?.[1];
  if (!options) return [[...plain, ...named]];
  const rows = itemsOf(options) ?? [options];
  return rows.map((row) => [...plain, ...byName(fieldsOf(row)), ...named]);
}

function byPosition(casting: Casting, operands: Operand[]): Cast {
  const cast: Cast = [];
  for (const take of casting.signature.takes ?? []) {
    const role = take.replace(/^\.{3}|\?$/g, "") as Role;
    const [next] = operands;
    if (!next || (take.endsWith("?") && !fits(casting, role, next, operands.length === 1))) continue;
    const taken = operands.splice(0, take.startsWith("...") ? Infinity : 1);
    if (role !== "chain") cast.push(...taken.map((operand): Cast[number] => [role, operand]));
    else {
      const chain = taken.flatMap((operand) => flattened(operand));
      cast.push(...chain.map((link, at): Cast[number] => [at === chain.length - 1 ? "handler" : "steps", link]));
    }
  }
  return cast.filter(([, { value }]) => value.constant !== null);
}

function fits({ host, needsPath }: Casting, role: Role, operand: Operand, isLast: boolean): boolean {
  const { value, expression } = operand;
  const { isNode } = host.routers;
  if (role === "contents") return host.isBuilder(value);
  if (role === "predicate") return isNode(value);
  if (role === "options") return isPlainObject(value.objects[0]) && !isNode(value);
  if (isLast) return false;
  const [first = operand] = flattened(operand);
  if (first.value.objects.length > 0) return false;
  return (
    first.value.text !== undefined || needsPath || NAMES_A_PATH.test((expression && writtenName(expression)) ?? "")
  );
}
