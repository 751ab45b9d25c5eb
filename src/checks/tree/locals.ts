import type { SyntaxNode } from "../../languages/syntax";
import { assignmentOf, isWritten } from "./expressions";
import { descendants, type SourceTree } from "./source";
import { isName, variableOf } from "./variables";

/** A variable of one function, whose first mention gives it a value. */
export interface Local {
  name: SyntaxNode;
  value: SyntaxNode;
  /** Every later mention, in nested functions too. */
  uses: SyntaxNode[];
}

const REACHES_LOCALS = /^(locals|vars|eval|exec|compact|extract|get_defined_vars|binding)$/;
const knownLocals = new WeakMap<SyntaxNode, Local[]>();

/** None for a function that can reach its variables without naming them. */
export function localsOf(source: SourceTree, definition: SyntaxNode): Local[] {
  const locals = knownLocals.get(definition) ?? findLocals(source, definition);
  knownLocals.set(definition, locals);
  return locals;
}

/** The value that a plain `=` gives to this mention of a variable. */
export function valueAssignedTo(source: SourceTree, use: SyntaxNode): SyntaxNode | undefined {
  const holder = source.parentOf(source.wrapped(use));
  return holder && isWritten(source, use) ? assignmentOf(source, holder)?.value : undefined;
}

/** For a name, what it may hold: the values of all its bindings. Anything else stands for itself. */
export function valuesOf(source: SourceTree, node: SyntaxNode): (SyntaxNode | undefined)[] {
  if (!source.is(node, "name")) return [node];
  return variableOf(source, node)?.bindings.map(({ type, value }) => type ?? source.unwrap(value)) ?? [undefined];
}

function findLocals(source: SourceTree, definition: SyntaxNode): Local[] {
  const mentions = new Map<string, SyntaxNode[]>();
  for (const node of descendants(definition, (part) => !source.is(part, "name"))) {
    if (/^(include|require)_|^dynamic_variable/.test(node.type)) return [];
    const parent = source.parentOf(node);
    if (!isName(source, node) || (source.is(parent, "member") && isMemberName(node, parent))) continue;
    if (REACHES_LOCALS.test(node.text)) return [];
    const known = mentions.get(node.text) ?? [];
    mentions.set(node.text, known);
    known.push(node);
  }
  return [...mentions.values()].flatMap(([name, ...uses]) => {
    const variable = name && variableOf(source, name);
    const [first, second] = variable?.scope === definition ? variable.bindings : [];
    // Two declarations are two variables, each in its own block.
    const isRedeclared = second !== undefined && !isWritten(source, second.name);
    if (!name || first?.name !== name || !first.value || isRedeclared || !/^\$?[\p{L}]/u.test(name.text)) return [];
    if (!standsAlone(source, name)) return [];
    return variableOf(source, definition, name.text) && source.description.sharesVariables
      ? []
      : [{ name, value: source.unwrap(first.value), uses }];
  });
}

/** In `a = b = []`, the value has a second name. */
function standsAlone(source: SourceTree, name: SyntaxNode): boolean {
  const holder = source.parentOf(source.wrapped(name));
  return source.is(holder, "declarator") || source.is(source.parentOf(holder), "statement", "block");
}

function isMemberName(node: SyntaxNode, member: SyntaxNode | undefined): boolean {
  return member?.children[0] !== node && node.type !== "variable_name";
}
