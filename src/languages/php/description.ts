import { type Description, splitQualified } from "../description";

export const php: Description = {
  language: "php",
  kinds: {
    function: "function_definition method_declaration anonymous_function arrow_function",
    class: "class_declaration trait_declaration",
    type: "interface_declaration enum_declaration",
    bases: "base_clause class_interface_clause use_declaration",
    decorator: "attribute_list",
    namespace: "namespace_definition",
    import: "namespace_use_declaration",
    parameter: "simple_parameter property_promotion_parameter",
    rest: "variadic_parameter",
    declaration: "property_declaration",
    declarator: "property_element",
    typeName: "named_type",
    block: "program compound_statement colon_block else_clause",
    statement: "expression_statement",
    if: "if_statement else_if_clause",
    switch: "switch_statement match_expression",
    case: "case_statement default_statement match_conditional_expression",
    while: "while_statement do_statement",
    for: "for_statement",
    forEach: "foreach_statement",
    try: "try_statement",
    catch: "catch_clause",
    finally: "finally_clause",
    return: "return_statement",
    throw: "throw_expression",
    break: "break_statement",
    continue: "continue_statement",
    goto: "goto_statement exit_statement",
    yield: "yield_expression",
    binary: "binary_expression",
    unary: "unary_op_expression",
    ternary: "conditional_expression",
    assignment: "assignment_expression",
    update: "augmented_assignment_expression update_expression",
    call: "function_call_expression member_call_expression nullsafe_member_call_expression scoped_call_expression",
    new: "object_creation_expression",
    spread: "variadic_unpacking variadic_placeholder",
    member: `member_access_expression nullsafe_member_access_expression scoped_property_access_expression
      class_constant_access_expression`,
    index: "subscript_expression",
    name: "variable_name name qualified_name relative_scope",
    string: "string encapsed_string",
    number: "integer float",
    constant: "boolean null",
    map: "array_creation_expression",
    wrapper: "parenthesized_expression argument optional_type",
    inert: "empty_statement text_interpolation text php_tag",
  },
  refineKind(node) {
    if (node.type === "array_element_initializer" && node.children.length === 2) return "pair";
    if (node.type === "encapsed_string" && /[^\\]\$/.test(node.text)) return "interpolation";
    return undefined;
  },
  self: /^(\$this|self|static)$/,
  constructorName: "__construct",
  length: /^\\?(?:count|sizeof|strlen)\((.+)\)$/,
  importsOf(node) {
    if (/^(require|include)(_once)?_expression$/.test(node.type)) {
      const path = /["']\/?([\w./-]+\.\w+)["']\s*\)?$/.exec(node.text)?.[1];
      return path ? [{ specifier: path, name: "*" }] : [];
    }
    if (node.type !== "namespace_use_declaration") return [];
    const prefix = node.childOfType("namespace_name")?.text;
    return (node.field("body") ?? node).childrenOfType("namespace_use_clause").map((clause) => {
      const { qualifier, name } = splitQualified([prefix, clause.children[0]?.text].filter(Boolean).join("\\"));
      return { specifier: qualifier, name, alias: clause.field("alias")?.text ?? name };
    });
  },
};
