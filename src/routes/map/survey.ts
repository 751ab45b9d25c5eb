// Which code sets routes up. Only that is run, so the map costs little beside the flows.
import { groupBy } from "../../core/groupBy";
import { writtenName } from "../../flow/evaluator/names";
import type { HeapObject } from "../../flow/state/heap";
import type { SourceFile, World } from "../../flow/world/world";
import { CONSTRUCTOR, type FunctionDefinition, type Statement } from "../../languages/ir";
import { walkStatements } from "../../languages/walk";
import { keyOf, surveyOf, topLevelOf } from "./fileSurvey";
import type { Frameworks } from "./frameworks";
import { imports } from "./shapes";

/** How many calls above a function that adds routes the making of its router is looked for. */
const CALLER_LEVELS = 3;
/** Further up, a call of a name that more functions share says too little. */
const MOST_NAMESAKES = 3;

export class Survey {
  /** The files whose top level may make, hold or pass on a router. */
  readonly files = new Set<SourceFile>();
  /** The top-level statements that seem to add routes. */
  readonly statements = new Set<Statement>();
  /** The functions that do, each after those that call it. */
  readonly starts: HeapObject[] = [];
  /** The functions that have been run, and those that answer requests. */
  readonly settled = new Set<FunctionDefinition>();
  private readonly builders = new Map<SourceFile, Set<string>>();
  /** For a function that adds no route itself, those for whose sake it is run. */
  private readonly callees = new Map<FunctionDefinition, FunctionDefinition[]>();
  private readonly importers = new Map<SourceFile["parts"], SourceFile[]>();

  constructor(world: World, files: readonly SourceFile[], frameworks: Frameworks) {
    for (const file of files) {
      const routings = frameworks.of(file);
      if (routings.length > 0)
        this.add(
          file,
          routings.some((routing) => imports(file.module, routing)),
        );
    }
    for (const file of this.files) for (const user of this.usersOf(file)) this.files.add(user);
    if (this.builders.size > 0) this.findStarts(world.backlog.functions.filter(({ closure }) => !closure?.file.isTest));
  }

  /** Running the function, or making an instance of the class, may add routes that are not yet known. */
  isBuilder(object: HeapObject): boolean {
    const { closure, class: type } = object;
    const isOne = (file: SourceFile, definition: FunctionDefinition): boolean =>
      this.builders.get(file)?.has(keyOf(definition)) ||
      (this.callees.get(definition)?.some((callee) => !this.settled.has(callee)) ?? false);
    if (closure) return isOne(closure.file, closure.definition);
    return type?.definition.methods.some((method) => isOne(type.file, method)) ?? false;
  }

  private add(file: SourceFile, importsFramework: boolean): void {
    const survey = surveyOf(file);
    if (survey || importsFramework) this.files.add(file);
    if (survey) {
      this.builders.set(file, new Set(survey.builders));
      const positions = new Set(survey.statements);
      topLevelOf(file.module).forEach(
        (statement, position) => positions.has(position) && this.statements.add(statement),
      );
    }
    for (const parts of new Set(Array.from(file.links.values(), (linked) => linked.parts))) {
      const known = this.importers.get(parts) ?? [];
      known.push(file);
      this.importers.set(parts, known);
    }
  }

  private usersOf({ parts }: SourceFile): SourceFile[] {
    return [...parts, ...(this.importers.get(parts) ?? [])];
  }

  private findStarts(functions: readonly HeapObject[]): void {
    const byFile = groupBy(functions, ({ closure }) => closure?.file);
    const byName = groupBy(functions, nameOf);
    const isCommon = (name: string): boolean => (byName.get(name)?.length ?? 0) > MOST_NAMESAKES;
    const builders = new Set(functions.filter((object) => this.isBuilder(object)));
    const callers = new Map<HeapObject, HeapObject[]>();
    for (let [height, level] = [0, [...builders]]; height < CALLER_LEVELS; height++) {
      level = level.flatMap((callee) => {
        const { closure } = callee;
        const name = nameOf(callee);
        if (!closure || !name || callers.has(callee) || (height > 0 && isCommon(name))) return [];
        const candidates = this.usersOf(closure.file).flatMap((user) => byFile.get(user) ?? []);
        const found = candidates.filter((object) => object !== callee && mentions(object, name));
        callers.set(callee, found);
        for (const { definition } of found.flatMap((object) => object.closure ?? []))
          this.callees.set(definition, [...(this.callees.get(definition) ?? []), closure.definition]);
        return found;
      });
    }
    const met = new Set<HeapObject>();
    const add = (object: HeapObject): void => {
      if (met.has(object)) return;
      met.add(object);
      callers.get(object)?.forEach(add);
      this.starts.push(object);
    };
    builders.forEach(add);
  }
}

/** By which others call it. */
function nameOf({ closure }: HeapObject): string | undefined {
  const name = closure?.definition.name || closure?.heldAs;
  return name === CONSTRUCTOR ? closure?.owner?.class?.definition.name : name;
}

const namesUsed = new WeakMap<FunctionDefinition, Set<string>>();

/** It calls something of that name, or hands it to a call. */
function mentions({ closure }: HeapObject, name: string): boolean {
  if (!closure) return false;
  let names = namesUsed.get(closure.definition);
  if (!names) {
    const found = (names = new Set());
    walkStatements(closure.definition.body, (node) => {
      if (node.kind !== "call") return;
      found.add(writtenName(node.callee) ?? "");
      for (const { value } of node.args) if (value.kind === "name") found.add(value.name);
    });
    namesUsed.set(closure.definition, names);
  }
  return names.has(name);
}
