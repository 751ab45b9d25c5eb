// The steps that a handler brings along: its decorators, and the hooks of its class.
import { findMember } from "../../flow/state/lookup";
import type { HeapObject } from "../../flow/state/heap";
import { objectValue, type Value } from "../../flow/state/value";
import type { Routing } from "../../rules/routing/calls/schema";
import type { Step } from "../endpoint";
import type { Inspector } from "../inspector";
import { classesOf, methodOf, type Responder } from "./answers";
import { flattened, stepOf } from "./operands";
import { isRouteDecorator } from "./fileSurvey";

/** In the others, what stands before a function only describes it. */
const RUNS_DECORATORS = new Set(["python", "javascript"]);

/** A decorator above the one that makes the route never sees a request. */
export function decoratorSteps(inspector: Inspector, handler: HeapObject, outerDecorators = 0): Step[] {
  const { closure } = handler;
  if (!closure) return [];
  const { file, definition } = closure;
  const kind = RUNS_DECORATORS.has(file.language) ? "wrapper" : "annotation";
  return definition.decorators
    .slice(outerDecorators)
    .filter((decorator) => !isRouteDecorator(file, decorator))
    .map((decorator) => applied(inspector, inspector.stepOf(closure, decorator, kind), handler));
}

export function viewSteps(inspector: Inspector, { views }: Routing, { handler, receiver }: Responder): Step[] {
  const type = classesOf(receiver)[0]?.class;
  if (!views || !handler || !receiver || !type) return [];
  const { start, end } = type.definition.header ?? type.definition;
  const place = { path: type.file.path, start, end };
  const wrappers = (views.wrappers ?? []).flatMap((name) => {
    const value = findMember(inspector.run, receiver, name, "field").found;
    return value ? flattened({ value, place }).reverse() : [];
  });
  const hooks = (views.hooks ?? []).flatMap((name) => methodOf(inspector, receiver, name) ?? []);
  return [
    ...wrappers.map((operand) => applied(inspector, stepOf(operand, "wrapper"), handler)),
    ...hooks
      .filter((hook) => hook !== handler)
      .flatMap((hook) => [...decoratorSteps(inspector, hook), methodStep(hook, receiver)]),
  ];
}

/** A method that the framework calls of its own accord stands where it is defined. */
export function methodStep(method: HeapObject, receiver: Value): Step {
  const { file, definition } = method.closure ?? {};
  const { start = 0, end = 0 } = definition?.header ?? definition ?? {};
  return { ...stepOf({ value: objectValue(method), place: { path: file?.path ?? "", start, end } }), receiver };
}

/** With what the project's own wrapper gives for the handler. */
function applied(inspector: Inspector, step: Step, handler: HeapObject): Step {
  const { closure } = handler;
  if (!closure || step.kind !== "wrapper" || step.value.objects.length === 0) return step;
  const call = { at: step.place, name: step.name, args: [objectValue(handler)] };
  const result = inspector.attempt(closure.file, () =>
    inspector.run.evaluator.call(inspector.frameIn(closure), step.value, call),
  );
  return { ...step, result };
}
