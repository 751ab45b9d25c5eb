import type { Span } from "../../core/document";
import type { Expression, Name } from "../ir";
import { name } from "../build";
import { Lowering } from "../lowering";

export interface FunctionContext {
  /** Names that `global` or `nonlocal` gave to an outer scope. */
  outerNames: Set<string>;
  yields: boolean;
  /** What `super()` stands for, in a method. */
  method?: { receiver: string; base: Expression };
}

export abstract class PythonLowering extends Lowering {
  /** Modules imported as `import a.b`, which the code then writes out in full. */
  readonly dottedImports = new Set<string>();
  current: FunctionContext = { outerNames: new Set(), yields: false };

  /** Assigning to a name makes it a variable of the function. */
  assigned(at: Span, variable: string): Name {
    return this.current.outerNames.has(variable) ? name(at, variable) : this.declare(at, variable);
  }
}
