import type { SyntaxNode } from "./syntax";
import type { Export, Import } from "./outline";

/** `javascript` includes TypeScript and JSX. */
export const LANGUAGE_NAMES = ["javascript", "python", "java", "go", "php", "csharp", "ruby"] as const;

export type LanguageName = (typeof LANGUAGE_NAMES)[number];

/** What a node is, whatever its grammar calls it. */
export type Kind =
  | ("function" | "class" | "type" | "bases" | "decorator" | "namespace" | "import")
  | ("parameter" | "rest" | "keywordRest" | "declaration" | "declarator" | "typeName")
  | ("block" | "statement" | "if" | "switch" | "case" | "while" | "for" | "forEach" | "try" | "catch" | "finally")
  | ("return" | "throw" | "break" | "continue" | "goto" | "await" | "yield" | "assert")
  | ("binary" | "unary" | "ternary" | "assignment" | "update" | "call" | "new" | "spread" | "member" | "index")
  | ("name" | "string" | "interpolation" | "number" | "constant" | "list" | "map" | "pair")
  // Parentheses and the like: with one child, such a node means what the child means.
  | "wrapper"
  // Stands among statements but does not run in their order, so it is never unreachable.
  | "inert";

/** All that outlines and checks know of a language's grammar. */
export interface Description {
  language: LanguageName;
  /** The grammar's node types for each kind, separated by white space. */
  kinds: Partial<Record<Kind, string>>;
  /** For nodes whose type alone does not tell their kind. */
  refineKind?(node: SyntaxNode): Kind | undefined;
  /** How a method names its own object or class. */
  self: RegExp;
  /** Whether a method can call its siblings by their bare names. */
  hasImplicitReceiver?: boolean;
  constructorName?: string;
  /** Matches the length of a sequence, and captures the sequence. */
  length: RegExp;
  importsOf(node: SyntaxNode): Omit<Import, "start" | "end">[];
  exportsOf?(statement: SyntaxNode): Export[];
}

/** Splits `a.b.C` or `a\b\C` before its last name. */
export function splitQualified(qualified: string): { qualifier: string; name: string } {
  const [, qualifier = "", name = qualified] = /^\\?(.*)(?:\.|\\|::)([^.\\:]+)$/s.exec(qualified) ?? [];
  return { qualifier, name };
}

export function unquote(literal: SyntaxNode | undefined): string {
  return literal?.text.slice(1, -1) ?? "";
}
