import type { Expression, Name } from "../ir";
import type { SyntaxNode } from "../syntax";
import { name } from "../build";
import { Lowering } from "../lowering";
import { packageName } from "./packages";

export interface GoVariable {
  /** Differs from the written name where that would hide another variable, since the lowered form has no blocks. */
  name: string;
  type?: SyntaxNode;
  /** It is a pointer to another variable, and shares that one's name. */
  isAlias?: boolean;
}

/** One result of the function that is being lowered. */
export interface GoResult {
  type: SyntaxNode | undefined;
  /** Set when the signature names it. */
  variable?: Name;
}

/** Resolves Go's simple names: to a variable of a block, an imported package, or else a member of its own package. */
export abstract class GoLowering extends Lowering {
  readonly packageName: string;
  readonly packageVariables = new Set<string>();
  /** The structs that this file declares. */
  readonly structs = new Set<string>();
  readonly importedPaths: string[] = [];
  results: GoResult[] = [];
  /** How many `if` statements of the current function lie around the code. */
  conditionDepth = 0;
  private readonly blocks = [new Map<string, GoVariable>()];
  private readonly packages = new Map<string, string>();
  private readonly packageMembersInUse = new Set<string>();
  /** An import whose likely name the file never uses, so its package declares another. */
  private misnamedImport: string | undefined;
  private renamed = 0;

  constructor(root: SyntaxNode) {
    super();
    this.packageName = root.childOfType("package_clause")?.children[0]?.text ?? "";
    for (const declaration of root.childrenOfType("import_declaration")) {
      const list = declaration.childOfType("import_spec_list") ?? declaration;
      for (const spec of list.childrenOfType("import_spec")) this.readImport(spec, root.text);
    }
  }

  inBlock<Lowered>(lower: () => Lowered): Lowered {
    this.blocks.push(new Map());
    const lowered = lower();
    this.blocks.pop();
    return lowered;
  }

  variable(node: SyntaxNode | undefined): GoVariable | undefined {
    if (node?.type !== "identifier") return undefined;
    const { text } = node;
    return this.blocks.findLast((block) => block.has(text))?.get(text);
  }

  /** As with `:=`, a name that the innermost block already has stays the same variable. */
  declareVariable(node: SyntaxNode, type?: SyntaxNode): Name {
    const { text } = node;
    const block = this.blocks.at(-1);
    const known = block?.get(text);
    if (known && !known.isAlias) return name(node, known.name);
    if (this.isAtTopLevel) this.packageVariables.add(text);
    const hides = this.blocks.some((outer) => outer.has(text)) || this.packageMembersInUse.has(text);
    const unique = hides && !this.isAtTopLevel ? `${this.renamed++}'${text}` : text;
    block?.set(text, { name: unique, type });
    return this.declare(node, unique);
  }

  declareAlias(node: SyntaxNode, target: GoVariable): void {
    this.blocks.at(-1)?.set(node.text, { ...target, isAlias: true });
  }

  value(node: SyntaxNode): Expression {
    const { text } = node;
    const variable = this.blocks.findLast((block) => block.has(text))?.get(text);
    if (variable) return name(node, variable.name);
    const path = this.packages.get(text);
    if (path) return this.import(node, [{ specifier: path }]);
    this.packageMembersInUse.add(text);
    return name(node, text);
  }

  /** What stands before the dot in `name.Exported`. */
  qualifier(node: SyntaxNode): Expression {
    const value = this.value(node);
    const isUnknown = value.kind === "name" && !this.blocks.some((block) => block.has(node.text));
    if (!isUnknown || !this.misnamedImport) return value;
    const imported = this.import(node, [{ specifier: this.misnamedImport }]);
    return { kind: "binary", operator: "??", left: value, right: imported };
  }

  private readImport(spec: SyntaxNode, source: string): void {
    const path = spec.field("path")?.text.slice(1, -1) ?? "";
    const alias = spec.field("name")?.text;
    this.importedPaths.push(path);
    if (alias === ".") this.wildcards.push(this.import(spec, [{ specifier: path }]));
    else if (alias) this.packages.set(alias, path);
    else {
      // A last segment such as v1 is a version of a module, or else the package's own name.
      const likely = [packageName(path), path.slice(path.lastIndexOf("/") + 1)];
      const used = likely.find((candidate) => source.includes(`${candidate}.`));
      if (used) this.packages.set(used, path);
      else this.misnamedImport = path;
    }
  }
}
