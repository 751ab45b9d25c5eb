import type { Import, ImportChoice, Statement } from "../languages/ir";
import type { Api } from "./api";
import { evaluate } from "./expressions";
import type { HeapObject } from "./heap";
import { readApis } from "./library";
import { LimitError } from "../core/tooMuch";
import { readMember } from "./members";
import { newRoot, type Frame, type Run, type SourceFile } from "./run";
import { execute } from "./statements";
import { objectValue, UNKNOWN, type Value } from "./value";

export function importValue(frame: Frame, node: Import): Value {
  for (const { specifier, member } of node.choices) {
    const file = frame.file.links.get(specifier);
    if (!file) continue;
    const own = exportsOf(frame.run, file);
    const exports = (file.module.package && file.scope?.parents[0]) ?? own;
    const isWhole = !member || (node.orWhole && !exports.objects.some((object) => object.get(member)));
    return isWhole ? exports : readMember(frame, node, exports, member);
  }
  const apis: Api[] = [];
  for (const choice of node.choices) {
    if (choice.isOwn) continue;
    const api = frame.file.rules.named(libraryName(choice, node.orWhole));
    if (!apis.includes(api)) apis.push(api);
  }
  return readApis(frame, node, apis, UNKNOWN);
}

/** Loads the module if need be. In a cycle of imports, gives what it has exported so far. */
export function exportsOf(run: Run, file: SourceFile): Value {
  const scope = file.scope ?? load(run, file);
  const { exports } = file.module;
  return exports ? evaluate({ run, file, scope, loops: [] }, exports) : objectValue(scope);
}

/** Does work whose results every entry point shares, apart from the one being followed. */
export function asSharedWork<Result>(run: Run, file: SourceFile, work: () => Result): Result | undefined {
  const interrupted = run.root;
  try {
    return run.store.lastingly(() => {
      run.root = newRoot(run.backlog, run.store.sharedBefore, run.stepsAllowed(file, file.isTest));
      run.root.isTest = file.isTest;
      return work();
    });
  } catch (error) {
    run.abandon(file, error);
    return undefined;
  } finally {
    run.root = interrupted;
  }
}

function load(run: Run, file: SourceFile): HeapObject {
  asSharedWork(run, file, () => {
    const frames = framesOf(run, file);
    for (const stage of file.module.package?.stages.keys() ?? []) {
      for (const frame of frames) executeTopLevel(frame, frame.file.module.package?.stages[stage] ?? []);
    }
    for (const frame of frames) executeTopLevel(frame, frame.file.module.body);
  });
  return (file.scope ??= run.store.allocate("scope"));
}

/** Gives each file of the package its scope, inside one that holds the variables of them all. */
function framesOf(run: Run, { module, parts }: SourceFile): Frame[] {
  const shared = module.package && run.store.allocate("scope");
  return parts.map((file) => {
    const scope = (file.scope = run.store.allocate("scope"));
    if (shared) scope.parents = [objectValue(shared)];
    for (const variable of file.module.package?.variables ?? []) shared?.cells.set(variable, scope.cell(variable));
    return { run, file, scope, loops: [] };
  });
}

/** Each statement has a budget of its own, and one that ends the program hides nothing after it. */
function executeTopLevel(frame: Frame, statements: readonly Statement[]): void {
  let steps = 0;
  for (const statement of statements) {
    if ((steps += frame.run.root.steps) > frame.run.limits.fileSteps) throw new LimitError();
    frame.run.checkTime();
    frame.run.root.steps = 0;
    frame.run.store.isReachable = true;
    execute(frame, [statement]);
  }
}

function libraryName({ specifier, member, isQualified }: ImportChoice, orWhole = false): string {
  const name = member && !isQualified && !orWhole ? `${specifier}.${member}` : specifier;
  return name.endsWith(".") ? name.slice(0, -1) : name;
}
