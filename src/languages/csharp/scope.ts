import type { Span } from "../../core/document";
import type { Expression, Name } from "../ir";
import type { SyntaxNode } from "../syntax";
import { either, member, name, typed } from "../build";
import { Lowering } from "../lowering";
import { isPlatformRoot, platformTypePosition } from "./namespaces";

export interface CSharpClass {
  /** Evaluates to the class. */
  reference: Name;
  base: Expression | undefined;
  /** It may have members that this file does not show. */
  inherits: boolean;
  /** Each with its declared type. */
  members: Map<string, SyntaxNode | undefined>;
  statics: Set<string>;
}

export const RECEIVER = "this";

/** Resolves C#'s simple names: to a local, a member of an enclosing class, an inherited member, or a type. */
export abstract class CSharpLowering extends Lowering {
  readonly classes: CSharpClass[] = [];
  readonly ownTypes = new Set<string>();
  /** The first segment of each namespace that the file opens or uses. */
  readonly namespaceRoots = new Set<string>();
  /** What `using Short = Long;` declares. */
  readonly aliases = new Map<string, SyntaxNode>();
  /** The declared types of the variables in sight, which hold for every later assignment. */
  variableTypes = new Map<string, SyntaxNode | undefined>();
  /** That of the function that is being lowered. */
  resultType: SyntaxNode | undefined;
  yields = false;
  /** The file names Entity Framework Core, or has syntax as new as the `using` directives that lie elsewhere. */
  mayUseEfCore = false;

  abstract override expression(node: SyntaxNode | undefined, expected?: SyntaxNode): Expression;

  declareVariable(node: SyntaxNode, type: SyntaxNode | undefined): Name {
    this.variableTypes.set(node.text, type);
    return this.declare(node, node.text);
  }

  declaredType(simple: string): SyntaxNode | undefined {
    return this.isDeclared(simple) ? this.variableTypes.get(simple) : this.ownerOf(simple)?.members.get(simple);
  }

  value(at: Span, simple: string): Expression {
    if (this.isDeclared(simple)) return name(at, simple);
    const owner = this.ownerOf(simple);
    if (owner) return member(at, owner.statics.has(simple) ? owner.reference : this.self(at), simple);
    return this.classes.at(-1)?.inherits ? member(at, this.self(at), simple) : name(at, simple);
  }

  /** What stands before a dot. A name that the file does not declare may be a type or an inherited member. */
  qualifier(at: Span, simple: string): Expression {
    if (this.isValue(simple) || !/^[A-Z]/.test(simple)) return this.value(at, simple);
    if (this.ownTypes.has(simple) || this.aliases.has(simple)) return this.type(at, simple);
    const type = this.orLibraryType(this.type(at, simple));
    return this.classes.at(-1)?.inherits ? either(type, this.value(at, simple)) : type;
  }

  /** What an unqualified call calls. Beside inherited methods, `using static` may have brought some in. */
  method(at: Span, simple: string): Expression {
    const own = this.value(at, simple);
    const mayBeImported = this.wildcards.length > 0 && own.kind === "member" && !this.isValue(simple);
    return mayBeImported ? either(name(at, simple), own) : own;
  }

  /** A class of the project may share its name with a library's in another namespace. */
  orLibraryType<Type extends Expression | undefined>(type: Type): Type | Expression {
    return type?.kind === "import" ? typed(name(type, type.choices[0]?.member ?? ""), type) : type;
  }

  /** Takes a name with dots, and no type arguments. */
  type(at: Span, dotted: string): Expression {
    const segments = (this.aliases.get(dotted)?.text.replace(/<.*/s, "") ?? dotted).split(".");
    const [first = "", simple = ""] = [segments[0], segments.at(-1)];
    if (segments.length > 1 && isPlatformRoot(first) && !this.ownTypes.has(simple)) return name(at, simple);
    if (this.ownTypes.has(simple)) return name(at, simple);
    // The class that implements an interface is read too.
    if (/^I[A-Z][a-z]/.test(simple)) this.import(at, [{ specifier: simple.slice(1) }]);
    const specifiers = segments.length > 1 ? [segments.slice(-2).join("."), simple] : [simple];
    return this.import(
      at,
      specifiers.map((specifier) => ({ specifier, member: simple, isQualified: true })),
    );
  }

  /** A chain such as `System.IO.File.Exists`, if it starts with a namespace. */
  inNamespace(at: Span, segments: string[]): Expression | undefined {
    const [root = ""] = segments;
    if (this.isValue(root) || this.ownTypes.has(root)) return undefined;
    const isPlatform = isPlatformRoot(root);
    if (!isPlatform && !(this.namespaceRoots.has(root) && segments.length > 2)) return undefined;
    const position = isPlatform ? platformTypePosition(segments) : segments.length - 2;
    const type = this.type(at, segments.slice(0, position + 1).join("."));
    return segments.slice(position + 1).reduce((object, part) => member(at, object, part), type);
  }

  self(at: Span): Expression {
    return this.isDeclared(RECEIVER) ? name(at, RECEIVER) : (this.classes.at(-1)?.reference ?? name(at, RECEIVER));
  }

  private isValue(simple: string): boolean {
    return this.isDeclared(simple) || this.ownerOf(simple) !== undefined;
  }

  private ownerOf(simple: string): CSharpClass | undefined {
    return this.classes.findLast(({ members }) => members.has(simple));
  }
}
