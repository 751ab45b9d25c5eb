import { type Description, splitQualified } from "../description";

export const csharp: Description = {
  language: "csharp",
  kinds: {
    function: `method_declaration constructor_declaration local_function_statement lambda_expression
      anonymous_method_expression accessor_declaration operator_declaration`,
    class: "class_declaration record_declaration struct_declaration",
    type: "interface_declaration enum_declaration",
    bases: "base_list",
    decorator: "attribute_list",
    namespace: "namespace_declaration file_scoped_namespace_declaration",
    import: "using_directive",
    parameter: "parameter",
    declaration: "local_declaration_statement variable_declaration field_declaration",
    declarator: "variable_declarator property_declaration",
    block: "compilation_unit block",
    statement: "expression_statement arrow_expression_clause",
    if: "if_statement",
    switch: "switch_statement",
    case: "switch_section",
    while: "while_statement do_statement",
    for: "for_statement",
    forEach: "foreach_statement",
    try: "try_statement",
    catch: "catch_clause",
    finally: "finally_clause",
    return: "return_statement",
    throw: "throw_statement throw_expression",
    break: "break_statement",
    continue: "continue_statement",
    goto: "goto_statement",
    await: "await_expression",
    yield: "yield_statement",
    binary: "binary_expression",
    unary: "prefix_unary_expression postfix_unary_expression",
    ternary: "conditional_expression",
    assignment: "assignment_expression",
    call: "invocation_expression",
    new: "object_creation_expression",
    member: "member_access_expression conditional_access_expression",
    index: "element_access_expression",
    name: "identifier implicit_parameter generic_name member_binding_expression",
    string: "string_literal verbatim_string_literal interpolated_string_expression",
    interpolation: "interpolation",
    number: "integer_literal real_literal character_literal",
    constant: "boolean_literal null_literal",
    wrapper: "parenthesized_expression argument bracketed_argument_list nullable_type",
    inert: "empty_statement preproc_if preproc_region preproc_endregion preproc_pragma",
  },
  refineKind(node) {
    if (node.tokens.includes("++") || node.tokens.includes("--")) return "update";
    const standsForType = node.role === "type" || node.role === "returns";
    return standsForType && (node.type === "identifier" || node.type === "generic_name") ? "typeName" : undefined;
  },
  self: /^this$/,
  hasImplicitReceiver: true,
  length: /^(.+)\.(?:Length|Count|Count\(\))$/,
  importsOf(node) {
    const path = node.type === "using_directive" && node.children.at(-1)?.text;
    if (!path) return [];
    const alias = node.field("name")?.text;
    const { qualifier, name } = splitQualified(path);
    return [alias ? { specifier: qualifier, name, alias } : { specifier: path, name: "*" }];
  },
};
