// A project's own decorator may hand its function to a framework. Only those that do so are applied.
import type { Decorator, FunctionDefinition } from "../../languages/ir";
import { whileLoading } from "../evaluator/sharedWork";
import { frameAround, Run } from "../run";
import type { Closure, HeapObject } from "../state/heap";
import { Junction } from "../state/store";
import { objectValue } from "../state/value";
import type { World } from "./world";

/** Enough for a decorator with a helper or two. */
const DECORATOR_STEPS = 300;

export function applyOwnDecorators(world: World, functions: readonly HeapObject[]): void {
  const registers = new Map<FunctionDefinition, boolean>();
  for (const object of functions) {
    const { closure } = object;
    if (!closure || closure.file.isTest || closure.definition.receiver) continue;
    for (const decorator of closure.definition.decorators) {
      whileLoading(world, closure.file, DECORATOR_STEPS, (run) => {
        const own = run.evaluator.evaluate(frameAround(run, closure), decorator.callee).objects[0]?.closure?.definition;
        if (!own) return;
        if (!registers.has(own)) registers.set(own, wouldRegister(world, object, closure, decorator));
        if (registers.get(own)) apply(run, object, closure, decorator);
      });
    }
  }
}

function wouldRegister(world: World, object: HeapObject, closure: Closure, decorator: Decorator): boolean {
  return world.apart(closure.file, (store) => {
    const run = new Run(world, store);
    run.lastStep = DECORATOR_STEPS;
    run.isTrial = true;
    const effects = new Junction(store);
    try {
      apply(run, object, closure, decorator);
    } finally {
      effects.discard();
    }
    return run.backlog.registrations.length > 0;
  });
}

function apply(run: Run, object: HeapObject, closure: Closure, decorator: Decorator): void {
  const { evaluator } = run;
  const frame = frameAround(run, closure);
  const isBare = "end" in decorator.callee && decorator.callee.end === decorator.end;
  const decorate = evaluator.evaluate(frame, isBare ? decorator.callee : decorator);
  evaluator.call(frame, decorate, { at: decorator, name: "", args: [objectValue(object)] });
}
