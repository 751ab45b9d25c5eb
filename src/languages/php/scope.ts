import type { Span } from "../../core/document";
import { GLOBALS } from "../ir";
import type { Expression, ImportChoice, Statement, AssignmentTarget } from "../ir";
import type { SyntaxNode } from "../syntax";
import { member, name, UNKNOWN } from "../build";
import { Lowering } from "../lowering";
import { definedConstant } from "./knownText";

/** A function, or the code outside any. */
export interface PhpScope {
  node: SyntaxNode;
  /** Variables that stand for another place: by `global`, `static`, `use` or `=&`. */
  references: Map<string, AssignmentTarget>;
  /** The loops and switches around the statement that is being lowered, outermost first. */
  breakable: ("loop" | "switch")[];
  returnType?: Expression;
  yields?: boolean;
  readsRequest?: boolean;
}

export type SymbolKind = "class" | "function" | "const";

export const CLASS_DECLARATIONS = /^(class|interface|trait|enum)_declaration$/;
const REQUEST = /^_(GET|POST|REQUEST|COOKIE|FILES)$/;
const PREDEFINED = /^(_(GET|POST|REQUEST|COOKIE|FILES|SERVER|SESSION|ENV)|argv|this)$/;
const HOLDS_DECLARATIONS = /^(if_statement|else_clause|else_if_clause|compound_statement|colon_block|ERROR)$/;
/** A project defines these only for versions of PHP that lack them, and they mean what PHP's own do. */
const POLYFILL = /^(mysql_|mb_|hash_|random_|password_|str_|array_|ereg|ctype_|json_)/;

/** Resolves PHP's names: variables to their scope, and classes, functions and constants through namespaces. */
export abstract class PhpLowering extends Lowering {
  /** What loading the file defines. */
  readonly definitions: Statement[] = [];
  readonly servesRestRoutes: boolean;
  scope: PhpScope;
  owner: { reference: AssignmentTarget; base: Expression } | undefined;
  /** Ends in a dot, or is empty. */
  private namespace = "";
  private readonly aliases = new Map<string, string>();
  private readonly ownSymbols = new Set<string>();
  private readonly ownNames = new Set<string>();

  constructor(
    readonly root: SyntaxNode,
    readonly path: string,
  ) {
    super();
    this.scope = newScope(root);
    this.servesRestRoutes = /register_rest_route|WP_REST_Request/.test(root.text);
    this.findDeclarations(root);
    this.namespace = "";
    this.provides.push(...this.ownSymbols);
  }

  variable(at: Span, variable: string): AssignmentTarget {
    if (variable === "GLOBALS") return name(at, GLOBALS);
    if (REQUEST.test(variable)) this.scope.readsRequest = true;
    if (PREDEFINED.test(variable)) return name(at, variable);
    const referenced = this.scope.references.get(variable);
    if (referenced) return { ...referenced, start: at.start, end: at.end };
    if (this.scope.node === this.root) return globalVariable(at, variable);
    return this.declare(at, this.ownNames.has(variable) ? `$${variable}` : variable);
  }

  inScope<Result>(scope: PhpScope, lower: () => Result): Result {
    const outer = this.scope;
    this.scope = scope;
    const result = lower();
    this.scope = outer;
    return result;
  }

  enterNamespace(node: SyntaxNode): void {
    const written = node.field("name")?.text;
    this.namespace = written ? `${dotted(written)}.` : "";
    this.aliases.clear();
  }

  use(declaration: SyntaxNode): void {
    const prefix = declaration.childOfType("namespace_name")?.text;
    for (const clause of (declaration.field("body") ?? declaration).childrenOfType("namespace_use_clause")) {
      const keywords = [...declaration.tokens, ...clause.tokens];
      const kind = keywords.includes("function") ? "function" : keywords.includes("const") ? "const" : "class";
      const qualified = dotted(`${prefix ?? ""}\\${clause.children[0]?.text ?? ""}`);
      const alias = clause.field("alias")?.text ?? lastPart(qualified);
      this.aliases.set(`${kind} ${alias.toLowerCase()}`, qualified);
    }
  }

  /** A class, function or constant, by the name that the code gives it. */
  symbol(at: Span, kind: SymbolKind, written: string): Expression {
    if (kind === "class" && /^(self|static|parent)$/i.test(written)) {
      return (/^parent$/i.test(written) ? this.owner?.base : this.owner?.reference) ?? UNKNOWN;
    }
    const meanings = this.meanings(kind, written).map((meaning) => spelled(kind, meaning));
    const own = meanings.find((meaning) => this.ownSymbols.has(meaning));
    if (own) return name(at, lastPart(own));
    const choice = (specifier: string): ImportChoice => {
      return { specifier, member: lastPart(specifier), isQualified: true, isOwn: specifier !== meanings.at(-1) };
    };
    return this.import(at, meanings.map(choice));
  }

  private meanings(kind: SymbolKind, written: string): string[] {
    const path = dotted(written);
    if (written.startsWith("\\")) return [path];
    const [first = "", ...rest] = path.split(".");
    if (first === "namespace") return [this.namespace + rest.join(".")];
    const alias = this.aliases.get(`${rest.length > 0 ? "class" : kind} ${first.toLowerCase()}`);
    if (alias) return [[alias, ...rest].join(".")];
    const fallsBack = kind !== "class" && rest.length === 0 && this.namespace !== "";
    return fallsBack ? [this.namespace + path, path] : [this.namespace + path];
  }

  private findDeclarations(parent: SyntaxNode): void {
    for (const node of parent.children) {
      const declared = node.field("name")?.text ?? "";
      if (node.type === "namespace_definition") {
        this.enterNamespace(node);
        this.findDeclarations(node);
      } else if (node.type === "function_definition") {
        if (parent === this.root || !POLYFILL.test(declared)) this.own(spelled("function", this.namespace + declared));
      } else if (CLASS_DECLARATIONS.test(node.type)) this.own(this.namespace + declared);
      else if (HOLDS_DECLARATIONS.test(node.type)) this.findDeclarations(node);
      else if (node.type === "const_declaration") {
        for (const { children } of node.children) this.own(this.namespace + (children[0]?.text ?? ""));
      } else if (parent === this.root) {
        const constant = definedConstant(node);
        if (constant) this.own(constant.name);
      }
    }
  }

  private own(qualified: string): void {
    this.ownSymbols.add(qualified);
    this.ownNames.add(lastPart(qualified));
  }
}

export function newScope(node: SyntaxNode): PhpScope {
  return { node, references: new Map(), breakable: [] };
}

export function globalVariable(at: Span, variable: string): AssignmentTarget {
  return member(at, name(at, GLOBALS), variable);
}

export function variableName(node: SyntaxNode | undefined): string {
  return node?.text.replace(/^[&\s]*\$/, "") ?? "";
}

/** The names of the variables under a node, apart from those of the functions and classes that it declares. */
export function variablesIn(node: SyntaxNode): string[] {
  const under = (child: SyntaxNode): string[] => {
    if (child.type === "variable_name") return [variableName(child)];
    return child.type === "function_definition" || child.type === "declaration_list"
      ? []
      : child.children.flatMap(under);
  };
  return [...new Set(node.children.flatMap(under))].filter((found) => !PREDEFINED.test(found) && found !== "GLOBALS");
}

/** Functions are the same in any case. */
function spelled(kind: SymbolKind, qualified: string): string {
  return kind === "function" ? qualified.replace(/[^.]*$/, (simple) => simple.toLowerCase()) : qualified;
}

function dotted(written: string): string {
  return written.replace(/^\\+/, "").replaceAll("\\", ".");
}

function lastPart(qualified: string): string {
  return qualified.slice(qualified.lastIndexOf(".") + 1);
}
