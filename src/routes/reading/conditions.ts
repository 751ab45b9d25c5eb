// The values by which one call of a query picks records.
import { namesOwner } from "../../rules/access/rights";
import { fieldsInName, isOperator, modelBehind, picksNoRecords } from "../../rules/access/storedData";
import { type Condition, conditionsOfSql, type Sql, sqlIn } from "./sqlConditions";
import { type CallTerm, fieldsOf, FROM, itemsOf, nameOf, type Operands, originsOf, type Term } from "./terms";

const MAX_DEPTH = 8;
/** How far it looks into options that hold nothing of the request. */
const MAX_FIXED_DEPTH = 3;
export const OF_REQUEST = FROM.input | FROM.caller;
const ADDS_CONDITION = /^(or|and)?where/i;
/** Calls that put conditions together, or compare a column with a value. */
const COMBINES = /^(\$?and_?|\$?or_?|[&|]|Q|eq|in_?|inArray|In|[eE]quals?|filter|isin|Contains|Any)$/;

/** `field` is for an argument with no name of its own. */
export function conditionsOf(name: string, { args, named }: Operands, field = ""): Condition[] {
  const [first] = args;
  const column = first?.kind === "constant" && args.length > 1 ? /\w*$/.exec(nameOf(first))?.[0] : undefined;
  const fields = fieldsInName(name);
  const values = args.filter((term) => !isModelOrContext(term));
  return [
    ...values.flatMap((term, position) => conditionsIn(column ?? fields[position] ?? field, term, MAX_DEPTH)),
    ...[...(named ?? [])].flatMap(([key, term]) => conditionsIn(isOperator(key) ? "" : key, term, MAX_DEPTH)),
  ];
}

export function boundConditions(sql: Sql, { args, named }: Operands): Condition[] {
  const listed = args.flatMap((term) => (term.kind === "object" && term.isList ? itemsOf(term) : term));
  const entries = [...(named ?? []), ...args.flatMap((term) => (term.kind === "object" ? fieldsOf(term) : []))];
  const byName = new Map(entries.map(([key, term]) => [key.replace(/^\W/, "").toLowerCase(), term]));
  const positional = listed.flatMap((term) => (term.kind === "object" ? itemsOf(term) : term));
  return conditionsOfSql(sql, positional, byName).filter(bearsOnAccess);
}

export function isModelOrContext(term: Term): boolean {
  return isClass(term) || (term.kind === "shared" && !(term.from & OF_REQUEST));
}

export function isClass({ kind, value }: Term): boolean {
  return kind === "known" && value.objects[0]?.shape === "class";
}

/** A holder's id of which nothing is known may well be the caller's. */
function bearsOnAccess({ field, term }: Condition): boolean {
  const isOfHolder = term.kind !== "constant" && (modelBehind(field) !== undefined || namesOwner(field));
  return isOfHolder || (originsOf(term) & OF_REQUEST) !== 0;
}

function conditionsIn(field: string, term: Term, depth: number): Condition[] {
  if (term.kind === "constant" || picksNoRecords(field)) return [];
  const isWorthOpening = depth > (term.turnsOn === 0 && originsOf(term) === 0 ? MAX_DEPTH - MAX_FIXED_DEPTH : 0);
  const inside = isWorthOpening
    ? conditionsInside(field, term, (part, name = field) => conditionsIn(name, part, depth - 1))
    : undefined;
  return inside ?? [{ field, term }].filter(bearsOnAccess);
}

type Opener = (part: Term, field?: string) => Condition[];

/** Nothing, for a plain value. */
function conditionsInside(field: string, term: Term, inner: Opener): Condition[] | undefined {
  switch (term.kind) {
    case "compare": {
      const compared = comparisonOf(term.left, term.right);
      return inner(compared.term, compared.field);
    }
    case "choice": {
      const parts = new Set([...(isTest(term.test) && field === "" ? [term.test] : []), term.then, term.otherwise]);
      return holdsConditions(term) ? [...parts].flatMap((part) => inner(part)) : undefined;
    }
    case "object":
      return [
        ...fieldsOf(term).flatMap(([key, held]) => inner(held, isOperator(key) ? field : key)),
        ...term.rest.flatMap((spread) => inner(spread)),
      ];
    case "call":
      if (ADDS_CONDITION.test(term.name)) return conditionsAddedBy(term);
      return COMBINES.test(term.name) ? conditionsOfCombination(term, inner) : undefined;
    default:
      return undefined;
  }
}

/** For a call in a query's callback. */
function conditionsAddedBy(call: CallTerm): Condition[] {
  const { name, receiver, args } = call;
  const sql = sqlIn(args[0]);
  const earlier = receiver?.kind === "call" && receiver.name === name ? conditionsAddedBy(receiver) : [];
  return [...earlier, ...(sql ? boundConditions(sql, { args: args.slice(1) }) : conditionsOf(name, call))];
}

function conditionsOfCombination(call: CallTerm, inner: Opener): Condition[] {
  const isOfModule = call.receiver?.kind === "known" && call.args.length > 1;
  const operands = call.receiver && !isOfModule ? [call.receiver, ...call.args] : call.args;
  const [first, second] = operands;
  if (first && second && operands.length === 2 && !operands.some(isTest)) {
    const { field, term } = comparisonOf(first, second);
    return inner(term, field);
  }
  return [
    ...operands.flatMap((part) => inner(part)),
    ...[...(call.named ?? [])].flatMap(([key, part]) => inner(part, key)),
  ];
}

/** In a callback, the column is a member of the query, and so seems to come from the request too. */
function comparisonOf(left: Term, right: Term): Condition {
  const isValue = (side: Term): boolean => (side.from & OF_REQUEST) !== 0 && !(side.from & FROM.record);
  const isSwapped = isValue(left) && !isValue(right);
  return isSwapped ? { field: nameOf(right), term: left } : { field: nameOf(left), term: right };
}

function isTest(term: Term): boolean {
  return (
    term.kind === "compare" ||
    (term.kind === "call" ? COMBINES.test(term.name) : term.kind === "choice" && holdsConditions(term))
  );
}

function holdsConditions({ then, otherwise, depth }: Term & { kind: "choice" }): boolean {
  return (
    depth < MAX_DEPTH &&
    [then, otherwise].some((side) => isTest(side) || (side.kind === "object" && side.rest.length === 0))
  );
}
