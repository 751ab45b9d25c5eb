import type { Handler } from "../../rules/framework";
import { newList } from "../state/contents";
import type { HeapObject } from "../state/heap";
import { checkMappedStatement } from "../library/mappedStatements";
import { bindParameters } from "./parameters";
import type { Frame, Invocation } from "../run";
import { Junction } from "../state/store";
import { withFacts } from "../state/facts";
import { constantValue, objectValue, UNKNOWN, type Value } from "../state/value";

export interface BodyOptions {
  /** Adds the call to an argument's trace. */
  passed(argument: Value): Value;
  handler?: Handler;
  givesParameters?: boolean;
}

export interface BodyResult {
  result: Value;
  /** What each parameter holds at the end, if that was asked for or any of them is a reference. */
  parameters: Value[];
}

/** Runs the function's body on these arguments, in the caller's own run. */
export function runBody(caller: Frame, callee: HeapObject, call: Invocation, options: BodyOptions): BodyResult {
  const { run } = caller;
  const { store } = run;
  const { closure } = callee;
  if (!closure) return { result: UNKNOWN, parameters: [] };
  const { definition, file } = closure;
  const { parameters, body } = definition;
  const exit = new Junction(store);
  const scope = store.allocate("scope");
  scope.parents = [objectValue(closure.scope)];
  for (const local of definition.locals) scope.cell(local);
  const generated = definition.isGenerator ? newList(store, []) : undefined;
  const yielded = generated?.objects[0];
  const frame: Frame = { run, file, scope, definition, exit, loops: [], yielded, handler: options.handler };

  if (callee.frozen) store.footprint.entered.push(callee);
  else if (!run.isTrial) closure.wasCalled = true;
  const isStartedLater = run.calls.length === 0 && !callee.frozen;
  if (isStartedLater) store.facts = withFacts(store.facts, call.facts ?? closure.facts);
  run.calls.push({ definition, invocation: call, path: caller.file.path });
  bindParameters(frame, definition, call, options.passed);
  checkMappedStatement(frame, closure);
  run.evaluator.execute(frame, body);
  run.calls.pop();
  exit.arrive(body.length > 0 ? constantValue(null) : UNKNOWN);
  const result = exit.close();
  // A body that only throws is a placeholder for one that a subclass supplies.
  if (body[0]?.kind === "throw" && definition.receiver && closure.owner?.class) store.isReachable = true;
  const wantsParameters = options.givesParameters || parameters.some(({ isReference }) => isReference);
  return {
    result: generated ?? (result.constant === null ? UNKNOWN : result),
    parameters: wantsParameters ? parameters.map(({ name }) => scope.get(name) ?? UNKNOWN) : [],
  };
}
