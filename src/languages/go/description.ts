import type { Description } from "../description";

export const go: Description = {
  language: "go",
  kinds: {
    function: "function_declaration method_declaration func_literal method_elem",
    type: "type_spec type_alias",
    import: "import_declaration",
    parameter: "parameter_declaration",
    rest: "variadic_parameter_declaration",
    declaration: "type_declaration var_declaration",
    declarator: "short_var_declaration var_spec field_declaration",
    typeName: "type_identifier",
    block: "source_file block statement_list",
    statement: "expression_statement",
    if: "if_statement",
    switch: "expression_switch_statement type_switch_statement select_statement",
    case: "expression_case type_case communication_case default_case",
    for: "for_statement",
    return: "return_statement",
    break: "break_statement",
    continue: "continue_statement",
    goto: "goto_statement",
    binary: "binary_expression",
    unary: "unary_expression",
    assignment: "assignment_statement",
    update: "inc_statement dec_statement",
    call: "call_expression",
    spread: "variadic_argument",
    member: "selector_expression",
    index: "index_expression",
    name: "identifier field_identifier",
    string: "interpreted_string_literal raw_string_literal",
    number: "int_literal float_literal rune_literal",
    constant: "true false nil",
    wrapper: "parenthesized_expression expression_list pointer_type",
    inert: "empty_statement",
  },
  refineKind(node) {
    // A receive waits for another goroutine, and gives a new value each time.
    if (node.type === "unary_expression" && node.tokens.includes("<-")) return "await";
    if (node.type !== "for_statement" || node.childOfType("for_clause")) return undefined;
    return node.childOfType("range_clause") ? "forEach" : "while";
  },
  // A method chooses its receiver's name, which is a variable like any other.
  self: /(?!)/,
  length: /^len\((.+)\)$/,
  construction: /^&?(?:\w+\.)?(\w+)\{|^(?:\w+\.)?New(\w+)\(/,
  // A method can take a nil receiver.
  failsOnNull: /^\.\s*\w+\b(?!\s*\()/,
};
