// Takes `export const GET = withLogin(async () => …)` apart into the function and what is wrapped around it.
import { writtenName } from "../../flow/evaluator/names";
import type { HeapObject } from "../../flow/state/heap";
import type { Value } from "../../flow/state/value";
import type { SourceFile } from "../../flow/world/world";
import type { Assignment, Call, Expression } from "../../languages/ir";
import type { Place } from "../../rules/detection";
import { DECLARES_HANDLER } from "../../rules/routing/fileRoutes";
import type { Step } from "../endpoint";
import { type Inspector, placeOf } from "../inspector";
import { fieldOf, functionIn } from "./values";

export interface Exported {
  value: Value;
  place: Place;
  /** Several, where they are declared to run in turn. */
  functions: HeapObject[];
  /** Outermost first. */
  wrappers: Step[];
  /** It is made by a framework's own function for declaring a handler. */
  isDeclared: boolean;
}

const MAX_WRAPPERS = 8;

export function exported(inspector: Inspector, file: SourceFile, name: string): Exported | undefined {
  const value =
    fieldOf(file.exports, name) ?? (name === "default" && functionIn(file.exports) ? file.exports : undefined);
  if (!value) return undefined;
  const assignments = file.module.body.flatMap((each) =>
    each.kind === "evaluate" && each.value.kind === "assign" ? each.value : [],
  );
  const written = assignments.findLast(({ target }) => target.kind === "member" && target.name === name);
  const closure = functionIn(value)?.closure;
  const { start, end } = (closure?.file === file ? closure.definition.header : undefined) ??
    written ?? { start: 0, end: 0 };
  const found: Exported = {
    value,
    place: { path: file.path, start, end },
    functions: [],
    wrappers: [],
    isDeclared: false,
  };
  const unwrap = (node: Expression | undefined, held: Value): void => {
    const call = found.wrappers.length < MAX_WRAPPERS ? callBehind(node, assignments) : undefined;
    const given = (call?.args ?? []).map(({ value: argument }) => ({
      argument,
      value: inspector.evaluate({ file }, argument),
    }));
    const wrapped = given.filter(
      ({ argument, value }) => functionIn(value) ?? wrapsFunction(callBehind(argument, assignments)),
    );
    const last = wrapped.at(-1);
    if (!call || !last) {
      const own = functionIn(held);
      if (own) found.functions.push(own);
    } else if (DECLARES_HANDLER.test(writtenName(call) ?? "")) {
      found.isDeclared = true;
      for (const each of wrapped) unwrap(each.argument, each.value);
    } else {
      const step = inspector.stepOf({ file }, call.callee, "wrapper");
      const args = [...step.args, ...given.flatMap((each) => (each === last ? [] : each.value))];
      found.wrappers.push({ ...step, place: placeOf(file, call.callee, call), args, result: held });
      unwrap(last.argument, last.value);
    }
  };
  unwrap(written?.value, value);
  return found;
}

function callBehind(node: Expression | undefined, assignments: readonly Assignment[]): Call | undefined {
  if (node?.kind === "typed") return callBehind(node.value, assignments);
  if (node?.kind !== "name") return node?.kind === "call" ? node : undefined;
  const earlier = assignments.filter(({ end }) => end <= node.start);
  return callBehind(
    earlier.findLast(({ target }) => target.kind === "name" && target.name === node.name)?.value,
    earlier,
  );
}

function wrapsFunction(call: Call | undefined): boolean {
  return (
    call?.args.some(({ value }) => value.kind === "function" || (value.kind === "call" && wrapsFunction(value))) ??
    false
  );
}
