import { definedIn, enclosingScopes, type NameRules, wholeOf } from "../nameRules";
import type { SyntaxNode } from "../syntax";

const CLOSED_SCOPE = /^(function_definition|method_declaration|anonymous_function|property_hook)$/;
const SCOPE = new RegExp(`${CLOSED_SCOPE.source}|^arrow_function$`);
const PATTERN = /^(list_literal|pair|by_ref|array_element_initializer|array_creation_expression)$/;
const DEFINES_ITS_VARIABLES =
  /_parameter$|^(global_declaration|static_variable_declaration|catch_clause|anonymous_function_use_clause|reference_assignment_expression|unset_statement)$/;
const PREDEFINED = /^\$(this|GLOBALS|_[A-Z]+|http_response_header|php_errormsg|argc|argv)$/;
const WRITES_VARIABLES = /^\\?(extract|eval|parse_str)$/i;

export const phpNames: NameRules = {
  mentions: new Set(["variable_name"]),
  meaningOf(mention, parentOf) {
    const whole = wholeOf(mention, parentOf, isPartOfTarget);
    const holder = parentOf(whole);
    const scopes = enclosingScopes(mention, parentOf, SCOPE);
    const closed = scopes.find(({ type }) => CLOSED_SCOPE.test(type));
    // Outside a function, a variable may come from the file that includes this one.
    if (!holder || !closed || closed.type === "property_hook") return "other";
    if (holder.type === "property_element" || (mention.role === "name" && holder.type.startsWith("scoped_property")))
      return "other";
    if (parentOf(mention)?.type === "by_ref") return { definedIn: scopes };
    const isAssigned =
      whole.role === "left" && (holder.type === "assignment_expression" || holder.tokens.includes("??="));
    const isLoopVariable = holder.type === "foreach_statement" && holder.children[0] !== whole;
    if (isAssigned || isLoopVariable || DEFINES_ITS_VARIABLES.test(holder.type)) return definedIn(scopes[0]);
    if (whole.role === "left" && holder.tokens.includes("??")) return "test";
    if (holder.type !== "argument") return "read";
    const callee = parentOf(parentOf(holder))?.field("function")?.text ?? "";
    if (/^(isset|empty)$/i.test(callee)) return "test";
    const mayBeReference = whole === mention || whole.type === "subscript_expression";
    return mayBeReference ? definedIn(scopes[0]) : "read";
  },
  scopesAround(mention, parentOf) {
    const scopes = enclosingScopes(mention, parentOf, SCOPE);
    const closed = scopes.findIndex(({ type }) => CLOSED_SCOPE.test(type));
    return closed < 0 ? scopes : scopes.slice(0, closed + 1);
  },
  definesAnyName: (node) =>
    /^(include|require)(_once)?_expression$|^dynamic_variable_name$/.test(node.type) ||
    (node.type === "function_call_expression" && WRITES_VARIABLES.test(node.field("function")?.text ?? "")),
  isPredefined: (name) => PREDEFINED.test(name),
  isolationOf: () => "closed",
};

function isPartOfTarget(part: SyntaxNode, parent: SyntaxNode): boolean {
  const isContainer = /^(subscript|member_access)_expression$/.test(parent.type) && parent.children[0] === part;
  return isContainer || PATTERN.test(parent.type);
}
