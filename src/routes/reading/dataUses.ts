// The stored records that a request's code loads and changes, and what picks them.
import { type DataVerb, dataVerbOf, holdsNewValues, isPlumbing } from "../../rules/access/storedData";
import { type Act, inOrder, type PlacedAct } from "./acts";
import { type CallTerm, fieldsOf, nameOf, originsOf, type Term } from "./terms";

export interface DataUse extends Omit<PlacedAct, "act"> {
  readonly verb: DataVerb;
  /** Its receiver holds the calls before it in a chain, each of which is a use too. */
  readonly call: CallTerm;
  /** As it is written: `Invoice` in `Invoice.objects.get(…)`, and `invoice` in `db.invoice.delete(…)`. */
  readonly model: string;
  /** Those among this call's own arguments that some part of the request decides. */
  readonly conditions: readonly Condition[];
}

export interface Condition {
  /** Empty for an argument that has no name. */
  readonly field: string;
  readonly term: Term;
}

const MAX_DEPTH = 5;

export function dataUsesIn(acts: readonly Act[]): DataUse[] {
  return inOrder(acts).flatMap(({ act, via, under }) => {
    const verb = act.kind === "operation" ? dataVerbOf(act.call.name) : undefined;
    if (!verb || act.kind !== "operation") return [];
    const { call } = act;
    return { verb, call, via, under, model: modelOf(call), conditions: conditionsOf(call) };
  });
}

function modelOf(call: CallTerm): string {
  const [first] = call.args;
  if (first?.kind === "known" && first.value.objects[0]?.class) return first.name;
  let holder = call.receiver;
  while (holder) {
    const name = holder.value.objects[0]?.class?.definition.name ?? nameOf(holder);
    const isStep = holder.kind === "call" ? dataVerbOf(holder.name) !== undefined || holder.args.length > 0 : false;
    if (name && !isStep && !isPlumbing(name)) return name;
    if (holder.kind === "call" && holder.args[0]?.kind === "known" && holder.args[0].value.objects[0]?.class)
      return holder.args[0].name;
    holder = holder.kind === "call" ? holder.receiver : holder.kind === "member" ? holder.of : undefined;
  }
  return first?.kind === "object" ? nameOf(first) : "";
}

/** With those of the calls before it. */
export function conditionsOfChain(call: CallTerm): Condition[] {
  return [...(call.receiver?.kind === "call" ? conditionsOfChain(call.receiver) : []), ...conditionsOf(call)];
}

function conditionsOf({ args, named }: CallTerm): Condition[] {
  const [first] = args;
  const column = first?.kind === "constant" ? (/(\w+)\W*(=|$|in\b)/i.exec(nameOf(first))?.[1] ?? "") : "";
  return [
    ...args.flatMap((term) => conditionsIn(column, term, MAX_DEPTH)),
    ...[...(named ?? [])].flatMap(([field, term]) => conditionsIn(field, term, MAX_DEPTH)),
  ];
}

function conditionsIn(field: string, term: Term, depth: number): Condition[] {
  if (originsOf(term) === 0 || holdsNewValues(field)) return [];
  if (term.kind === "compare") {
    const [column, given] = originsOf(term.left) === 0 ? [term.left, term.right] : [term.right, term.left];
    return [{ field: nameOf(column), term: given }];
  }
  if (term.kind !== "object" || depth === 0) return [{ field, term }];
  const isOperator = (key: string): boolean => /^(\d+|\$\w+|in|equals|eq|is|some)$/.test(key);
  return [
    ...fieldsOf(term).flatMap(([key, held]) =>
      conditionsIn(isOperator(key) && !holdsNewValues(key) ? field : key, held, depth - 1),
    ),
    ...term.rest.map((spread) => ({ field, term: spread })),
  ];
}
