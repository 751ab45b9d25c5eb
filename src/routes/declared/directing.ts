import { callGenerated } from "../../flow/evaluator/generatedMethods";
import { callLibrary } from "../../flow/library/library";
import type { Director, Frame, Invocation } from "../../flow/run";
import type { Api } from "../../flow/state/api";
import type { Value } from "../../flow/state/value";
import type { Inspector, Surroundings } from "../inspector";

/** Does a piece of work under another director than the inspector's own. */
export function directing<Result>(
  inspector: Inspector,
  director: Director,
  where: Surroundings,
  work: (frame: Frame) => Result,
): Result | undefined {
  const { run } = inspector;
  const usual = run.director;
  run.director = director;
  try {
    return inspector.attempt(where.file, () => work(inspector.frameIn(where)));
  } finally {
    run.director = usual;
  }
}

/** A call that runs none of the project's functions, as the flow analysis takes it. */
export function callUnnoted(frame: Frame, target: Value, call: Invocation, written: Api): Value {
  const generated = call.receiver && callGenerated(frame, call.receiver, call);
  return generated ?? callLibrary(frame, target.apis, call, written);
}
