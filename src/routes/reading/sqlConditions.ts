// What a statement of SQL, or a piece of its WHERE clause, compares with which values.
import type { DataVerb } from "../../rules/access/storedData";
import { JOINED, nameOf, type Term } from "./terms";

export interface Condition {
  /** Empty where it is not known. */
  readonly field: string;
  readonly term: Term;
}

export interface Sql {
  /** With `HOLE` for each of `pasted`. */
  readonly text: string;
  readonly pasted: readonly Term[];
  /** Both are absent for a piece. */
  readonly verb?: DataVerb;
  readonly table?: string;
}

const HOLE = "\0";
const MAX_LENGTH = 2000;
const VERBS: Record<string, DataVerb> = { select: "load", insert: "create", update: "update", delete: "delete" };
const STATEMENT = /^\s*(?:(select|delete)\b.*?\bfrom|(update)|(insert)\s+into)\s+(?:\W?\w+\W?\.)?\W{0,2}(\w+)/is;
const COMMENT = /^--.*/gm;
const PLACEHOLDER = /\0|[$?](\d+)|\?|%s|(?:(?<!:)[:@]|%\(|#\{)([a-z_]\w*)/gi;
const COMPARED_COLUMN = /(\w+)[`"\]]?\s*(?:=|\sin|=\s*any)[\s('"]*$/i;

export function sqlIn(term: Term | undefined): Sql | undefined {
  if (!term || !isText(term)) return undefined;
  const pasted: Term[] = [];
  const textOf = (part: Term): string => {
    if (part.kind === "constant") return nameOf(part);
    if (part.kind === "call" && part.name === JOINED) return part.args.map(textOf).join("");
    return pasted.push(part) ? HOLE : "";
  };
  const text = textOf(term).slice(0, MAX_LENGTH).replace(COMMENT, "");
  const [, reads, updates, inserts, table] = STATEMENT.exec(text) ?? [];
  if (table) return { text, pasted, table, verb: VERBS[(reads ?? updates ?? inserts ?? "").toLowerCase()] };
  return /\w[`"\]]?\s*(=|\sin\b)/i.test(text) ? { text, pasted } : undefined;
}

/** `listed` and `named` are the values that are bound to it. */
export function conditionsOfSql(
  { text, pasted, table }: Sql,
  listed: readonly Term[],
  named: ReadonlyMap<string, Term>,
): Condition[] {
  const start = table ? text.search(/\b(where|on)\b/i) : 0;
  let [holes, marks] = [0, 0];
  return [...text.matchAll(PLACEHOLDER)].flatMap(({ 0: mark, 1: number, 2: name, index }) => {
    const bound = (): Term | undefined => listed[number ? Number(number) - 1 : marks++];
    const term = mark === HOLE ? pasted[holes++] : (name && named.get(name.toLowerCase())) || bound();
    const field = COMPARED_COLUMN.exec(text.slice(Math.max(0, index - 60), index))?.[1] ?? "";
    return term && start >= 0 && index >= start ? { field, term } : [];
  });
}

function isText(term: Term): boolean {
  return term.kind === "constant" ? typeof term.constant === "string" : term.kind === "call" && term.name === JOINED;
}
