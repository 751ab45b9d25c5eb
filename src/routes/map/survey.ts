// Which code sets routes up. Only that is run, so the map costs little beside the flows.
import { groupBy } from "../../core/groupBy";
import { writtenName } from "../../flow/evaluator/names";
import type { HeapObject } from "../../flow/state/heap";
import type { SourceFile, World } from "../../flow/world/world";
import { CONSTRUCTOR, type Call, type FunctionDefinition, type Module, type Statement } from "../../languages/ir";
import { walkStatements } from "../../languages/walk";
import { type Frameworks, imports } from "./frameworks";
import { looksLikeRouting, takesRouter, vocabularyOf } from "./shapes";

/** How many calls above a function that adds routes the making of its router is looked for. */
const CALLER_LEVELS = 3;

interface FileSurvey {
  /** The functions that seem to add routes, or that hold one which does. */
  builders: Set<FunctionDefinition>;
  /** The top-level statements that do. */
  statements: Set<Statement>;
  decorators: Set<Call>;
}

export interface Start {
  object: HeapObject;
  /** For one that adds no route itself, the functions for whose sake it is run. */
  callees?: FunctionDefinition[];
}

const known = new WeakMap<Module, FileSurvey>();

export class Survey {
  /** The files whose top level may make, hold or pass on a router. */
  readonly files = new Set<SourceFile>();
  /** Callers come before the functions that they call. */
  readonly starts: Start[] = [];
  private readonly builders = new Set<FunctionDefinition>();
  private readonly importers = new Map<SourceFile["parts"], SourceFile[]>();

  constructor(world: World, files: readonly SourceFile[], frameworks: Frameworks) {
    for (const file of files) {
      const routings = frameworks.of(file);
      if (routings.length === 0) continue;
      const { builders, statements } = surveyOf(file);
      for (const builder of builders) this.builders.add(builder);
      if (statements.size > 0 || routings.some((routing) => imports(file, routing))) this.files.add(file);
      for (const parts of new Set(Array.from(file.links.values(), (linked) => linked.parts))) {
        if (!this.importers.get(parts)?.push(file)) this.importers.set(parts, [file]);
      }
    }
    for (const file of this.files) for (const user of this.usersOf(file)) this.files.add(user);
    if (this.builders.size > 0) this.findStarts(world.backlog.functions.filter(({ closure }) => !closure?.file.isTest));
  }

  isBuilder(object: HeapObject): boolean {
    const definition = object.closure?.definition;
    if (definition) return this.builders.has(definition);
    return object.class?.definition.methods.some((method) => this.builders.has(method)) ?? false;
  }

  private usersOf({ parts }: SourceFile): SourceFile[] {
    return [...parts, ...(this.importers.get(parts) ?? [])];
  }

  private findStarts(functions: readonly HeapObject[]): void {
    const byFile = groupBy(functions, ({ closure }) => closure?.file);
    const starts = new Map<HeapObject, Start>();
    const callers = new Map<HeapObject, HeapObject[]>();
    let level = functions.filter((object) => this.isBuilder(object));
    for (const object of level) starts.set(object, { object });
    for (let height = 0; height < CALLER_LEVELS; height++) {
      const above: HeapObject[] = [];
      for (const callee of level) {
        const { closure } = callee;
        const name = nameOf(callee);
        if (!closure || !name) continue;
        const candidates = this.usersOf(closure.file).flatMap((user) => byFile.get(user) ?? []);
        const found = candidates.filter((object) => object !== callee && mentions(object, name));
        callers.set(callee, found);
        for (const object of found) {
          if (!starts.has(object)) starts.set(object, { object, callees: [] }) && above.push(object);
          starts.get(object)?.callees?.push(closure.definition);
          if (object.closure) this.builders.add(object.closure.definition);
        }
      }
      level = above;
    }
    const add = (object: HeapObject): void => {
      const start = starts.get(object);
      if (!start) return;
      starts.delete(object);
      callers.get(object)?.forEach(add);
      this.starts.push(start);
    };
    for (const object of [...starts.keys()]) add(object);
  }
}

export function surveyOf({ module, language }: SourceFile): FileSurvey {
  const earlier = known.get(module);
  if (earlier) return earlier;
  const vocabulary = vocabularyOf(language);
  const survey: FileSurvey = { builders: new Set(), statements: new Set(), decorators: new Set() };
  const addsRoutes = (statements: readonly Statement[]): boolean => {
    let isFound = false;
    walkStatements(statements, (node) => {
      if (node.kind === "call") isFound ||= looksLikeRouting(vocabulary, node, false);
      if (node.kind !== "function" && node.kind !== "class") return true;
      for (const decorator of node.definition.decorators) {
        if (looksLikeRouting(vocabulary, decorator, true)) isFound = Boolean(survey.decorators.add(decorator));
      }
      if (node.kind === "class") return true;
      const { definition } = node;
      if (addsRoutes(definition.body) || takesRouter(vocabulary, definition))
        isFound = Boolean(survey.builders.add(definition));
      return false;
    });
    return isFound;
  };
  for (const statement of [...(module.package?.stages.flat() ?? []), ...module.body]) {
    if (addsRoutes([statement])) survey.statements.add(statement);
  }
  known.set(module, survey);
  return survey;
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
