// Runs all the code that sets routes up: top levels first, and then each such function that nothing has called.
import { receiverOf } from "../../flow/evaluator/specimens";
import { writtenName } from "../../flow/evaluator/names";
import { frameAround } from "../../flow/run";
import type { Closure, HeapObject } from "../../flow/state/heap";
import { objectValue, UNKNOWN, type Value } from "../../flow/state/value";
import { CONSTRUCTOR } from "../../languages/ir";
import { SCRIPT } from "../../languages/php/includes";
import { HOLE } from "../../rules/vocabulary";
import { runRouteFile } from "./routeFiles";
import type { SetUp } from "./setUp";

export function runSetUp(setUp: SetUp): void {
  const { survey, workplace } = setUp;
  const { settled } = survey;
  for (const file of workplace.files) setUp.exportsOf(file);
  const made = workplace.run.backlog.functions;
  let next = 0;
  const startIfNew = (object: HeapObject): void => {
    const { closure } = object;
    if (!closure || settled.has(closure.definition) || !survey.isBuilder(object)) return;
    workplace.attempt(closure.file, () => setUp.budget.afresh(() => start(setUp, object, closure)));
    settled.add(closure.definition);
  };
  // A file of routes may be loaded by any other code.
  for (const each of survey.starts.toSorted((a, b) => Number(isRouteFile(a)) - Number(isRouteFile(b)))) {
    startIfNew(each);
    made.slice(next, (next = made.length)).forEach(startIfNew);
  }
}

function start(setUp: SetUp, object: HeapObject, closure: Closure): void {
  const { routers, frameworks, workplace } = setUp;
  const { definition, file, owner } = closure;
  const frame = frameAround(workplace.run, closure);
  const { evaluator } = frame.run;
  const loader = frameworks.of(file).find(({ files }) => files);
  if (loader && isRouteFile(object)) {
    const root = routers.standingRouter(loader, { path: file.path, start: 0, end: 0 });
    const group = runRouteFile(setUp, frame, file, root, true);
    group.isLoose = true;
    if (group.paths.length === 0) group.paths = [HOLE];
    return;
  }
  // A default path counts, but a default switch must hide no route.
  const named = new Map<string, Value>();
  for (const { name, fallback } of definition.parameters)
    if (fallback?.kind === "literal" && typeof fallback.value === "boolean") named.set(name, UNKNOWN);
  const call = { at: definition, name: definition.name, args: [], named };
  const isConstructor = definition.name === CONSTRUCTOR && owner !== undefined;
  const result = isConstructor
    ? evaluator.call(frame, objectValue(owner), call)
    : evaluator.call(frame, objectValue(object), { ...call, receiver: receiverOf(frame, object, closure) });
  noteServed(setUp, closure, result);
}

function noteServed({ routers }: SetUp, { definition }: Closure, result: Value): void {
  for (const node of routers.nodesIn(result)) {
    if (definition.decorators.some((decorator) => writtenName(decorator) === node.routing.servedBy))
      node.kind = "application";
  }
}

function isRouteFile({ closure }: HeapObject): boolean {
  return closure?.definition.name === SCRIPT && /(^|\/)routes\b/i.test(closure.file.path);
}
