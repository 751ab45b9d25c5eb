import type { Language } from ".";
import type { SyntaxNode } from "./syntax";

/** What a node is, whatever its grammar calls it. */
export type Kind =
  | ("function" | "class" | "type" | "bases" | "decorator" | "import")
  | ("parameter" | "rest" | "keywordRest" | "declaration" | "declarator" | "typeName")
  | ("block" | "statement" | "if" | "switch" | "case" | "while" | "for" | "forEach" | "try" | "catch" | "finally")
  | ("return" | "throw" | "break" | "continue" | "goto" | "await" | "yield" | "assert")
  | ("binary" | "unary" | "ternary" | "assignment" | "update" | "call" | "new" | "spread" | "member" | "index")
  | ("name" | "string" | "interpolation" | "number" | "constant" | "list" | "map" | "pair")
  // Parentheses and the like: with one child, such a node means what the child means.
  | "wrapper"
  // Stands among statements but does not run in their order, so it is never unreachable.
  | "inert";

/** All that checks know of a language's grammar. */
export interface Description {
  language: Language;
  /** The grammar's node types for each kind, separated by white space. */
  kinds: Partial<Record<Kind, string>>;
  /** For nodes whose type alone does not tell their kind. */
  refineKind?(node: SyntaxNode): Kind | undefined;
  /** How a method names its own object or class. */
  self: RegExp;
  /** Whether a method can call its siblings by their bare names. */
  hasImplicitReceiver?: boolean;
  /** Matches the length of a sequence, and captures the sequence. */
  length: RegExp;
}
