// Names that a function does not declare, and the modules that they come from.
import { LimitError } from "../../core/tooMuch";
import { GLOBALS, type Import, type ImportChoice, type Name, type Statement } from "../../languages/ir";
import type { Api } from "../state/api";
import type { HeapObject } from "../state/heap";
import { readMember } from "./members";
import { frameAround, type Frame, type Run } from "../run";
import { changeable, findVariable } from "../state/scopes";
import { whileLoading } from "./sharedWork";
import { readApis } from "../library/sources";
import { objectValue, renamed, UNKNOWN, type Value } from "../state/value";
import type { SourceFile } from "../world/world";

/** How many times a statement's most steps a whole module may take. */
const STATEMENTS_AT_THEIR_LIMIT = 5;

export function readVariable(frame: Frame, node: Name): Value {
  const own = frame.scope.find(node.name);
  if (own && (own.value || frame.definition)) return own.value ?? UNKNOWN;
  if (node.name === GLOBALS) return objectValue(frame.run.world.globals);
  const outer = findVariable(frame.scope, node.name);
  if (outer) return changeable(node.name, outer.value ?? UNKNOWN);

  const apis = [frame.file.rules.named(node.name)];
  for (const wildcard of frame.file.module.wildcards) {
    const imported = importValue(frame, wildcard);
    const [object] = imported.objects;
    const member = object?.get(node.name) ?? object?.class?.methods.get(node.name);
    if (member) return changeable(node.name, member);
    for (const api of imported.apis) apis.push(api.member(node.name));
  }
  return readApis(frame, node, apis, UNKNOWN);
}

export function importValue(frame: Frame, node: Import): Value {
  for (const { specifier, member } of node.choices) {
    const file = frame.file.links.get(specifier);
    if (!file) continue;
    const exports = exportsOf(frame.run, file);
    const isWhole = !member || (node.orWhole && !exports.objects.some((object) => object.get(member)));
    return isWhole ? exports : readMember(frame, node, holderOf(frame.run, file, member) ?? exports, member);
  }
  const apis: Api[] = [];
  for (const choice of node.choices) {
    if (choice.isOwn) continue;
    const api = frame.file.rules.named(libraryName(choice, node.orWhole));
    if (!apis.includes(api)) apis.push(api);
  }
  // A call into a file that was not read is known by the import's own name.
  const isUnread = node.choices.some(({ specifier }) => frame.file.unreadImports.has(specifier));
  return isUnread ? renamed(UNKNOWN, apis) : readApis(frame, node, apis, UNKNOWN);
}

/** Loads the module if need be. In a cycle of imports, gives what it has exported so far. */
export function exportsOf(run: Run, file: SourceFile): Value {
  const scope = file.scope ?? load(run, file);
  scope.noteReading();
  if (file.exports) return run.director?.exportsOf(file) ?? file.exports;
  const { exports, package: part } = file.module;
  if (part) return scope.parents[0] ?? UNKNOWN;
  return exports ? run.evaluator.evaluate(frameAround(run, { file, scope }), exports) : objectValue(scope);
}

/** Each statement has a budget of its own, and one that ends the program hides nothing after it. */
export function executeTopLevel(frame: Frame, statements: readonly Statement[]): void {
  const { run } = frame;
  const { store, world, evaluator } = run;
  let steps = 0;
  for (const statement of statements) {
    if ((steps += store.steps) > STATEMENTS_AT_THEIR_LIMIT * world.limits.mostSteps) throw new LimitError();
    world.checkTime();
    store.steps = 0;
    store.isReachable = true;
    const [{ isUnfinished }, { length }] = [run, world.backlog.registrations];
    run.isUnfinished = false;
    evaluator.execute(frame, [statement]);
    if (!run.isUnfinished && world.backlog.registrations.length > length) world.registeringStatements.add(statement);
    run.isUnfinished ||= isUnfinished;
  }
}

function load({ world }: Run, file: SourceFile): HeapObject {
  const [{ module } = file] = file.parts;
  const packageScope = module.package && world.apart(file.parts[0] ?? file, (store) => store.allocate("scope"));
  const parts = file.parts.map((part) => {
    const scope = (part.scope = world.apart(part, (store) => store.allocate("scope")));
    if (packageScope) scope.parents = [objectValue(packageScope)];
    for (const variable of part.module.package?.variables ?? []) packageScope?.cell(variable);
    return { file: part, scope };
  });
  const stages = [...(module.package?.stages.keys() ?? []), Infinity];
  for (const stage of stages) {
    for (const part of parts) {
      const { package: declared, body } = part.file.module;
      const { isUnfinished } = whileLoading(world, part.file, world.limits.loadingSteps, (run) =>
        executeTopLevel(frameAround(run, part), declared?.stages[stage] ?? body),
      );
      if (isUnfinished) world.unfinishedFiles.add(part.file);
    }
  }
  return file.scope ?? world.globals;
}

function libraryName({ specifier, member, isQualified }: ImportChoice, orWhole = false): string {
  const name = member && !isQualified && !orWhole ? `${specifier}.${member}` : specifier;
  return name.endsWith(".") ? name.slice(0, -1) : name;
}

/** The module that has the member. One that does not define it passes on what its own wildcard imports bring in. */
function holderOf(run: Run, file: SourceFile, member: string): Value | undefined {
  const modules = new Set(file.module.wildcards.length > 0 && !file.module.package ? [file] : []);
  for (const each of modules) {
    const exports = exportsOf(run, each);
    if (exports.objects.some((object) => object.get(member))) return exports;
    for (const { specifier, member: part } of each.module.wildcards.flatMap(({ choices }) => choices)) {
      const linked = part === undefined && each.links.get(specifier);
      if (linked) modules.add(linked);
    }
  }
  return undefined;
}
