import type { SyntaxNode } from "./syntax";

export type ParentOf = (node: SyntaxNode | undefined) => SyntaxNode | undefined;

/** How names come to be defined, in a language where no compiler refuses one that is not. */
export interface NameRules {
  /** The grammar's node types that mention a variable. */
  mentions: ReadonlySet<string>;
  /** Where the name is defined, if this mention may define it; or else whether the mention fails without it. */
  meaningOf(mention: SyntaxNode, parentOf: ParentOf): Mention;
  /** The scopes whose names a mention sees, innermost first. */
  scopesAround(mention: SyntaxNode, parentOf: ParentOf): SyntaxNode[];
  /** Whether the node may define names that it does not show, in the scope around it. */
  definesAnyName(node: SyntaxNode): boolean;
  isPredefined(name: string): boolean;
  isolationOf(root: SyntaxNode): Isolation;
  /** Matches the code by which one file defines a name for all others. Absent where it cannot. */
  globalDefinition?(escapedName: string): RegExp;
}

/**
 * A `closed` file has only what it defines or imports. A `module` may also get globals from a page or a bundler. An
 * `open` one, such as a script or a fragment, may be given any name.
 */
export type Isolation = "closed" | "module" | "open";

/** A `test` asks whether the name is defined, which shows that its author expects it from elsewhere. */
export type Mention = { definedIn: SyntaxNode[] } | "read" | "test" | "other";

/** Innermost first, and the file last. */
export function enclosingScopes(node: SyntaxNode, parentOf: ParentOf, types: RegExp): SyntaxNode[] {
  const scopes: SyntaxNode[] = [];
  for (let outer = parentOf(node); outer; outer = parentOf(outer)) {
    if (types.test(outer.type) || !parentOf(outer)) scopes.push(outer);
  }
  return scopes;
}

/** The outermost node around this one that is reached only through parts that `isPartOf` their parents. */
export function wholeOf(
  node: SyntaxNode,
  parentOf: ParentOf,
  isPartOf: (part: SyntaxNode, parent: SyntaxNode) => boolean,
): SyntaxNode {
  const parent = parentOf(node);
  return parent && isPartOf(node, parent) ? wholeOf(parent, parentOf, isPartOf) : node;
}

export function definedIn(scope: SyntaxNode | undefined): Mention {
  return scope ? { definedIn: [scope] } : "other";
}
