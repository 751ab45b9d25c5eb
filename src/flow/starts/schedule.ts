// What is started in the frozen world: every handler, every exported function, and then all that none of those calls.
import { type FunctionDefinition, INITIALIZER, type Statement } from "../../languages/ir";
import { nameOfCode } from "../world/digests";
import type { Footprint } from "../state/footprint";
import type { HeapObject } from "../state/heap";
import { executeTopLevel } from "../evaluator/modules";
import { enteredIn, type RecordReader, type RecordWriter } from "./record";
import { named, type NamedRegistration, resultOf, type StartResult } from "../observations/results";
import { frameAround, Run } from "../run";
import { start, startBacklog } from "./starts";
import { checksKeyOf } from "./entryPoints";
import type { SourceFile, World } from "../world/world";

/** A function that a factory makes many times while the modules load is started this often, unless each is a route. */
const MAX_STARTS = 4;

export class Schedule {
  /** In an order that depends on the program alone. */
  readonly results: StartResult[] = [];
  private readonly functions = new Map<string, HeapObject>();
  private readonly registered = new Set<HeapObject>();
  /** A function on several routes is started once for each way in which they check its input or its user. */
  private readonly startedWithChecks = new Set<string>();
  private readonly waiting: NamedRegistration[];
  private readonly timesStarted = new Map<FunctionDefinition, number>();
  /** The names of the functions that the starts so far have run. */
  private readonly entered = new Set<string>();
  private readonly visited = new Set<Footprint>();

  constructor(
    private readonly world: World,
    objects: readonly HeapObject[],
    private readonly earlier: readonly RecordReader[],
    private readonly record: RecordWriter,
  ) {
    for (const object of objects)
      if (object.frozen && object.shape === "function") this.functions.set(object.frozen.name, object);
    this.waiting = world.backlog.registrations.map(named);
  }

  startAll(): void {
    const { unfinishedFiles, backlog } = this.world;
    for (const file of unfinishedFiles)
      this.perform(`module ${file.path} ${skippedIn(this.world, file)}`, file, (run) => runAgain(run, file));
    this.startRegistered();
    const own = backlog.functions.filter(
      ({ closure }) => closure?.file.isTarget && closure.definition.name !== INITIALIZER,
    );
    this.startUnregistered(own.filter(({ closure }) => closure?.isExported));
    const isUncalled = ({ closure, frozen }: HeapObject): boolean =>
      !closure?.isExported && !closure?.wasCalled && !this.entered.has(frozen?.name ?? "");
    this.startUnregistered(own.filter(isUncalled));
  }

  private startRegistered(): void {
    const reportsOnTestsOnly = this.world.files.every(({ isTarget, isTest }) => isTest || !isTarget);
    // Starting one may register more.
    for (const registration of this.waiting) {
      const object = this.functions.get(registration.function);
      const file = object?.closure?.file;
      const handler = file?.rules.handlers[registration.handler];
      const checked = `${registration.function} ${checksKeyOf(registration)}`;
      if (!object || !file || !handler || this.startedWithChecks.has(checked)) continue;
      this.startedWithChecks.add(checked);
      this.registered.add(object);
      if (!file.isTarget && reportsOnTestsOnly) continue;
      this.perform(JSON.stringify(registration), file, (run) =>
        start(run, object, { registration: { ...registration, function: object, handler } }),
      );
    }
    this.waiting.length = 0;
  }

  private startUnregistered(functions: readonly HeapObject[]): void {
    for (const object of functions) {
      const { closure, frozen } = object;
      if (!closure || this.registered.has(object)) continue;
      const times = this.timesStarted.get(closure.definition) ?? 0;
      this.timesStarted.set(closure.definition, times + 1);
      if (times < MAX_STARTS) this.perform(frozen?.name ?? "", closure.file, (run) => start(run, object, {}));
    }
    this.startRegistered();
  }

  private perform(key: string, file: SourceFile, work: (run: Run) => void): void {
    let result: StartResult | undefined;
    for (const record of this.earlier) {
      const recorded: StartResult | undefined = result ? undefined : record.resultOf(key, this.entered);
      if (recorded) result = recorded;
      else record.passOver(key);
    }
    result ??= this.world.apart(file, (store) => {
      const run = new Run(this.world, store);
      store.footprint.names.push(nameOfCode(file));
      try {
        work(run);
      } catch (error) {
        // Out of time: what it has seen so far is reported, and not recorded.
        this.results.push(resultOf(run.observations.list()));
        throw error;
      }
      const found = resultOf(run.observations.list());
      this.record.add(key, store.footprint, found);
      this.noteEntered(store.footprint);
      return found;
    });
    this.results.push(result);
    this.waiting.push(...result.registrations);
  }

  private noteEntered(first: Footprint): void {
    const waiting = [first];
    for (let footprint = waiting.pop(); footprint; footprint = waiting.pop()) {
      if (this.visited.has(footprint)) continue;
      this.visited.add(footprint);
      for (const name of enteredIn(footprint)) this.entered.add(name);
      for (const callee of footprint.callees) waiting.push(callee.footprint);
    }
  }
}

/** Now the table can follow the calls that loading left. The module's functions and classes stay the frozen ones. */
function runAgain(run: Run, file: SourceFile): void {
  const { scope, module } = file;
  if (!scope) return;
  run.exactSteps = run.world.limits.usualSteps;
  const statements = [...(module.package?.stages.flat() ?? []), ...module.body];
  try {
    executeTopLevel(
      frameAround(run, { file, scope }),
      statements.filter((statement) => !isDefinition(statement) && !run.world.registeringStatements.has(statement)),
    );
    startBacklog(run, { functions: [], registrations: [], calls: run.backlog.calls });
  } catch (error) {
    run.abandon(file, error);
  }
}

function isDefinition(statement: Statement): boolean {
  const value = statement.kind === "evaluate" && statement.value.kind === "assign" && statement.value.value;
  return value !== false && (value.kind === "function" || value.kind === "class");
}

/** Which statements are not run again depends on other files, and so is part of the start's key. */
function skippedIn({ registeringStatements }: World, { module }: SourceFile): string {
  return module.body.flatMap((statement, position) => (registeringStatements.has(statement) ? position : [])).join();
}
