// Runs the code that sets an application up.
import { runBody } from "../../flow/evaluator/body";
import { callValue, isCallable } from "../../flow/evaluator/calls";
import { callGenerated } from "../../flow/evaluator/generatedMethods";
import { callLibrary } from "../../flow/library/library";
import type { Director, Frame, Invocation, Run } from "../../flow/run";
import type { Api } from "../../flow/state/api";
import type { HeapObject } from "../../flow/state/heap";
import { UNKNOWN, type Value } from "../../flow/state/value";

const MAX_DEPTH = 12;
const MAX_STEPS = 2_000;

export class SetUp implements Director {
  constructor(private readonly inspector: { run: Run }) {}

  call(frame: Frame, target: Value, call: Invocation, written: Api): Value {
    if (target.objects.some(isCallable)) return callValue(frame, target, call, call.site?.isNew);
    const generated = call.receiver && callGenerated(frame, call.receiver, call);
    return generated ?? callLibrary(frame, target.apis, call, written);
  }

  follow(frame: Frame, callee: HeapObject, call: Invocation): Value {
    const { calls, store } = this.inspector.run;
    const isRunning = calls.some(({ definition }) => definition === callee.closure?.definition);
    if (isRunning || calls.length >= MAX_DEPTH || store.steps > MAX_STEPS) return UNKNOWN;
    return runBody(frame, callee, call, { passed: (value) => value }).result;
  }

  execute(): boolean {
    return false;
  }

  exportsOf(): undefined {
    return undefined;
  }
}
