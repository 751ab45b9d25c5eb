import type { Description } from "../description";

/** Those of every object, with what Active Support adds. */
const METHOD_OF_NIL =
  /(to_\w+|as_json|nil\?|blank\?|present\?|presence\w*|in\?|try|tap|then|inspect|class|dup|clone|freeze|frozen\?|hash|object_id|is_a\?|kind_of\?|instance_\w+|respond_to\?|eql\?|equal\?|(public_)?send|html_safe\?)(?!\w)/;

export const ruby: Description = {
  language: "ruby",
  kinds: {
    function: "method singleton_method do_block block",
    class: "class module",
    bases: "superclass",
    parameter: "optional_parameter keyword_parameter",
    rest: "splat_parameter forward_parameter",
    keywordRest: "hash_splat_parameter",
    typeName: "constant",
    block: "program body_statement block_body then else do",
    if: "if elsif unless if_modifier unless_modifier",
    switch: "case",
    case: "when",
    while: "while until while_modifier until_modifier",
    forEach: "for",
    try: "begin",
    catch: "rescue",
    finally: "ensure",
    return: "return",
    break: "break",
    continue: "next",
    goto: "redo retry",
    yield: "yield",
    binary: "binary",
    unary: "unary",
    ternary: "conditional",
    assignment: "assignment",
    update: "operator_assignment",
    call: "call",
    spread: "splat_argument hash_splat_argument forward_argument",
    member: "scope_resolution",
    index: "element_reference",
    name: "identifier instance_variable class_variable global_variable self",
    string: "string simple_symbol hash_key_symbol",
    interpolation: "interpolation",
    number: "integer float",
    constant: "true false nil",
    list: "array",
    map: "hash",
    pair: "pair",
    wrapper: "parenthesized_statements pattern",
    inert: "empty_statement heredoc_body uninterpreted",
  },
  refineKind(node) {
    if (node.type !== "call") return undefined;
    const method = node.field("method")?.text;
    if (node.field("receiver")) return method === "new" ? "new" : undefined;
    if (method === "include" || method === "extend") return "bases";
    return method === "raise" ? "throw" : undefined;
  },
  self: /^self(\.class)?$/,
  hasImplicitReceiver: true,
  length: /^(.+)\.(?:length|size|count)$/,
  assignmentDeclares: true,
  sharesVariables: true,
  callsWithoutBrackets: true,
  endsWithValue: true,
  failsOnNull: new RegExp(String.raw`^(\[|\.(?!${METHOD_OF_NIL.source}))`),
};
