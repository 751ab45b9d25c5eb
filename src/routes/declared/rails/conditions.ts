// `before_action :ask_to_sign_in, unless: :signed_in?` is one check, written in two places.
import { defineFunction } from "../../../flow/evaluator/classes";
import type { HeapObject } from "../../../flow/state/heap";
import type { Value } from "../../../flow/state/value";
import * as build from "../../../languages/build";
import type { Expression, Statement } from "../../../languages/ir";
import type { Inspector } from "../../inspector";
import type { NotedCall } from "../recorder";
import { constantText, functionIn } from "../values";

export interface Condition {
  /** A method's name, or a block. */
  test: Value;
  wanted: boolean;
}

/** A method of the controller that runs the filter where the conditions hold. Its blocks get the controller as `self`. */
export function asOneMethod(
  inspector: Inspector,
  { where, place: { start, end } }: NotedCall,
  filter: Value,
  conditions: readonly Condition[],
): HeapObject {
  const at = { start, end };
  const self = build.name(at, "self");
  const run = (value: Value): Expression => {
    const [name, definition] = [constantText(value), functionIn(value)?.closure?.definition];
    if (definition) return build.impliedCall(at, { kind: "function", definition }, [{ value: self }]);
    return name ? { ...build.callMethod(at, self, name), orField: true } : build.UNKNOWN;
  };
  const body = conditions.reduceRight<Statement[]>(
    (then, { test, wanted }) => [{ kind: "if", test: wanted ? run(test) : build.not(run(test)), then, otherwise: [] }],
    [build.evaluate(run(filter))],
  );
  const definition = { ...at, name: "", parameters: [], locals: [], decorators: [], receiver: "self", body };
  return defineFunction(inspector.frameIn(where), definition);
}
