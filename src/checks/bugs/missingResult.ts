import type { SyntaxNode } from "../../languages/syntax";
import { isAsync, ownCalleesOf, returnedBy, soleCalleeOf } from "../tree/callees";
import type { CodeCheck, Problem } from "../check";
import { binaryOf, type WrittenCall, invocationOf, isLiteral, isNull } from "../tree/expressions";
import { valuesOf } from "../tree/locals";
import type { SourceTree } from "../tree/source";
import { expressionOf, isDiscarded, mayLeave, statementsOf } from "../tree/statements";

export const missingResult: CodeCheck = {
  name: "missing-result",
  category: "bugs",
  severity: "high",
  title: "A result is used, and none is given",
  description: `Code keeps the result of something that gives none: a list's \`sort\` or \`append\` in Python,
\`forEach\` in JavaScript, a function of the same file with no \`return\`, or a callback of \`filter\`, \`map\` and
their like that returns nothing. A function that ends one branch by calling itself, and drops the answer, counts too.`,
  advice: "Return the value, or call something that gives one.",
  languages: ["javascript", "python"],
  skipsTests: true,
  on: ["call"],
  find(node, source) {
    const call = invocationOf(source, node);
    if (!call) return;
    if (isDiscarded(source, node)) return droppedRecursion(source, node);
    const holder = source.parentOf(source.wrapped(node));
    const isKept = source.is(holder, "declarator", "assignment", "update") && holder?.children[0]?.text !== "_";
    const isReturned = source.is(holder, "return") && /^(sort|reverse)$/.test(call.name);
    if (((isKept || isReturned) && changesInPlace(source, call)) || (isKept && returnsNothing(source, node))) {
      const nothing = source.language === "python" ? "None" : "undefined";
      return { at: source.firstLineOf(node), explanation: `${source.show(node)} always gives \`${nothing}\`.` };
    }
    return silentCallback(source, node, call);
  },
};

function changesInPlace(source: SourceTree, { name, receiver, receiverText, arguments: given }: WrittenCall): boolean {
  if (source.language === "javascript") return name === "forEach" && receiver?.type === "array";
  if (!receiver || !/^(sort|reverse|append|extend|insert|shuffle)$/.test(name)) return false;
  if (name === "shuffle") return receiverText === "random";
  if (name === "sort" && /^(key|reverse)=/.test(given[0]?.text ?? "")) return true;
  const values = valuesOf(source, receiver).filter((value) => !value?.text.startsWith(`${receiverText}.${name}(`));
  const isList = (value?: SyntaxNode) =>
    /^list(_comprehension)?$/.test(value?.type ?? "") ||
    /^(list|sorted|split)$/.test(invocationOf(source, value)?.name ?? "") ||
    (value?.type === "type" && /^list\b/i.test(value.text));
  const isSliceOfList = (value?: SyntaxNode) =>
    value?.childOfType("slice") && value.children[0] && valuesOf(source, value.children[0]).every(isList);
  return values.length > 0 && values.every((value) => isList(value) || isSliceOfList(value));
}

/** A method is left alone, as a subclass may give it a result. */
function returnsNothing(source: SourceTree, node: SyntaxNode): boolean {
  const callee = invocationOf(source, node)?.receiverText === undefined ? soleCalleeOf(source, node) : undefined;
  return callee !== undefined && isSilent(source, callee);
}

function isSilent(source: SourceTree, definition: SyntaxNode): boolean {
  const body = definition.field("body");
  if (!body || !source.is(body, "block") || isAsync(definition) || definition.tokens.includes("*")) return false;
  const works = statementsOf(source, body).some((part) => !/^("""|'{3}|\.\.\.)/.test(part.text));
  return works && !mayLeave(source, body);
}

function silentCallback(source: SourceTree, node: SyntaxNode, call: WrittenCall): Problem | undefined {
  const [callback] = call.arguments;
  const needsAnswers = /^(filter|find(Index|Last)?|some|every|sort|reduce)$/.test(call.name);
  if (!callback || !call.receiver || !source.is(callback, "function")) return undefined;
  if (!needsAnswers && !(call.name === "map" && wantsMapped(source, node, callback))) return undefined;
  // Libraries use the same names for calls that report to a callback.
  if (!isSilent(source, callback) || /^(function\s*\w*\s*)?\(?\s*(e|err|error)\b/.test(callback.text)) return undefined;
  return {
    at: source.firstLineOf(callback),
    explanation: `This callback returns nothing, so \`${call.name}\` gets \`undefined\` for every element.`,
  };
}

/** Streams and results have a `map` too, which is often called for its effect. */
function wantsMapped(source: SourceTree, node: SyntaxNode, callback: SyntaxNode): boolean {
  const parent = source.parentOf(node);
  if (parent?.type === "jsx_expression" || parent?.field("property")?.text === "join") return true;
  const last = statementsOf(source, callback.field("body")).at(-1);
  const value = last && expressionOf(source, last);
  return (
    last?.type === "labeled_statement" ||
    source.is(value, "name", "member") ||
    /^[-+*/]$/.test(binaryOf(source, value)?.operator ?? "")
  );
}

function droppedRecursion(source: SourceTree, node: SyntaxNode): Problem | undefined {
  const definition = source.enclosing(node, "function");
  if (!definition || ownCalleesOf(source, node)[0] !== definition || !endsFunction(source, node, definition)) return;
  // Returning a call's value, or a constant, is also a way just to leave.
  const isAnswer = (value: SyntaxNode) =>
    !source.is(value, "call", "await") &&
    !isNull(source, value) &&
    !isLiteral(source, value) &&
    !/^(this|self)$/.test(value.text);
  const calls = source.ownNodesOf(definition).filter((part) => source.is(part, "call"));
  const isOnlyEffect = calls.every(
    (call) => !isDiscarded(source, call) || ownCalleesOf(source, call)[0] === definition,
  );
  if (!isOnlyEffect || !returnedBy(source, definition).some(isAnswer)) return undefined;
  const explanation = "The function returns a value elsewhere, and here it drops the one that its own call gives.";
  return { at: node, explanation, replacement: `return ${node.text}` };
}

function endsFunction(source: SourceTree, node: SyntaxNode, definition: SyntaxNode): boolean {
  const around = source.ancestorsOf(node);
  return around.slice(0, around.indexOf(definition)).every((part) => {
    const isLast = !source.is(source.parentOf(part), "block") || !source.siblingOf(part, 1);
    return isLast && (source.is(part, "block", "if") || expressionOf(source, part) === node);
  });
}
