// Directs the evaluator through the code that sets an application up. Calls that add routes are followed to their
// end, and others just far enough for a constant or a factory's closure.
import { runBody } from "../../flow/evaluator/body";
import { callValue, isCallable } from "../../flow/evaluator/calls";
import { callGenerated } from "../../flow/evaluator/generatedMethods";
import { callLibrary } from "../../flow/library/library";
import type { Director, Frame, Invocation } from "../../flow/run";
import { type Api, distinct } from "../../flow/state/api";
import { hasShape } from "../../flow/state/contents";
import type { HeapObject } from "../../flow/state/heap";
import { Junction } from "../../flow/state/store";
import { truthOf, UNKNOWN, vagueValue, type Value, withObjects } from "../../flow/state/value";
import type { SourceFile } from "../../flow/world/world";
import { CONSTRUCTOR, type Expression, type Statement, TYPE_FORMS } from "../../languages/ir";
import { Budget } from "./budget";
import { Decorators, definitionIn } from "./decorators";
import type { Host } from "./filling";
import { Frameworks, libraryNamesOf } from "./frameworks";
import { madeBy } from "./makings";
import { placeOfCall } from "./operands";
import { Replay, type Workplace } from "./replay";
import { loadRouteFile } from "./routeFiles";
import type { RouteNode } from "./routeNode";
import { RouterCalls } from "./routerCalls";
import { Routers } from "./routers";
import { Survey } from "./survey";
import { unrollCall, unrollLoop } from "./unrolling";
import { noteWrappedRouter } from "./wholeRouters";

const MAX_DEPTH = 40;
const MAX_NESTED_GROUPS = 10;

export class SetUp implements Director, Host {
  readonly frameworks: Frameworks;
  readonly survey: Survey;
  readonly routers: Routers;
  readonly routerCalls: RouterCalls;
  readonly decorators: Decorators;
  readonly replay: Replay;
  readonly budget: Budget;
  /** The call whose result nothing uses. */
  private bareCall: Expression | undefined;

  constructor(readonly workplace: Workplace) {
    const { run, files } = workplace;
    this.frameworks = new Frameworks(files);
    this.survey = new Survey(run.world, files, this.frameworks);
    this.routers = new Routers(run, this.frameworks);
    this.routerCalls = new RouterCalls(this, this.frameworks);
    this.decorators = new Decorators(this.survey, this.routerCalls);
    this.budget = new Budget(this.routers.nodes, run.store);
    this.replay = new Replay(this);
  }

  call(frame: Frame, target: Value, call: Invocation, written: Api): Value {
    const isUsed = call.site !== this.bareCall;
    const given = this.perform(frame, target, call, written);
    // Code that ends the program on an error would hide the routes after it.
    frame.run.store.isReachable = true;
    if (!isUsed || this.routers.isNode(given)) return given;
    const result = madeBy(frame.file, target, call, given);
    const mayWrap = result !== given && this.frameworks.of(frame.file).some(({ isHandler }) => isHandler);
    if (mayWrap) noteWrappedRouter(this.routers, { value: result, place: placeOfCall(frame.file, call) });
    return result;
  }

  follow(frame: Frame, callee: HeapObject, call: Invocation): Value {
    const { calls } = frame.run;
    const { closure } = callee;
    if (!closure || closure.file.isTest || calls.length >= MAX_DEPTH) return UNKNOWN;
    const { definition } = closure;
    const repeats = calls.filter((running) => running.definition === definition).length;
    // A project's own `group` is called again by the function that it was given.
    const mayRepeat = repeats < MAX_NESTED_GROUPS && call.args.some((value) => this.isBuilder(value));
    if (repeats > 0 && !mayRepeat) return UNKNOWN;
    const promise = call.args.some(this.routers.isNode) ? "router" : this.survey.isBuilder(callee) ? "routes" : "none";
    const run = (): Value => {
      this.survey.settled.add(definition);
      return runBody(frame, callee, call, { passed: (value) => value }).result;
    };
    return this.budget.call(definition, promise, run) ?? UNKNOWN;
  }

  execute(frame: Frame, statement: Statement): boolean {
    this.budget.catchUp();
    if (this.budget.isOverdrawn && frame.exit) {
      frame.exit.jump(UNKNOWN);
      return true;
    }
    // What is done after an error sets nothing up.
    if (statement.kind === "try") frame.run.evaluator.execute(frame, [...statement.body, ...statement.cleanup]);
    if (statement.kind === "loop") return !this.budget.isExhausted && unrollLoop(frame, statement);
    if (statement.kind === "if") this.executeIf(frame, statement);
    if (statement.kind !== "evaluate") return statement.kind === "if" || statement.kind === "try";
    this.bareCall = statement.value;
    const value = frame.run.evaluator.evaluate(frame, statement.value);
    if (definitionIn(statement)) for (const object of value.objects) this.decorators.applyTo(frame, object);
    return true;
  }

  exportsOf(file: SourceFile): Value | undefined {
    const { replay, budget, routers } = this;
    if (replay.isDue(file)) budget.afresh(() => routers.inBranches([], () => replay.run(file)));
    return replay.exportsOf(file);
  }

  enter(frame: Frame, callee: Value, call: Invocation): Value {
    const result = hasShape(callee, "function") ? callValue(frame, callee, call) : UNKNOWN;
    frame.run.store.isReachable = true;
    return result;
  }

  load(frame: Frame, path: string, group: RouteNode): void {
    loadRouteFile(this, frame, path, group);
  }

  isBuilder({ objects }: Value): boolean {
    return objects.some((object) => object.closure && this.survey.isBuilder(object));
  }

  noteAnswer({ objects }: Value): void {
    for (const { closure } of objects) if (closure) this.survey.settled.add(closure.definition);
  }

  private perform(frame: Frame, target: Value, call: Invocation, written: Api): Value {
    const { receiver } = call;
    if (target.objects.some(isCallable))
      return this.routerCalls.performOnOwn(frame, call) ?? this.callOwn(frame, target, call);
    if (call.name === CONSTRUCTOR && receiver?.objects[0]) this.adopt(frame, receiver, call);
    const known = this.routerCalls.perform(frame, target, call, written) ?? this.converted(frame, target, call);
    if (known) return known;
    const extension = receiver && frame.run.world.extensionNamed(call.name);
    if (extension) return callValue(frame, extension, { ...call, receiver: undefined, args: [receiver, ...call.args] });
    if (receiver && this.routers.isNode(receiver)) return this.runBuilders(frame, call) ?? receiver;
    return (
      (receiver && callGenerated(frame, receiver, call)) ??
      unrollCall(frame, call) ??
      this.callOutside(frame, target, call, written)
    );
  }

  private callOwn(frame: Frame, target: Value, call: Invocation): Value {
    const result = callValue(frame, target, call, call.site?.isNew);
    if (hasShape(target, "class")) this.adopt(frame, result, call);
    return result;
  }

  /** An instance of a class that extends a library's router is one. */
  private adopt(frame: Frame, instance: Value, call: Invocation): void {
    const [object] = instance.objects;
    if (object && !this.routers.holdsNode(instance, 1))
      this.routerCalls.make(frame, libraryNamesOf(instance), call, object);
  }

  private converted({ file }: Frame, target: Value, { name, args, receiver }: Invocation): Value | undefined {
    const [first = UNKNOWN] = args;
    if (name === TYPE_FORMS.annotated) {
      const notes = args.slice(1).filter(this.routers.isNode);
      return withObjects(
        first,
        [first, ...notes].flatMap(({ objects }) => objects),
      );
    }
    const [conversion] = target.apis.flatMap((api) => this.frameworks.rulesFor(file, api).conversions);
    return conversion && (conversion.argument === "receiver" ? receiver : args[conversion.argument ?? 0]);
  }

  private callOutside(frame: Frame, target: Value, call: Invocation, written: Api): Value {
    const names = [...target.apis, written];
    const functions = call.args.filter((value) => hasShape(value, "function"));
    const isDescribed = names.some(({ models }) => models.behaviours.length > 0 && models.registrations.length === 0);
    const result = isDescribed && functions.length === 0 ? callLibrary(frame, target.apis, call, written) : undefined;
    this.runBuilders(frame, call);
    // A library function that is given just a function mostly wraps it.
    const wrapped = call.args.length === 1 ? functions.flatMap(({ objects }) => objects) : [];
    return result ?? vagueValue([], wrapped, distinct(target.apis.map((api) => api.result)));
  }

  /** A library is taken to call the functions that it is given, where those add routes. */
  private runBuilders(frame: Frame, { at, args, named }: Invocation): undefined {
    for (const value of [...args, ...(named?.values() ?? [])]) {
      if (this.isBuilder(value)) this.enter(frame, value, { at, name: "", args: [] });
    }
  }

  private executeIf(frame: Frame, { test, then, otherwise }: Extract<Statement, { kind: "if" }>): void {
    const { evaluator, store } = frame.run;
    const truth = truthOf(evaluator.evaluate(frame, test));
    if (truth !== undefined) return evaluator.execute(frame, truth ? then : otherwise);
    const { routers } = this;
    const after = new Junction(store);
    for (const branch of [then, otherwise]) {
      routers.inBranches([...routers.branches, branch], () => evaluator.execute(frame, branch));
      after.arrive();
      after.rewind();
    }
    after.close();
  }
}
