import type { SyntaxNode } from "../syntax";
import { type Description, unquote } from "../description";
import type { Export } from "../outline";

type Imports = ReturnType<Description["importsOf"]>;

export const javascript: Description = {
  language: "javascript",
  kinds: {
    function: `function_declaration generator_function_declaration function_expression generator_function
      arrow_function method_definition method_signature abstract_method_signature function_signature`,
    class: "class_declaration abstract_class_declaration class",
    type: "interface_declaration type_alias_declaration enum_declaration",
    bases: "class_heritage extends_type_clause",
    decorator: "decorator",
    import: "import_statement",
    parameter: "required_parameter optional_parameter assignment_pattern",
    rest: "rest_pattern",
    declaration: "lexical_declaration variable_declaration export_statement",
    declarator: "variable_declarator public_field_definition field_definition",
    typeName: "type_identifier",
    block: "program statement_block else_clause",
    statement: "expression_statement",
    if: "if_statement",
    switch: "switch_statement",
    case: "switch_case switch_default",
    while: "while_statement do_statement",
    for: "for_statement",
    forEach: "for_in_statement",
    try: "try_statement",
    catch: "catch_clause",
    finally: "finally_clause",
    return: "return_statement",
    throw: "throw_statement",
    break: "break_statement",
    continue: "continue_statement",
    await: "await_expression",
    yield: "yield_expression",
    binary: "binary_expression",
    unary: "unary_expression",
    ternary: "ternary_expression",
    assignment: "assignment_expression",
    update: "augmented_assignment_expression update_expression",
    call: "call_expression",
    new: "new_expression",
    spread: "spread_element",
    member: "member_expression",
    index: "subscript_expression",
    name: `identifier property_identifier private_property_identifier shorthand_property_identifier
      shorthand_property_identifier_pattern this super`,
    string: "string template_string regex",
    interpolation: "template_substitution",
    number: "number",
    constant: "true false null undefined",
    list: "array",
    map: "object",
    pair: "pair",
    wrapper: "parenthesized_expression non_null_expression type_annotation",
    inert: "empty_statement ambient_declaration hash_bang_line",
  },
  self: /^this$/,
  constructorName: "constructor",
  length: /^(.+)\.length$/,
  importsOf(node) {
    if (node.type === "variable_declarator") return required(node);
    const isImport = node.type === "import_statement" || node.type === "export_statement";
    const source = isImport && (node.field("source") ?? node.childOfType("import_require_clause")?.field("source"));
    if (!source) return [];
    const specifier = unquote(source);
    if (node.tokens.includes("*")) return [{ specifier, name: "*" }];
    return node.children.filter((child) => child !== source).flatMap((clause) => bound(clause, specifier));
  },
  exportsOf,
};

function bound(node: SyntaxNode, specifier: string): Imports {
  if (node.type === "identifier") return [{ specifier, name: "default", alias: node.text }];
  if (/^namespace_|^import_require/.test(node.type)) return [{ specifier, alias: node.children[0]?.text }];
  const name = node.field("name")?.text;
  if (name) return [{ specifier, name, alias: node.field("alias")?.text ?? name }];
  return node.children.flatMap((child) => bound(child, specifier));
}

function required(declarator: SyntaxNode): Imports {
  const [target, value] = [declarator.field("name"), declarator.field("value")];
  const [, specifier, name] =
    /^(?:require|await import)\(\s*["']([^"']+)["']\s*\)(?:\.(\w+))?$/.exec(value?.text ?? "") ?? [];
  if (!target || !specifier) return [];
  if (target.type === "identifier") return [{ specifier, name, alias: target.text }];
  if (name || target.type !== "object_pattern") return [];
  return target.children.map((entry) => {
    return { specifier, name: (entry.field("key") ?? entry).text, alias: (entry.field("value") ?? entry).text };
  });
}

function exportsOf(statement: SyntaxNode): Export[] {
  if (statement.type === "export_statement") {
    if (statement.field("source")) return [];
    const value = statement.field("declaration") ?? statement.field("value");
    if (value && statement.tokens.includes("default")) return exported("default", value);
    const specifiers = statement.childOfType("export_clause")?.children ?? [];
    return specifiers.flatMap((entry) => exported(entry.field("alias")?.text, entry.field("name")));
  }
  const assignment = statement.childOfType("assignment_expression");
  const target = /^(?:module\.)?exports(?:\.(\w+))?$/.exec(assignment?.field("left")?.text ?? "");
  return target ? exported(target[1] ?? "default", assignment?.field("right")) : [];
}

function exported(name: string | undefined, value: SyntaxNode | undefined): Export[] {
  if (!name || !value) return [];
  if (value.type === "assignment_expression") return exported(name, value.field("right"));
  if (value.type === "object" && name === "default") {
    return value.childrenOfType("pair").flatMap((pair) => exported(pair.field("key")?.text, pair.field("value")));
  }
  const local = value.type === "identifier" ? value.text : value.field("name")?.text;
  return local && local !== name ? [{ name, local }] : [];
}
