// Where in a statement a parameter means what the literal did.
import { refuse } from "../refusal";
import { HOLE, type Token } from "./tokens";

/** One level of brackets. */
interface Level {
  /** The last keyword that began a clause, at this level or around it. */
  clause: string;
  /** The index of its opening bracket. */
  start: number;
}

const STATEMENTS = words("SELECT INSERT REPLACE UPDATE DELETE WITH");
const CLAUSES = words(
  "SELECT FROM JOIN ON WHERE GROUP HAVING WINDOW ORDER LIMIT OFFSET FETCH INTO UPDATE SET VALUES RETURNING CONFLICT",
);
const CONDITIONS = words("WHERE ON HAVING");
const COMPARISONS = words("= == <> != < > <= >= LIKE ILIKE BETWEEN");
const AFTER_A_VALUE = new Set([
  ...CLAUSES,
  ...words(") , ; AND OR ESCAPE UNION INTERSECT EXCEPT FOR INNER LEFT RIGHT FULL CROSS"),
]);
const BEFORE_A_CONDITION = words("WHERE ON AND OR (");
const NAME = /^["`]?\w+["`]?$/;
const KEY_COLUMN = /^["`]?(id|ID|\w+_(id|ID)|\w*[a-z]I[dD])["`]?$/;

/** Refuses unless this is one statement on rows, in which each pasted value is a whole operand. */
export function checkPositions(tokens: Token[]): void {
  const texts = tokens.map(({ text }) => text);
  if (!STATEMENTS.has(texts[0] ?? "")) refuse("only SELECT, INSERT, UPDATE and DELETE take parameters everywhere");
  if (texts.slice(0, -1).includes(";")) refuse("the query has more than one statement");
  const levels: Level[] = [{ clause: "", start: -1 }];
  for (const [index, text] of texts.entries()) {
    const level = levels.at(-1) ?? refuse("the query's brackets do not match");
    if (text === "(") levels.push({ clause: level.clause, start: index });
    else if (text === ")") levels.pop();
    else if (CLAUSES.has(text) && texts[index - 1] !== ".") level.clause = nextClause(level.clause, text);
    else if (text.includes(HOLE)) checkValue(tokens, texts, index, levels);
  }
}

export function isQuoted({ text }: Token): boolean {
  return text.startsWith("'");
}

/** The `WHERE` of `ON CONFLICT` picks an index, which takes constants. */
function nextClause(current: string, keyword: string): string {
  return current === "CONFLICT" && keyword === "WHERE" ? current : keyword;
}

function checkValue(tokens: Token[], texts: string[], index: number, levels: Level[]): void {
  const [token, previous = "", next = ";"] = [tokens[index], texts[index - 1], texts[index + 1]];
  const clause = levels.at(-1)?.clause ?? "";
  const isCondition = CONDITIONS.has(clause);
  if (token && !isQuoted(token)) {
    const isKey = token.text === HOLE && isCondition && previous === "=" && isKeyColumn(tokens, index - 2);
    if (!isKey || !AFTER_A_VALUE.has(next)) refuse("a value without quotes may be a number, a name, a list or SQL");
    return;
  }
  const isUpperBound = previous === "AND" && texts[index - 3] === "BETWEEN";
  const isOperand = isCondition ? COMPARISONS.has(previous) || isUpperBound : clause === "SET" && previous === "=";
  if (!(isOperand ? AFTER_A_VALUE.has(next) : isOneColumnOfRow(texts, index, levels))) {
    refuse("a value is not simply compared, assigned or inserted");
  }
}

/** Whether a column with a key's name, with or without its table's, begins a condition and ends here. */
function isKeyColumn(tokens: Token[], index: number): boolean {
  const isQualified = tokens[index - 1]?.text === "." && NAME.test(tokens[index - 2]?.text ?? "");
  const before = tokens[index - (isQualified ? 3 : 1)]?.text ?? "";
  return KEY_COLUMN.test(tokens[index]?.source.trim() ?? "") && BEFORE_A_CONDITION.has(before);
}

/** One value can hold the quotes and commas of several, so the row must be seen to have a value for each column. */
function isOneColumnOfRow(texts: string[], index: number, [statement, row, ...deeper]: Level[]): boolean {
  if (statement?.clause !== "VALUES" || !row || deeper.length > 0) return false;
  const isWholeItem = /^[(,]$/.test(texts[index - 1] ?? "") && /^[,)]$/.test(texts[index + 1] ?? "");
  if (!isWholeItem || !/^(INSERT|REPLACE)$/.test(texts[0] ?? "")) return false;
  const [items, values] = [countItems(texts, row.start), texts.indexOf("VALUES")];
  return texts[values - 1] === ")" ? items === countItems(texts, texts.lastIndexOf("(", values)) : items > 1;
}

function countItems(texts: string[], opening: number): number {
  let [depth, items] = [0, 1];
  for (const text of texts.slice(opening)) {
    depth += Number(text === "(") - Number(text === ")");
    if (depth === 0) break;
    if (depth === 1 && text === ",") items++;
  }
  return items;
}

function words(list: string): Set<string> {
  return new Set(list.split(" "));
}
