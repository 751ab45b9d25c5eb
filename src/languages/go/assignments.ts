import type { Span } from "../../core/document";
import type { Expression, Statement } from "../ir";
import type { SyntaxNode } from "../syntax";
import { assign, binary, binaryWithIntegers, evaluate, isTarget, not, typed, UNKNOWN } from "../build";
import { callExpression } from "./calls";
import { resultArgument } from "./results";
import type { GoLowering } from "./scope";
import { typeOf, zeroValue } from "./types";

const ERROR_OR_BLANK = /^(_|e|err\d*|err[A-Z]\w*|\w+Err|error)$/;

/** `var` and `const`, with one spec or a list of them. */
export function declaration(lowering: GoLowering, node: SyntaxNode): Statement[] {
  return (node.childOfType("var_spec_list") ?? node).children.flatMap((spec) => {
    const [names, type, values] = [spec.fields("name"), spec.field("type"), spec.field("value")?.children];
    if (values) return assignAll(lowering, spec, names, values, { declares: true, type });
    return names.map((at) => assignOne(lowering, spec, at, zeroValue(lowering, type), { declares: true, type }));
  });
}

/** Also takes `:=`, and a receive that is a case of `select`. */
export function assignment(lowering: GoLowering, node: SyntaxNode): Statement[] {
  const [operator = "="] = node.tokens;
  const targets = node.field("left")?.children ?? [];
  const right = node.field("right");
  const values = right?.type === "expression_list" ? right.children : right ? [right] : [];
  const [target] = targets;
  if (!target) return values.map((value) => evaluate(lowering.expression(value)));
  if (operator === "=" || operator === ":=") {
    return assignAll(lowering, node, targets, values, { declares: operator === ":=" });
  }
  const value = binaryWithIntegers(
    node,
    operator.slice(0, -1),
    lowering.expression(target),
    lowering.expression(values[0]),
  );
  return [assignOne(lowering, node, target, value, { declares: false })];
}

export interface AssignmentForm {
  declares: boolean;
  type?: SyntaxNode;
}

export function assignOne(
  lowering: GoLowering,
  at: Span,
  written: SyntaxNode,
  value: Expression,
  { declares, type }: AssignmentForm,
): Statement {
  if (written.text === "_") return evaluate(value);
  const held = typed(typeOf(lowering, type), value);
  // A pointer that is given a new target no longer stands for the old one.
  const isNew = declares || lowering.variable(written)?.isAlias === true;
  const target = isNew ? lowering.declareVariable(written, type) : lowering.expression(written);
  return evaluate(isTarget(target) ? assign(at, target, held) : held);
}

function assignAll(
  lowering: GoLowering,
  at: Span,
  targets: SyntaxNode[],
  written: SyntaxNode[],
  binding: AssignmentForm,
): Statement[] {
  const [[target], [first]] = [targets, written];
  if (!target || !first) return [];
  if (targets.length === 1) {
    const pointee = binding.declares && first.tokens[0] === "&" && lowering.variable(first.field("operand"));
    if (pointee && !lowering.isAtTopLevel) return (lowering.declareAlias(target, pointee), []);
    const value = lowering.expression(first);
    return [assignOne(lowering, at, target, value, { ...binding, type: binding.type ?? collectionType(first) })];
  }
  const before: Statement[] = [];
  const hold = (value: Expression): Expression => {
    const held = lowering.temporary(at);
    before.push(evaluate(assign(at, held, value)));
    return held;
  };
  let values: Expression[];
  if (written.length > 1) values = written.map((given) => hold(lowering.expression(given)));
  else if (first.type === "call_expression") {
    const others = targets.slice(1).map(({ text }) => (ERROR_OR_BLANK.test(text) ? undefined : lowering.temporary(at)));
    const outputs = others.flatMap((other, position) => (other ? resultArgument(position + 1, other) : []));
    const result = hold(callExpression(lowering, first, outputs));
    // There is an error when there is no result, so ruling it out shows what a test of the result would.
    values = [result, ...others.map((other) => other ?? not(result))];
  } else {
    const found = hold(lowering.expression(first));
    values = [found, first.type === "index_expression" ? wasFound(found) : UNKNOWN];
  }
  return [
    ...before,
    ...targets.map((to, position) => assignOne(lowering, at, to, values[position] ?? UNKNOWN, binding)),
  ];
}

/** The second result of a map lookup says what the first would as a test, and is never known in advance. */
function wasFound(found: Expression): Expression {
  return binary("&&", not(not(found)), UNKNOWN);
}

/** The type that `make` or a literal spells out, from which a later loop learns what its items are. */
function collectionType(value: SyntaxNode): SyntaxNode | undefined {
  const isMade = value.field("function")?.text === "make";
  const type = isMade ? value.field("arguments")?.children[0] : value.field("type");
  return (type?.field("element") ?? type?.field("value")) ? type : undefined;
}
