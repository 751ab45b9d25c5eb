import { posix } from "node:path";
import type { Span } from "../../core/document";
import type { Expression, Statement } from "../ir";
import type { SyntaxNode } from "../syntax";
import { assign, block, call, callGlobal, either, evaluate, name, UNKNOWN } from "../build";
import { GAP, possibleTexts } from "./knownText";
import { globalVariable, variablesIn, type PhpLowering } from "./scope";

/** The function that holds a file's own statements. */
export const SCRIPT = "<script>";

/** Runs any one of the files that the path may name. */
export function include(lowering: PhpLowering, node: SyntaxNode): Expression {
  const [path] = node.children;
  const check = evaluate(callGlobal(node, "include", lowering.expression(path)));
  const specifiers = new Set(possibleTexts(lowering, path).flatMap(specifierOf));
  const [first = UNKNOWN, ...others] = [...specifiers].map((specifier) => runScript(lowering, node, specifier));
  const anyOne = others.reduce(either, first);
  return block([check, ...(specifiers.size > 0 ? shareVariables(lowering, node) : [])], anyOne);
}

export function runScript(lowering: PhpLowering, at: Span, specifier: string): Expression {
  return { ...call(at, lowering.import(at, [{ specifier, member: SCRIPT }]), []), receiver: name(at, "this") };
}

/** What comes before a path and is not known, such as a constant from another file, is some folder above. */
function specifierOf(text: string): string[] {
  const path = text.replace(/^\0+\/?/, "");
  if (path.includes(GAP) || !/\.(php|phtml|inc)$/.test(path)) return [];
  return [path.startsWith("/") ? posix.normalize(path) : `./${posix.normalize(path)}`];
}

/** A file that a function includes sees that function's variables. */
function shareVariables(lowering: PhpLowering, at: Span): Statement[] {
  const { node } = lowering.scope;
  if (node === lowering.root) return [];
  return variablesIn(node).map((shared) =>
    evaluate(assign(at, globalVariable(at, shared), lowering.variable(at, shared))),
  );
}
