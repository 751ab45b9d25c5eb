import type { Language } from ".";
import type { NameRules } from "./nameRules";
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
  /** Matches the methods that give the element at an index. */
  elementAccessor?: RegExp;
  /** The function over which a loop counts, where `for` has no counter of its own. */
  counting?: string;
  /** Matches an expression that makes an instance without `new`. What its groups capture is the class. */
  construction?: RegExp;
  /** To assign to a name makes it a variable. */
  assignmentDeclares?: boolean;
  /** A field exists only if the class declares it. */
  declaresFields?: boolean;
  /** A function inside another assigns to the outer one's variables without saying so. */
  sharesVariables?: boolean;
  /** A bare name or an attribute cannot be told from a call. */
  callsWithoutBrackets?: boolean;
  /** The last expression of a body is its value. */
  endsWithValue?: boolean;
  /** Absent where a compiler refuses an undefined name, or a name cannot be told from a call. */
  names?: NameRules;
  /** Matches what fails when it follows a null value: a member, an index or a call. */
  failsOnNull: RegExp;
}
