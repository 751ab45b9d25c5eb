import type { SyntaxNode } from "../../languages/syntax";
import type { CodeCheck, Problem } from "../check";
import { binaryOf, invocationOf, isWritten, measuredBy } from "../tree/expressions";
import { type Local, localsOf, valueAssignedTo } from "../tree/locals";
import type { SourceTree } from "../tree/source";
import { isDiscarded } from "../tree/statements";

export const idleCollection: CodeCheck = {
  name: "idle-collection",
  category: "bugs",
  severity: "medium",
  title: "A collection is never filled, or never read",
  description: `A function makes an empty collection, and then only searches it or only adds to it. Usually another
variable was meant, or a step is missing. One that is handed to other code is left alone.`,
  advice: "Add the missing step, use the variable that was meant, or remove the collection.",
  skipsTests: true,
  on: ["function"],
  find(node, source) {
    const empty = localsOf(source, node).filter(({ value }) => EMPTY.test(value.text));
    return empty.flatMap((local) => neverFilled(source, local) ?? neverRead(source, local) ?? []);
  },
};

const EMPTY =
  /^(\[\]|\{\}|(set|dict|list|array)\(\)|new (Set|Map|(Array|Linked)List|(Linked)?Hash(Set|Map)|Tree(Set|Map)|List|Dictionary)(<[^()]*>)?\(\)|(Set|Hash)\.new|(make\()?map\[\w+\][\w{}.*]+(\)|\{\}))$/;
const SEARCHES = /^(has|includes?\??|contains(Key|Value)?|get|indexOf|isEmpty|key\?|TryGetValue)$/i;
const ADDS = /^(append|add(All|Range)?|push|put|set|extend|unshift|insert)$/i;
// Such a collection is there to keep its elements from the garbage collector.
const KEEPS_ALIVE = /task|thread|future|alive|keep|ref|hold|retain/i;

function neverFilled(source: SourceTree, { name, uses }: Local): Problem | undefined {
  const search = uses.find((use) => isSearched(source, use));
  const isLeftEmpty = (use: SyntaxNode) => isSearched(source, use) || source.is(source.parentOf(use), "return");
  if (!search || !uses.every(isLeftEmpty)) return undefined;
  // Once it is returned, the caller may fill it before a nested function searches it.
  const isNested = (use: SyntaxNode) => source.enclosing(use, "function") !== source.enclosing(name, "function");
  if (uses.some(isNested) && !uses.every((use) => isSearched(source, use))) return undefined;
  return { at: search, explanation: `Nothing is ever put into ${source.show(name)}, so it is always empty here.` };
}

function neverRead(source: SourceTree, { name, uses }: Local): Problem | undefined {
  const isFilled = (use: SyntaxNode) => {
    const parent = source.parentOf(use);
    if (!parent || KEEPS_ALIVE.test(source.masked.lineText(source.masked.lineAt(use.start)))) return false;
    if (source.is(parent, "index")) return parent.children[0] === use && valueAssignedTo(source, parent) !== undefined;
    const call = callOn(source, use);
    return call !== undefined && ADDS.test(invocationOf(source, call)?.name ?? "") && isDiscarded(source, call);
  };
  if (uses.length === 0 || !uses.every(isFilled)) return undefined;
  // A data frame's query names a variable so.
  if (source.enclosing(name, "function")?.text.includes(`@${name.text}`)) return undefined;
  return { at: name, explanation: `${source.show(name)} is filled and never read, so what it collects is lost.` };
}

function isSearched(source: SourceTree, use: SyntaxNode): boolean {
  const parent = source.parentOf(use);
  if (source.is(parent, "forEach") || parent?.type === "for_in_clause") return /^(right|value)$/.test(use.role ?? "");
  const test = binaryOf(source, parent);
  if (test) return /^(not )?in$/.test(test.operator) && test.right === use;
  const measure = [parent, source.parentOf(parent)].find((part) => measuredBy(source, part) === use.text);
  if (measure) return !isWritten(source, measure);
  return SEARCHES.test(invocationOf(source, callOn(source, use))?.name ?? "");
}

function callOn(source: SourceTree, receiver: SyntaxNode): SyntaxNode | undefined {
  const parent = source.parentOf(receiver);
  const call = source.is(parent, "member") ? source.parentOf(parent) : parent;
  return invocationOf(source, call)?.receiver === receiver ? call : undefined;
}
