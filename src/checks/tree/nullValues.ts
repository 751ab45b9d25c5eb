// Follows a value from the statement that gives it to a variable to the place where null would fail.
import { contains } from "../../core/document";
import { groupBy } from "../../core/groupBy";
import type { SyntaxNode } from "../../languages/syntax";
import { assignmentOf } from "./expressions";
import { descendants, type SourceTree } from "./source";
import { isName, variableOf } from "./variables";

/** A statement that does nothing but declare or assign a variable. */
export interface GivenValue {
  name: SyntaxNode;
  value?: SyntaxNode;
  statement: SyntaxNode;
}

const DOES_NOT_EVALUATE = /^(nameof|unsafe\.(Size|Offset|Align)of)\(/;
const TESTS_AFTERWARDS = /_modifier$|^conditional_expression$|_comprehension$|^generator_expression$/;
const SHARES_A_VARIABLE = /global|nonlocal|by_ref|reference_assignment|static_variable/;
const knownMentions = new WeakMap<SyntaxNode, Map<string, SyntaxNode[]>>();

/** The member, element or call of the value, if that fails when the value is null. */
export function dereferenceOf(source: SourceTree, value: SyntaxNode): SyntaxNode | undefined {
  const outer = source.wrapped(value);
  const access = source.parentOf(outer);
  if (!access || !source.is(access, "member", "index", "call") || access.children[0] !== outer) return undefined;
  const whole = access.role === "function" ? (source.parentOf(access) ?? access) : access;
  const rest = whole.text.slice(outer.end - whole.start).trimStart();
  const isAsserted = outer.type === "non_null_expression";
  if (isAsserted || !source.description.failsOnNull.test(rest)) return undefined;
  return DOES_NOT_EVALUATE.test(source.enclosing(access, "call")?.text ?? "") ? undefined : access;
}

/** Of Go's several targets, the first. */
export function givenValueOf(source: SourceTree, node: SyntaxNode): GivenValue | undefined {
  const { target, value } = source.is(node, "declarator") ? declaredBy(node) : (assignmentOf(source, node) ?? {});
  const name = target?.type === "expression_list" ? target.children[0] : target;
  let statement = node;
  while (source.is(source.parentOf(statement), "declaration", "statement"))
    statement = source.parentOf(statement) as SyntaxNode;
  const standsAlone = source.is(source.parentOf(statement), "block", "case");
  return name && source.is(name, "name") && standsAlone ? { name, value: source.unwrap(value), statement } : undefined;
}

/** The next mention of a local variable, if it is sure to read the given value and nothing tests it first. */
export function nextUseOf(source: SourceTree, { name, statement }: GivenValue): SyntaxNode | undefined {
  const [definition, block] = [source.enclosing(statement, "function"), source.parentOf(statement)];
  if (!definition || !block) return undefined;
  const mentions = mentionsIn(source, definition).get(name.text) ?? [];
  const use = mentions[mentions.indexOf(name) + 1];
  const isNested = (mention: SyntaxNode) => source.enclosing(mention, "function") !== definition;
  if (!use || use.start < statement.end || !contains(block, use) || isNested(use)) return undefined;
  if (!source.is(source.parentOf(source.wrapped(use)), "member", "index", "call")) return undefined;
  if (!isLocal(source, name, definition)) return undefined;
  // A later mention may run first: in the next round, or as the test of `a.b if a`.
  const mayRunFirst = (outer: SyntaxNode) =>
    !contains(outer, statement) && (source.is(outer, "while", "for", "forEach") || TESTS_AFTERWARDS.test(outer.type));
  const reordered = source.ancestorsOf(use).findLast(mayRunFirst);
  const mayInterfere = (mention: SyntaxNode) =>
    isNested(mention) || isShared(source, mention) || (reordered !== undefined && contains(reordered, mention));
  const isHarmless = (mention: SyntaxNode) => mention === use || dereferenceOf(source, mention) !== undefined;
  return mentions.some((mention) => mayInterfere(mention) && !isHarmless(mention)) ? undefined : use;
}

function declaredBy(declarator: SyntaxNode): { target?: SyntaxNode; value?: SyntaxNode } {
  const hasValue = declarator.tokens.some((token) => token.endsWith("="));
  return {
    target: declarator.field("name") ?? declarator.field("left"),
    value: hasValue ? declarator.children.at(-1) : undefined,
  };
}

/** By name, in order. None for a function that can assign its variables without naming them. */
function mentionsIn(source: SourceTree, definition: SyntaxNode): Map<string, SyntaxNode[]> {
  const known = knownMentions.get(definition);
  if (known) return known;
  const nodes = descendants(definition, (node) => !source.is(node, "name"));
  const isMemberName = (node: SyntaxNode) =>
    source.is(source.parentOf(node), "member") && source.siblingOf(node, -1) !== undefined;
  const isOpen = nodes.some((node) => source.description.names?.definesAnyName(node));
  const names = isOpen ? [] : nodes.filter((node) => isName(source, node) && !isMemberName(node));
  const mentions = groupBy(names, ({ text }) => text);
  knownMentions.set(definition, mentions);
  return mentions;
}

function isLocal(source: SourceTree, name: SyntaxNode, definition: SyntaxNode): boolean {
  if (/^(instance|class|global)_variable$/.test(name.type)) return false;
  const isOfOuterFunction = source.description.sharesVariables && variableOf(source, definition, name.text);
  return variableOf(source, name)?.scope === definition && !isOfOuterFunction;
}

/** Other code can then assign it. */
function isShared(source: SourceTree, mention: SyntaxNode): boolean {
  const holder = source.parentOf(mention);
  return SHARES_A_VARIABLE.test(holder?.type ?? "") || holder?.tokens[0] === "&";
}
