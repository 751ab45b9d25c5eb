// Asks the frozen world what code means. All of the map's work is one run, which no flow sees.
import { LimitError } from "../core/tooMuch";
import { evaluateArguments } from "../flow/evaluator/arguments";
import { writtenName } from "../flow/evaluator/names";
import { frameAround, type Frame, type Run } from "../flow/run";
import type { HeapObject } from "../flow/state/heap";
import { UNKNOWN, type Value } from "../flow/state/value";
import type { SourceFile, World } from "../flow/world/world";
import type { Expression } from "../languages/ir";
import type { Place } from "../rules/detection";
import type { Step } from "./endpoint";
import { isBare } from "./map/decorators";
import { SetUp } from "./map/setUp";

/** Where an expression stands. A closure and a class are such, and so is a frame. */
export interface Surroundings {
  readonly file: SourceFile;
  /** By default, that of the file's top level. */
  readonly scope?: HeapObject;
}

export class Inspector {
  readonly world: World;
  /** The files that can have routes: all but tests. */
  readonly files: readonly SourceFile[];
  readonly setUp: SetUp;

  constructor(readonly run: Run) {
    this.world = run.world;
    this.files = run.world.files.filter(({ isTest }) => !isTest);
    run.director = this.setUp = new SetUp(this);
  }

  /** Does a piece of work with steps of its own. If that fails, the file is listed as skipped. */
  attempt<Result>(file: SourceFile, work: () => Result): Result | undefined {
    const { store, calls, catchers } = this.run;
    const before = { steps: store.steps, isReachable: store.isReachable, facts: store.facts };
    const [depth, catching] = [calls.length, catchers.length];
    this.world.checkTime();
    Object.assign(store, { steps: 0, isReachable: true });
    try {
      return work();
    } catch (error) {
      this.run.abandon(file, error);
      return undefined;
    } finally {
      Object.assign(store, before);
      [calls.length, catchers.length] = [depth, catching];
    }
  }

  frameIn({ file, scope = file.scope }: Surroundings): Frame {
    if (!scope) throw new LimitError();
    return frameAround(this.run, { file, scope });
  }

  /** Calls of the project's functions are followed a little way: enough for a constant, or for a factory's closure. */
  evaluate(where: Surroundings, node: Expression): Value {
    return this.attempt(where.file, () => this.run.evaluator.evaluate(this.frameIn(where), node)) ?? UNKNOWN;
  }

  /** For `auth` or `requireRole("admin")`. Of an annotation and of a bare decorator, the value is the callee's. */
  stepOf(where: Surroundings, expression: Expression, kind: Step["kind"]): Step {
    const { file } = where;
    const call = expression.kind === "call" ? expression : undefined;
    const value = this.evaluate(where, call && (isBare(call) || kind === "annotation") ? call.callee : expression);
    const { args = [], named } =
      (call && this.attempt(file, () => evaluateArguments(this.frameIn(where), call.args))) ?? {};
    return {
      kind,
      place: placeOf(file, expression),
      name: writtenName(expression) ?? "",
      expression,
      value,
      args,
      named,
    };
  }
}

/** An expression with no place of its own, such as a literal, gets that of `around`. */
export function placeOf({ path }: SourceFile, node: Expression, around = { start: 0, end: 0 }): Place {
  const { start, end } = "start" in node ? node : "definition" in node ? node.definition : around;
  return { path, start, end };
}
