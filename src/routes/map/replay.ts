// Runs again those top-level statements that have to do with routers, since in the frozen world a router is only a
// library's name. What they write lies over the frozen values, and all else stays as loading left it.
import { frameAround, type Frame, type Run } from "../../flow/run";
import type { HeapObject } from "../../flow/state/heap";
import { findVariable } from "../../flow/state/scopes";
import { joinAll, type Value } from "../../flow/state/value";
import type { SourceFile } from "../../flow/world/world";
import type { ClassDefinition, Expression, FunctionDefinition, Statement } from "../../languages/ir";
import { walkStatements } from "../../languages/walk";
import { type Decorators, definitionIn } from "./decorators";
import type { Frameworks } from "./frameworks";
import type { Routers } from "./routers";
import type { Survey } from "./survey";

export interface Workplace {
  readonly run: Run;
  readonly files: readonly SourceFile[];
  /** Does a piece of work with steps of its own. */
  attempt<Result>(file: SourceFile, work: () => Result): Result | undefined;
}

interface Parts {
  workplace: Workplace;
  survey: Survey;
  routers: Routers;
  frameworks: Frameworks;
  decorators: Decorators;
}

/** How deep in lists and objects a router is looked for. */
const HELD_DEPTH = 2;

export class Replay {
  private readonly visited = new Set<SourceFile>();
  private readonly changed = new Set<SourceFile>();
  private frozen: Map<FunctionDefinition | ClassDefinition | undefined, HeapObject> | undefined;

  constructor(private readonly parts: Parts) {}

  isDue(file: SourceFile): boolean {
    return !this.visited.has(file) && this.parts.survey.files.has(file);
  }

  /** Nothing if they are the frozen ones. */
  exportsOf(file: SourceFile): Value | undefined {
    const { scope, module } = file;
    const { run } = this.parts.workplace;
    if (!scope || !module.exports || !this.changed.has(file)) return undefined;
    return run.evaluator.evaluate(frameAround(run, { file, scope }), module.exports);
  }

  /** With the other files of its package. */
  run({ parts: files }: SourceFile): void {
    const { workplace } = this.parts;
    for (const file of files) this.visited.add(file);
    for (const stage of [...(files[0]?.module.package?.stages.keys() ?? []), Infinity]) {
      for (const file of files) {
        const { scope, module, isTest } = file;
        if (!scope || isTest) continue;
        const frame = frameAround(workplace.run, { file, scope });
        const statements = module.package?.stages[stage] ?? module.body;
        statements.forEach((statement, at) =>
          workplace.attempt(file, () => this.visit(frame, statement, statements[at - 1])),
        );
      }
    }
  }

  private visit(frame: Frame, statement: Statement, before: Statement | undefined): void {
    const definition = definitionIn(statement);
    if (definition && !this.extendsRouter(frame, statement)) {
      const isDecorated = [definition, ...("methods" in definition ? definition.methods : [])].some(
        ({ decorators }) => decorators[0],
      );
      const object = isDecorated && this.frozenObjectOf(definition);
      if (object) this.parts.decorators.applyTo(frame, object);
    } else if (this.concernsRouters(frame, statement)) {
      this.changed.add(frame.file);
      // The statement before a loop puts its collection aside.
      const needsCollection =
        statement.kind === "loop" && before && !definitionIn(before) && !this.concernsRouters(frame, before);
      frame.run.evaluator.execute(frame, needsCollection ? [before, statement] : [statement]);
    }
  }

  /** As `app.resource = function (path) {…}` does. */
  private extendsRouter(frame: Frame, statement: Statement): boolean {
    const target = "value" in statement && statement.value.kind === "assign" ? statement.value.target : undefined;
    const holder = target?.kind === "member" ? this.read(frame, target.object) : undefined;
    return holder !== undefined && this.parts.routers.isNode(holder);
  }

  private frozenObjectOf(definition: FunctionDefinition | ClassDefinition): HeapObject | undefined {
    const { backlog, classes } = this.parts.workplace.run.world;
    this.frozen ??= new Map(
      [...backlog.functions, ...classes].map((object) => [(object.closure ?? object.class)?.definition, object]),
    );
    return this.frozen.get(definition);
  }

  private concernsRouters(frame: Frame, statement: Statement): boolean {
    const { survey, routers, frameworks } = this.parts;
    let [holdsRouter, mayMakeOne, callsAnything] = [false, survey.statements.has(statement), false];
    const assigned = new Set<Expression>();
    walkStatements([statement], (node) => {
      if (node.kind === "function" || node.kind === "class") return false;
      if (node.kind === "call") callsAnything = true;
      if (node.kind === "assign" && node.target.kind === "member") assigned.add(node.target.object);
      const value = this.read(frame, node);
      if (!value) return true;
      holdsRouter ||= routers.holdsNode(value, assigned.has(node) ? 0 : HELD_DEPTH);
      mayMakeOne ||= frameworks.isKnown(frame.file, value) || value.objects.some((object) => survey.isBuilder(object));
      return true;
    });
    return holdsRouter || (mayMakeOne && callsAnything);
  }

  /** What a variable, an import or a member of one holds. */
  private read(frame: Frame, node: Expression): Value | undefined {
    if (node.kind === "name") return findVariable(frame.scope, node.name)?.value;
    if (node.kind === "import") return frame.run.evaluator.evaluate(frame, node);
    if (node.kind !== "member") return undefined;
    const held = this.read(frame, node.object)?.objects.flatMap(
      (object) => object.get(node.name) ?? object.class?.methods.get(node.name) ?? [],
    );
    return held?.length ? joinAll(held) : undefined;
  }
}
