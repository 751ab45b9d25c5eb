import type { Span } from "../core/document";
import type { Expression, FunctionDefinition, Import, Module, Name, Statement, TypeMention } from "./ir";
import type { SyntaxNode } from "./syntax";
import { assign, evaluate, name } from "./build";

type FunctionParts = Omit<FunctionDefinition, "locals" | "start" | "end" | "decorators"> &
  Partial<Pick<FunctionDefinition, "decorators">>;

/** What a front end keeps while it lowers one file: the functions it is inside, and the imports it has met. */
export abstract class Lowering {
  readonly wildcards: Import[] = [];
  readonly provides: string[] = [];
  readonly declaredOnly: Statement[] = [];
  readonly reexports: Import[] = [];
  private readonly typeMentions = new Map<string, TypeMention | undefined>();
  private readonly imports = new Set<string>();
  private readonly functions: Set<string>[] = [];
  private temporaries = 0;
  private isForLookups = false;

  /** Syntax nests, so the parts of a front end call these two back. Its `index.ts` supplies them. */
  abstract expression(node: SyntaxNode | undefined): Expression;
  abstract statement(node: SyntaxNode | undefined): Statement[];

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
    if (!this.isForLookups) for (const { specifier } of choices) this.imports.add(specifier);
    return { kind: "import", choices, start: at.start, end: at.end };
  }

  /** Lowers what only look-ups read. What it imports does not become a file that data flow needs. */
  forLookups<Lowered>(lower: () => Lowered): Lowered {
    const outer = this.isForLookups;
    this.isForLookups = true;
    const lowered = lower();
    this.isForLookups = outer;
    return lowered;
  }

  /** Notes the types that are named under a node. Each name is lowered once, as the top level of the file sees it. */
  mentionTypes(
    parent: SyntaxNode,
    isTypeName: (node: SyntaxNode, parent: SyntaxNode) => boolean,
    lower: (node: SyntaxNode) => Expression | undefined,
  ): void {
    for (const node of parent.children) {
      if (isTypeName(node, parent)) this.mentionType(node, lower);
      else if (node.children.length > 0) this.mentionTypes(node, isTypeName, lower);
    }
  }

  module(root: SyntaxNode, body: Statement[], exports?: Expression): Module {
    const { provides, wildcards, declaredOnly, reexports } = this;
    return {
      body,
      exports,
      imports: [...this.imports],
      provides,
      wildcards,
      statementStarts: root.children.map(({ start }) => start),
      declaredOnly,
      reexports,
      typeMentions: [...this.typeMentions.values()].filter((mention) => mention !== undefined),
    };
  }

  private mentionType(node: SyntaxNode, lower: (node: SyntaxNode) => Expression | undefined): void {
    const { text } = node;
    if (!this.typeMentions.has(text)) {
      const type = this.forLookups(() => lower(node));
      this.typeMentions.set(text, type && { type, length: text.length, starts: [] });
    }
    this.typeMentions.get(text)?.starts.push(node.start);
  }
}
