import type { Span } from "../core/document";
import type { Loop, Statement, Switch, Try } from "../languages/ir";
import { CAUGHT_ERROR } from "../rules/vocabulary";
import { evaluate } from "./expressions";
import type { Cell } from "./heap";
import { readApis } from "./library";
import { passingThrough, type Frame } from "./run";
import { checkReturn } from "./sinks";
import { type Change, Junction } from "./store";
import { isLiveInput } from "./taint";
import { joinAll, UNKNOWN, type Value } from "./value";
import { writeVariable } from "./variables";

/** Loops nested deeper than this are repeated only for input, so that nesting cannot multiply the work. */
const MAX_REPEATED_DEPTH = 3;

export function execute(frame: Frame, statements: readonly Statement[]): void {
  for (const statement of statements) {
    if (!frame.run.store.isReachable) return;
    executeOne(frame, statement);
  }
}

function executeOne(frame: Frame, statement: Statement): void {
  const { store, root } = frame.run;
  switch (statement.kind) {
    case "evaluate":
      evaluate(frame, statement.value);
      return;
    case "if": {
      const test = evaluate(frame, statement.test);
      const after = new Junction(store);
      for (const truth of [true, false]) {
        store.assume(test, truth);
        execute(frame, truth ? statement.then : statement.otherwise);
        after.arrive();
        after.rewind();
      }
      after.close();
      return;
    }
    case "loop":
      return executeLoop(frame, statement);
    case "switch":
      return executeSwitch(frame, statement);
    case "try":
      return executeTry(frame, statement);
    case "return":
      return executeReturn(frame, statement, evaluate(frame, statement.value));
    case "throw": {
      const thrown = evaluate(frame, statement.value);
      root.catchers.at(-1)?.thrown.push(thrown);
      root.catchers.at(-1)?.junction.arrive();
      store.isReachable = false;
      return;
    }
    case "break":
    case "continue": {
      const { kind, label } = statement;
      const target = frame.loops.findLast((loop) => (label ? loop.label === label : kind === "break" || loop.next));
      (kind === "break" ? target?.exit : target?.next)?.jump();
    }
  }
}

function executeReturn(frame: Frame, at: Span, value: Value): void {
  checkReturn(frame, at, value);
  frame.exit?.jump(passingThrough(frame, at, value));
}

/** Each round starts from all that the earlier ones may leave. After the second, they go on while input spreads. */
function executeLoop(frame: Frame, loop: Loop): void {
  const { store, root } = frame.run;
  const exit = new Junction(store);
  const test = (): void => {
    const value = evaluate(frame, loop.test);
    const leaving = new Junction(store);
    store.assume(value, false);
    exit.arrive();
    leaving.discard();
    store.assume(value, true);
  };
  const round = (): void => {
    const next = new Junction(store);
    frame.loops.push({ label: loop.label, exit, next });
    execute(frame, loop.body);
    frame.loops.pop();
    next.arrive();
    next.close();
    execute(frame, loop.update);
  };

  root.loopDepth++;
  let again = new Junction(store);
  again.arrive();
  if (!loop.runsOnce) test();
  round();
  const isCheap = root.loopDepth <= MAX_REPEATED_DEPTH && root.steps < frame.run.limits.usualSteps;
  const reached = new Set<Cell>();
  const spreadsInput = (change: Change): boolean => gainedInput(change) && !reached.has(change.cell);
  for (let rounds = 1; store.isReachable; rounds += 1) {
    const changes = again.netChanges;
    const spread = changes.filter(spreadsInput);
    if (spread.length === 0 && !(rounds === 1 && isCheap && changes.some(matters))) break;
    for (const { cell } of spread) reached.add(cell);
    again.arrive();
    again.close();
    again = new Junction(store);
    again.arrive();
    test();
    round();
  }
  if (store.isReachable) test();
  if (!exit.hasArrivals) exit.arrive();
  exit.close();
  root.loopDepth--;
}

/** Whether a change that one round made could make the next go differently. */
function matters({ before, cell: { value: after } }: Change): boolean {
  if (!before || !after) return false;
  return before.constant !== after.constant || after.taints.length > before.taints.length;
}

function gainedInput({ before, cell: { value: after } }: Change): boolean {
  return (
    before !== undefined && after !== undefined && after.taints.some(isLiveInput) && !before.taints.some(isLiveInput)
  );
}

function executeSwitch(frame: Frame, { cases, label }: Switch): void {
  const { store } = frame.run;
  const tests = cases.map(({ test }) => test && evaluate(frame, test));
  const exit = new Junction(store);
  const assumeNoneBefore = (position: number): void => {
    for (const test of tests.slice(0, position)) if (test) store.assume(test, false);
  };
  frame.loops.push({ label, exit });
  let fallingInto: Junction | undefined;
  cases.forEach(({ body }, position) => {
    const test = tests[position];
    const entry = fallingInto ?? new Junction(store);
    if (tests.some((other) => other?.constant !== undefined)) assumeNoneBefore(test ? position : tests.length);
    if (test) store.assume(test, true);
    entry.arrive();
    fallingInto = entry.successor();
    execute(frame, body);
    fallingInto.arrive();
    fallingInto.rewind();
  });
  frame.loops.pop();
  if (!tests.includes(undefined)) {
    assumeNoneBefore(tests.length);
    exit.arrive();
  }
  fallingInto?.close();
  exit.arrive();
  exit.close();
}

/** A handler starts from the state before the body, after it, or at any `throw` in it. */
function executeTry(frame: Frame, { body, handlers, cleanup }: Try): void {
  const { store, root } = frame.run;
  const after = new Junction(store);
  const catcher = { junction: new Junction(store), thrown: [] };
  catcher.junction.arrive();
  if (handlers.length > 0) root.catchers.push(catcher);
  execute(frame, body);
  if (handlers.length > 0) root.catchers.pop();
  after.arrive();
  store.isReachable = true;
  catcher.junction.arrive();
  catcher.junction.close();
  for (const handler of handlers) {
    const start = new Junction(store);
    if (handler.variable) {
      const error = readApis(frame, handler, [frame.file.rules.named(CAUGHT_ERROR)], UNKNOWN);
      writeVariable(frame, handler.variable, joinAll([error, ...catcher.thrown]));
    }
    execute(frame, handler.body);
    after.arrive();
    start.discard();
  }
  // Cleanup also runs on the paths that throw or return, which may be the only ones.
  if (!after.hasArrivals) execute(frame, cleanup);
  after.close();
  execute(frame, cleanup);
}
