import { definedIn, enclosingScopes, type NameRules, type ParentOf, wholeOf } from "../nameRules";
import type { SyntaxNode } from "../syntax";

const SCOPE = /^(function_definition|lambda|class_definition)$/;
const PATTERN =
  /^(pattern_list|tuple|list|list_splat|parenthesized_expression|(tuple|list|list_splat|dictionary_splat)_pattern)$/;
const IMPORT = /^(import|import_from|future_import)_statement$/;
const PART_OF_A_HEADER = /^(dotted_name|aliased_import|\w+_pattern|type|generic_type|type_parameter|\w+_type)$/;
const DEFINES_ITS_LEFT = /^(assignment|for_statement|for_in_clause|type_alias_statement)$/;
const WRITES_GLOBALS = /^(globals|exec|execfile)$/;

const BUILT_INS = new Set(
  `ArithmeticError AssertionError AttributeError BaseException BaseExceptionGroup BlockingIOError BrokenPipeError
  BufferError BytesWarning ChildProcessError ConnectionAbortedError ConnectionError ConnectionRefusedError
  ConnectionResetError DeprecationWarning EOFError Ellipsis EncodingWarning EnvironmentError Exception ExceptionGroup
  FileExistsError FileNotFoundError FloatingPointError FutureWarning GeneratorExit IOError ImportError ImportWarning
  IndentationError IndexError InterruptedError IsADirectoryError KeyError KeyboardInterrupt LookupError MemoryError
  ModuleNotFoundError NameError NotADirectoryError NotImplemented NotImplementedError OSError OverflowError
  PendingDeprecationWarning PermissionError ProcessLookupError PythonFinalizationError RecursionError ReferenceError
  ResourceWarning RuntimeError RuntimeWarning StopAsyncIteration StopIteration SyntaxError SyntaxWarning SystemError
  SystemExit TabError TimeoutError TypeError UnboundLocalError UnicodeDecodeError UnicodeEncodeError UnicodeError
  UnicodeTranslateError UnicodeWarning UserWarning ValueError Warning WindowsError ZeroDivisionError
  abs aiter all anext any ascii bin bool breakpoint bytearray bytes callable chr classmethod compile complex copyright
  credits delattr dict dir divmod enumerate eval exec exit filter float format frozenset getattr globals hasattr hash
  help hex id input int isinstance issubclass iter len license list locals map max memoryview min next object oct open
  ord pow print property quit range repr reversed round set setattr slice sorted staticmethod str sum super tuple type
  vars zip`.split(/\s+/),
);
/** Code that also runs on Python 2 names these behind a test of the version. */
const OF_PYTHON_2 = /^(basestring|buffer|cmp|execfile|file|long|raw_input|reduce|reload|unichr|unicode|xrange)$/;
const OF_A_HOST = /^(__\w+__|_|ngettext|get_ipython|get_config|display|reveal_type|spark|dbutils)$/;

export const pythonNames: NameRules = {
  mentions: new Set(["identifier"]),
  meaningOf(mention, parentOf) {
    const whole = wholeOf(mention, parentOf, (_, parent) => PATTERN.test(parent.type));
    const holder = parentOf(whole);
    if (!holder || mention.role === "attribute" || (holder.type === "keyword_argument" && whole.role === "name"))
      return "other";
    const scopes = enclosingScopes(mention, parentOf, SCOPE);
    if (holder.type === "global_statement") return definedIn(scopes.at(-1));
    if (whole.role === "name" && SCOPE.test(holder.type)) return definedIn(scopes[1]);
    if (isDefinedBy(whole, holder) || isDefinedByHeader(mention, parentOf)) return definedIn(scopes[0]);
    if (isGuarded(mention, parentOf)) return "test";
    // A checker of types reads an annotation, and the program may never do so.
    const isAnnotation = enclosingScopes(mention, parentOf, /^type$/).length > 1;
    return isAnnotation || holder.type === "dotted_name" ? "other" : "read";
  },
  scopesAround(mention, parentOf) {
    const scopes = enclosingScopes(mention, parentOf, SCOPE);
    const bodyStart = (scope: SyntaxNode) => scope.field("body")?.start ?? 0;
    const innermostBody = scopes.findIndex((scope) => bodyStart(scope) <= mention.start);
    // The body of a method does not see the variables of its class.
    const isHidden = (scope: SyntaxNode, depth: number) =>
      scope.type === "class_definition" && depth > innermostBody && !scope.field("type_parameters");
    return scopes.filter((scope, depth) => !isHidden(scope, depth));
  },
  definesAnyName: (node) =>
    node.type === "wildcard_import" ||
    node.type === "exec_statement" ||
    (node.type === "call" && WRITES_GLOBALS.test(node.field("function")?.text ?? "")) ||
    (node.type === "attribute" && /^(locals|vars)\(\)\.update$|^sys\.modules$/.test(node.text)),
  isPredefined: (name) => BUILT_INS.has(name) || OF_PYTHON_2.test(name) || OF_A_HOST.test(name),
  isolationOf: ({ children }) => (children.some(({ type }) => IMPORT.test(type)) ? "closed" : "open"),
  globalDefinition: (name) => new RegExp(String.raw`builtins?_*(\.|(\.__dict__)?\[["']|, *["'])${name}\b`),
};

function isDefinedBy({ role }: SyntaxNode, holder: SyntaxNode): boolean {
  return (
    (role === "left" && DEFINES_ITS_LEFT.test(holder.type)) ||
    role === "name" ||
    /^(as_pattern_target|parameters|lambda_parameters|typed_parameter)$/.test(holder.type)
  );
}

/** Any name in an import, a `case` or a list of type parameters is taken as defined. */
function isDefinedByHeader(mention: SyntaxNode, parentOf: ParentOf): boolean {
  const whole = wholeOf(mention, parentOf, (_, parent) => PART_OF_A_HEADER.test(parent.type));
  const holder = parentOf(whole)?.type ?? "";
  if (IMPORT.test(holder)) return whole.role !== "module_name" && isBoundByImport(mention, whole);
  const isAliased = holder === "type_alias_statement" && whole.role === "left";
  return whole.type === "case_pattern" || whole.role === "type_parameters" || isAliased;
}

function isBoundByImport(mention: SyntaxNode, imported: SyntaxNode): boolean {
  return mention === (imported.field("alias") ?? imported.children[0]);
}

function isGuarded(mention: SyntaxNode, parentOf: ParentOf): boolean {
  const expectsIt = (handler: SyntaxNode) => /\bNameError\b/.test(handler.field("value")?.text ?? "");
  return enclosingScopes(mention, parentOf, /^try_statement$/).some((attempt) =>
    attempt.childrenOfType("except_clause").some(expectsIt),
  );
}
