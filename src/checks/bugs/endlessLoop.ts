import type { SyntaxNode } from "../../languages/syntax";
import type { CodeCheck } from "../check";
import { binaryOf, elementOf, invocationOf, isWritten, measuredBy } from "../tree/expressions";
import { contains } from "../../core/document";
import { descendants, type SourceTree } from "../tree/source";
import { isTried, loopOf, mayLeave } from "../tree/statements";
import { usesOf, variableOf } from "../tree/variables";

export const endlessLoop: CodeCheck = {
  name: "endless-loop",
  category: "bugs",
  severity: "high",
  title: "A loop's condition cannot change",
  description: `A loop's condition reads only local variables that nothing in the loop changes, and the loop has no
other way out. Conditions on fields, on variables that another function can reach, and on the results of calls are
left alone.`,
  advice: "Update the variable inside the loop, or leave the loop with break or return.",
  on: ["while", "for"],
  find(node, source) {
    const condition = loopOf(source, node)?.condition;
    const names = condition && namesIn(source, condition);
    if (!condition || !names?.length || mayLeave(source, node) || isTried(source, node)) return;
    if (!names.every((name) => staysTheSame(source, name, node, condition))) return;
    // A list can be emptied through another name, by any call.
    const runsOtherCode = descendants(node).some((part) => source.is(part, "call") && !contains(condition, part));
    if (runsOtherCode && !names.some((name) => isScalar(source, name))) return;
    const explanation = `Nothing in the loop changes ${source.show(condition)}, so once it starts it never ends.`;
    return { at: condition, explanation };
  },
};

/** The variables of a condition made of nothing but variables, their lengths, literals and operators. */
function namesIn(source: SourceTree, condition: SyntaxNode): SyntaxNode[] | undefined {
  const names: SyntaxNode[] = [];
  const isOperation = (part: SyntaxNode) =>
    source.is(part, "binary", "wrapper") || (source.is(part, "unary") && !/^[*&]/.test(part.text));
  for (const part of descendants(condition, isOperation)) {
    if (isOperation(part) || source.is(part, "number", "constant")) continue;
    const name = source.is(part, "name") ? part : usesOf(source, measuredBy(source, part) ?? "", part)[0];
    if (!name) return undefined;
    names.push(name);
  }
  return names;
}

function staysTheSame(source: SourceTree, name: SyntaxNode, loop: SyntaxNode, condition: SyntaxNode): boolean {
  const ownFunction = source.enclosing(loop, "function");
  const scope = ownFunction ?? source.root;
  if (variableOf(source, name)?.scope !== scope || (source.language === "php" && !ownFunction)) return false;
  const initializer = loopOf(source, loop)?.initializer;
  return usesOf(source, name.text, scope).every((use) => {
    const holder = source.parentOf(use);
    const isShared =
      /global|nonlocal|by_ref|reference/.test(holder?.type ?? "") || /^(&|ref |out )/.test(holder?.text ?? "");
    if (isShared || source.enclosing(use, "function") !== ownFunction) return false;
    const isOutside = !contains(loop, use) || contains(condition, use) || (initializer && contains(initializer, use));
    return isOutside || isOnlyRead(source, use, isScalar(source, name));
  });
}

function isOnlyRead(source: SourceTree, use: SyntaxNode, isScalarValue: boolean): boolean {
  const outer = source.wrapped(use);
  const parent = source.parentOf(outer);
  if (!parent || isWritten(source, use)) return false;
  if (source.is(parent, "binary")) return !parent.tokens.includes("<<") || isScalarValue;
  if (source.is(parent, "unary", "interpolation") || outer.role === "condition") return true;
  if (elementOf(source, parent) || elementOf(source, source.parentOf(parent) ?? parent)) {
    return isScalarValue || !(isWritten(source, parent) || /^del(ete)?\b/.test(source.parentOf(parent)?.text ?? ""));
  }
  if (measuredBy(source, parent) || measuredBy(source, source.parentOf(parent))) return !isWritten(source, parent);
  if (!isScalarValue) return false;
  // A PHP function may take any argument by reference.
  const isArgument = invocationOf(source, source.parentOf(parent)) !== undefined && source.language !== "php";
  return isArgument || outer.role === "right" || outer.role === "value" || parent.type === "echo_statement";
}

/** A number or a flag, which a call cannot change. */
function isScalar(source: SourceTree, name: SyntaxNode): boolean {
  const bindings = variableOf(source, name)?.bindings ?? [];
  // A date is compared like a number, and its methods change it.
  if (bindings.some(({ value }) => source.is(source.unwrap(value), "new"))) return false;
  const operation = binaryOf(source, source.parentOf(source.wrapped(name)));
  if (operation && (/^([<>]=?|[-*/%])$/.test(operation.operator) || source.is(operation.right, "number"))) return true;
  return bindings.every(({ value }) => source.is(source.unwrap(value), "number", "constant"));
}
