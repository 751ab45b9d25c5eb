import type { Description } from "../description";

export const python: Description = {
  language: "python",
  kinds: {
    function: "function_definition lambda",
    class: "class_definition",
    decorator: "decorator",
    import: "import_statement import_from_statement",
    parameter: "typed_parameter default_parameter typed_default_parameter",
    rest: "list_splat_pattern",
    keywordRest: "dictionary_splat_pattern",
    declaration: "decorated_definition",
    block: "module block else_clause",
    statement: "expression_statement",
    if: "if_statement elif_clause",
    switch: "match_statement",
    case: "case_clause",
    while: "while_statement",
    forEach: "for_statement",
    try: "try_statement",
    catch: "except_clause",
    finally: "finally_clause",
    return: "return_statement",
    throw: "raise_statement",
    break: "break_statement",
    continue: "continue_statement",
    await: "await",
    yield: "yield",
    assert: "assert_statement",
    binary: "binary_operator boolean_operator comparison_operator",
    unary: "not_operator unary_operator",
    ternary: "conditional_expression",
    assignment: "assignment named_expression",
    update: "augmented_assignment",
    call: "call",
    spread: "list_splat dictionary_splat",
    member: "attribute",
    index: "subscript",
    name: "identifier",
    string: "string concatenated_string",
    interpolation: "interpolation",
    number: "integer float",
    constant: "true false none",
    list: "list set",
    map: "dictionary",
    pair: "pair keyword_argument",
    wrapper: "parenthesized_expression type",
    inert: "pass_statement",
  },
  refineKind: (node) => (node.role === "superclasses" ? "bases" : undefined),
  self: /^(self|cls)$/,
  constructorName: "__init__",
  length: /^len\((.+)\)$/,
  importsOf(node) {
    if (node.type !== "import_statement" && node.type !== "import_from_statement") return [];
    const specifier = node.field("module_name")?.text;
    if (specifier && node.childOfType("wildcard_import")) return [{ specifier, name: "*" }];
    return node.fields("name").map((entry) => {
      const name = (entry.field("name") ?? entry).text;
      const alias = entry.field("alias")?.text ?? name;
      return specifier ? { specifier, name, alias } : { specifier: name, alias };
    });
  },
};
