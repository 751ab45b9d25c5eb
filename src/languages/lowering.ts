import type { Span } from "../core/document";
import type { Expression, FunctionDefinition, Import, Module, Name, Statement } from "./ir";
import { assign, evaluate, name } from "./build";

type FunctionParts = Omit<FunctionDefinition, "locals" | "start" | "end" | "decorators"> &
  Partial<Pick<FunctionDefinition, "decorators">>;

/** What a front end keeps while it lowers one file: the functions it is inside, and the imports it has met. */
export class Lowering {
  readonly wildcards: Import[] = [];
  readonly provides: string[] = [];
  private readonly imports = new Set<string>();
  private readonly functions: Set<string>[] = [];
  private temporaries = 0;

  get isAtTopLevel(): boolean {
    return this.functions.length === 0;
  }

  /** Makes the name a variable of the current function. At the top level, assigning to a name is enough. */
  declare(at: Span, variable: string): Name {
    this.functions.at(-1)?.add(variable);
    return name(at, variable);
  }

  isDeclared(variable: string): boolean {
    return this.functions.some((locals) => locals.has(variable));
  }

  temporary(at: Span): Name {
    return this.declare(at, `<${this.temporaries++}>`);
  }

  /** Evaluates a value once, for statements that need it several times. */
  withValue(at: Span, value: Expression, use: (held: Name) => Statement[]): Statement[] {
    const held = this.temporary(at);
    return [evaluate(assign(at, held, value)), ...use(held)];
  }

  function(at: Span, lowerParts: () => FunctionParts): FunctionDefinition {
    const locals = new Set<string>();
    this.functions.push(locals);
    const parts = lowerParts();
    this.functions.pop();
    return { decorators: [], ...parts, locals: [...locals], start: at.start, end: at.end };
  }

  import(at: Span, choices: Import["choices"]): Import {
    for (const { specifier } of choices) this.imports.add(specifier);
    return { kind: "import", choices, start: at.start, end: at.end };
  }

  module(body: Statement[], exports?: Expression): Module {
    return { body, exports, imports: [...this.imports], provides: this.provides, wildcards: this.wildcards };
  }
}
