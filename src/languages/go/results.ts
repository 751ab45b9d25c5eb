// A function gives its first result as its value, and the others through parameters that are references. An error that
// comes after another result is left out, which keeps the usual call as cheap as in any language.
import type { Span } from "../../core/document";
import type { Argument, Expression, Name, Parameter, Statement } from "../ir";
import type { SyntaxNode } from "../syntax";
import { assign, block, evaluate, literal, name, NULL, returning, typed } from "../build";
import { callExpression } from "./calls";
import type { GoLowering, GoResult } from "./scope";
import { typeOf } from "./types";

const NEW_ERROR = /^(&|(\w+\.)?(New\w*|Errorf?|Wrapf?)\(|(\w+\.)?[eE]rr[A-Z]\w*$|[\w.]+\{)/;

export function resultParameters({ start }: Span, results: GoResult[]): Parameter[] {
  return passedPositions(results).map((position) => ({
    name: resultName(position),
    isReference: true,
    decorators: [],
    start,
    end: start,
  }));
}

/** Has a call put its result at this position into the variable. */
export function resultArgument(position: number, variable: Name): Argument {
  return { name: resultName(position), value: variable, isOutput: true };
}

export function returnStatement(lowering: GoLowering, node: SyntaxNode): Statement[] {
  const { results } = lowering;
  const written = node.children[0]?.children ?? [];
  const [first] = written;
  const passed = passedPositions(results);
  const parameterAt = (position: number): Name => name(node, resultName(position));
  const typedAt = (position: number, value: Expression): Expression =>
    typed(typeOf(lowering, results[position]?.type), value);
  if (first?.type === "call_expression" && written.length < results.length) {
    const outputs = passed.map((position) => resultArgument(position, parameterAt(position)));
    return [returning(node, typedAt(0, callExpression(lowering, first, outputs)))];
  }
  const [value = NULL, ...others] = first
    ? written.map((given) => lowering.expression(given))
    : results.map(({ variable }) => variable ?? NULL);
  const effects = others.map((other, before) =>
    evaluate(passed.includes(before + 1) ? assign(node, parameterAt(before + 1), typedAt(before + 1, other)) : other),
  );
  // A caller that gets nil then knows that the checks before these returns were passed.
  const isFailure =
    results[0]?.type?.text === "error" &&
    first !== undefined &&
    (NEW_ERROR.test(first.text) || (first.text === "err" && lowering.conditionDepth > 0));
  return [...effects, returning(node, isFailure ? block([evaluate(value)], literal(true)) : typedAt(0, value))];
}

function passedPositions(results: GoResult[]): number[] {
  return results.flatMap(({ type }, position) => (position > 0 && type?.text !== "error" ? position : []));
}

function resultName(position: number): string {
  return `<result${position}>`;
}
