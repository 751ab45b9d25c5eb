// Runs code that configures a framework, and notes its calls of the library with their arguments.
import { runBody } from "../../flow/evaluator/body";
import { callValue, isCallable } from "../../flow/evaluator/calls";
import { readMember } from "../../flow/evaluator/members";
import { receiverOf } from "../../flow/evaluator/specimens";
import type { Director, Frame, Invocation } from "../../flow/run";
import type { Api } from "../../flow/state/api";
import type { HeapObject } from "../../flow/state/heap";
import { objectValue, UNKNOWN, type Value, withApis } from "../../flow/state/value";
import type { SourceFile } from "../../flow/world/world";
import type { Call, Expression, Statement } from "../../languages/ir";
import type { Place } from "../../rules/detection";
import { matchesPattern } from "../../rules/pattern";
import type { Inspector, Surroundings } from "../inspector";
import { callUnnoted, directing } from "./directing";
import { EveryBranch } from "./everyBranch";
import { foldCall } from "./folding";
import { RerunModules } from "./rerunModules";
import { functionIn } from "./values";

/** Reading a member of what such a call gave is noted as a call with no arguments. */
export interface NotedCall {
  name: string;
  /** Those that it has in a library, and the one that is written, after `~`. */
  names: string[];
  callee: Value;
  receiver?: Value;
  args: readonly Value[];
  named: ReadonlyMap<string, Value>;
  site?: Call;
  where: Surroundings;
  place: Place;
  /** The call whose callback made this one. */
  within?: NotedCall;
  isConditional: boolean;
  /** Stands for what it gives, and is what its callback gets. Every call on that is noted too. */
  result: Value;
}

export interface Listener {
  notes(call: NotedCall): boolean;
  /** By default, the functions that the call is given are run. */
  hear?(call: NotedCall): void;
  /** Whether the file's top level is run again when it is imported, so that its calls are noted. */
  reruns?(file: SourceFile): boolean;
}

const MAX_DEPTH = 24;
/** For a function that is given nothing of the framework's, and so at most works out a name or a list. */
const HELPER_STEPS = 2_000;
const MAX_STEPS = 400_000;

export function isNamed({ names }: Pick<NotedCall, "names">, pattern: string): boolean {
  return names.some((name) => matchesPattern(pattern, name));
}

export class Recorder implements Director {
  readonly calls: NotedCall[] = [];
  private readonly callsByResult = new Map<HeapObject, NotedCall>();
  private readonly branches = new EveryBranch();
  private readonly modules = new RerunModules();
  private within: NotedCall | undefined;
  private lastStep = MAX_STEPS;

  constructor(
    readonly inspector: Inspector,
    private readonly listener: Listener,
  ) {}

  /** It has met a test that it could not decide. */
  get hasGuessed(): boolean {
    return this.branches.hasGuessed;
  }

  /** The call that gave the value. */
  behind(value: Value | undefined): NotedCall | undefined {
    return value?.objects.map((object) => this.callsByResult.get(object)).find(Boolean);
  }

  /** The call, and those that it is chained to, last first. */
  chainOf(call: NotedCall | undefined): NotedCall[] {
    return call ? [call, ...this.chainOf(this.behind(call.receiver))] : [];
  }

  /** Runs a function that the framework calls. What it is handed counts as the result of a noted call. */
  runWithGiven(callee: HeapObject): Value {
    const { closure } = callee;
    if (!closure) return UNKNOWN;
    const args = closure.definition.parameters.map((parameter) => {
      const isOwn = parameter.type && this.inspector.evaluate(closure, parameter.type).objects.length > 0;
      const given = { at: parameter, name: parameter.name, args: [] };
      return isOwn ? UNKNOWN : this.keep(this.describe(closure, UNKNOWN, given)).result;
    });
    return this.run(callee, args, receiverOf(this.inspector.frameIn(closure), callee, closure));
  }

  valueOf(where: Surroundings, node: Expression): Value {
    return directing(this.inspector, this, where, (frame) => frame.run.evaluator.evaluate(frame, node)) ?? UNKNOWN;
  }

  run(
    callee: HeapObject | undefined,
    args: readonly Value[] = [],
    receiver?: Value,
    named?: Invocation["named"],
  ): Value {
    const closure = callee?.closure;
    if (!closure || this.inspector.run.calls.length > MAX_DEPTH) return UNKNOWN;
    const call = { at: closure.definition, name: closure.definition.name, receiver, args, named };
    const work = (frame: Frame): Value => {
      this.branches.countRound();
      return runBody(frame, callee, call, { passed: (value) => value }).result;
    };
    return directing(this.inspector, this, closure, work) ?? UNKNOWN;
  }

  /** Runs the file's top level once more, and gives its variables. */
  rerun(file: SourceFile): Value {
    return directing(this.inspector, this, { file }, (frame) => this.modules.variablesOf(frame)) ?? UNKNOWN;
  }

  call(frame: Frame, target: Value, call: Invocation, written: Api): Value {
    const noted = this.describe(frame, target, call, written);
    if (this.listener.notes(noted)) return this.note(noted);
    if (target.objects.some(isCallable)) return callValue(frame, target, call, call.site?.isNew);
    const { receiver } = call;
    if (!this.behind(receiver))
      return this.branches.call(frame, call) ?? foldCall(frame, call) ?? callUnnoted(frame, target, call, written);
    const extension = frame.run.world.extensionNamed(call.name);
    if (!extension || !receiver) return this.note(noted);
    return callValue(frame, extension, { ...call, receiver: undefined, args: [receiver, ...call.args] });
  }

  follow(frame: Frame, callee: HeapObject, call: Invocation): Value {
    const { calls, store } = frame.run;
    const { lastStep } = this;
    const isRunning = calls.some(({ definition }) => definition === callee.closure?.definition);
    const configures = !callee.frozen || call.args.some((value) => this.behind(value) ?? functionIn(value));
    if (isRunning || calls.length > MAX_DEPTH || store.steps > lastStep) return UNKNOWN;
    if (!configures) this.lastStep = Math.min(lastStep, store.steps + HELPER_STEPS);
    try {
      return runBody(frame, callee, call, { passed: (value) => value }).result;
    } finally {
      this.lastStep = lastStep;
      store.isReachable = true;
    }
  }

  evaluate(frame: Frame, node: Expression): Value | undefined {
    if (node.kind !== "member") return this.branches.evaluate(frame, node);
    const receiver = frame.run.evaluator.evaluate(frame, node.object);
    const read = readMember(frame, node, receiver, node.name);
    if (!this.behind(receiver) || read.objects.length > 0 || read.constant !== undefined) return read;
    return this.note(this.describe(frame, read, { at: node, name: node.name, receiver, args: [] }));
  }

  execute(frame: Frame, statement: Statement): boolean {
    return this.branches.execute(frame, statement);
  }

  exportsOf(file: SourceFile): Value | undefined {
    return this.listener.reruns?.(file) ? this.rerun(file) : undefined;
  }

  private describe(where: Surroundings, callee: Value, call: Invocation, written?: Api): NotedCall {
    const { name, receiver, args, named = new Map<string, Value>(), site, at } = call;
    return {
      ...{ name, callee, receiver, args, named, site, where },
      names: [...callee.apis, written ?? where.file.rules.written(undefined, name)].map(({ path }) => path),
      place: { path: where.file.path, start: at.start, end: at.end },
      within: this.within,
      isConditional: this.branches.isInDoubt,
      result: UNKNOWN,
    };
  }

  private keep(call: NotedCall): NotedCall {
    const object = this.inspector.run.store.allocate("object");
    call.result = withApis(objectValue(object), call.callee.apis);
    this.callsByResult.set(object, call);
    return call;
  }

  private note(call: NotedCall): Value {
    const outer = this.within;
    this.calls.push(this.keep(call));
    this.within = call;
    if (this.listener.hear) this.listener.hear(call);
    else for (const argument of call.args) this.run(functionIn(argument), [call.result]);
    this.within = outer;
    return call.result;
  }
}
