import { importValue } from "../../flow/evaluator/modules";
import { frameAround, type Frame } from "../../flow/run";
import { objectValue, type Value } from "../../flow/state/value";
import type { SourceFile } from "../../flow/world/world";
import type { Statement } from "../../languages/ir";

/** Runs modules a second time, with variables of their own. Their functions and classes stay those of the world. */
export class RerunModules {
  private readonly variables = new Map<SourceFile, Value>();

  variablesOf(loaded: Frame): Value {
    const { run, file } = loaded;
    const known = this.variables.get(file);
    if (known) return known;
    const scope = run.store.allocate("scope");
    scope.parents = loaded.scope.parents;
    this.variables.set(file, objectValue(scope));
    const frame = frameAround(run, { file, scope });
    for (const [name, value] of loaded.scope.entries()) scope.cell(name).value = value;
    for (const wildcard of file.module.wildcards) {
      for (const [name, value] of importValue(frame, wildcard).objects[0]?.entries() ?? []) {
        if (scope.get(name)?.objects[0]?.closure?.file !== file) scope.cell(name).value = value;
      }
    }
    for (const statement of file.module.body) {
      run.store.isReachable = true;
      if (!definesClass(statement)) run.evaluator.execute(frame, [statement]);
    }
    return objectValue(scope);
  }
}

function definesClass(statement: Statement): boolean {
  return statement.kind === "evaluate" && statement.value.kind === "assign" && statement.value.value.kind === "class";
}
