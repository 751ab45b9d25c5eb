import { browser, builtin, greasemonkey, node, serviceworker, webextensions, worker } from "globals";
import { definedIn, enclosingScopes, type NameRules, wholeOf } from "../nameRules";
import type { SyntaxNode } from "../syntax";

const FUNCTION = /^(generator_)?function(_declaration|_expression)?$|^(arrow_function|method_definition)$/;
const SCOPE = new RegExp(`${FUNCTION.source}|^(statement_block|switch_body|for(_in)?_statement|catch_clause|class)$`);
const PATTERN = /^((array|object|rest|pair|assignment|object_assignment)_pattern|(required|optional)_parameter)$/;
const IMPORT = /^(import_clause|import_specifier|namespace_import|import_require_clause)$/;
const JSX_TAG = /^jsx_(opening|closing|self_closing)_element$/;
const TYPE_SYNTAX = /^(type_|nested_|ambient_)|_(type|signature)$/;
const OF_A_RUNTIME = /^(arguments|Deno|Bun|jQuery|\$|_|define|__\w+)$/;
const LOADS_FOR_EFFECT = /^(import\s*|require\()["'](?![^"']*\.(s?css|less)["'])/;
const EXPORTS_FOR_NODE = /^(module\.)?exports\b/;
const REQUIRES = /^(const|let|var)\s[^=]+=\s*require\(/;

export const javascriptNames: NameRules = {
  mentions: new Set(["identifier", "shorthand_property_identifier", "shorthand_property_identifier_pattern"]),
  meaningOf(mention, parentOf) {
    const whole = wholeOf(mention, parentOf, isPartOfPattern);
    const holder = parentOf(whole);
    if (!holder) return "other";
    const functionAround = (inner: SyntaxNode) => enclosingScopes(inner, parentOf, FUNCTION);
    const declaredBy = (declaration: SyntaxNode | undefined) => {
      const isHoisted = declaration?.type === "variable_declaration" || declaration?.tokens.includes("var");
      return definedIn(enclosingScopes(whole, parentOf, isHoisted ? FUNCTION : SCOPE)[0]);
    };
    if (holder.type === "variable_declarator" && whole.role === "name") return declaredBy(parentOf(holder));
    if (holder.type === "formal_parameters") return definedIn(parentOf(holder));
    if (whole.role === "parameter") return definedIn(holder);
    if (whole.role === "left" && holder.type === "for_in_statement" && holder.tokens.some(isDeclarationKeyword))
      return declaredBy(holder);
    // Outside strict code, an assignment makes a global.
    const isAssigned = whole.role === "left" && /^(assignment_expression|for_in_statement)$/.test(holder.type);
    if (isAssigned || IMPORT.test(holder.type)) return definedIn(functionAround(whole).at(-1));
    if (JSX_TAG.test(holder.type))
      return /^[A-Z]/.test(mention.text) && holder.type !== "jsx_closing_element" ? "read" : "other";
    if (/^(export_specifier|namespace_export|jsx_namespace_name)$/.test(holder.type)) return "other";
    if (whole.role === "name") return definedIn(functionAround(holder)[0]);
    if (holder.tokens.includes("typeof")) return "test";
    return TYPE_SYNTAX.test(holder.type) ? "other" : "read";
  },
  scopesAround: (mention, parentOf) => enclosingScopes(mention, parentOf, SCOPE),
  definesAnyName: (node) =>
    node.type === "with_statement" ||
    (node.type === "call_expression" && /^(eval|importScripts)$/.test(node.field("function")?.text ?? "")),
  isPredefined: (name) =>
    OF_A_RUNTIME.test(name) ||
    [builtin, browser, node, worker, serviceworker, webextensions, greasemonkey].some((globals) =>
      Object.hasOwn(globals, name),
    ),
  isolationOf({ children }) {
    const has = (statement: RegExp) => children.some(({ text }) => statement.test(text));
    if (has(LOADS_FOR_EFFECT)) return "open";
    if (has(REQUIRES) && has(EXPORTS_FOR_NODE)) return "closed";
    return has(REQUIRES) || has(/^(import|export)\b/) ? "module" : "open";
  },
  globalDefinition: (name) =>
    new RegExp(
      [
        String.raw`\b(window|global|globalThis|self)(\.|\[["'])${name}(?![\w$])`,
        String.raw`\bdeclare (var|let|const|function|class) ${name}(?![\w$])`,
        String.raw`\bdeclare global\b[^]*\b(var|let|const|function) ${name}(?![\w$])`,
        String.raw`/\*\s*globals?\s[^*]*(?<![\w$])${name}(?![\w$])`,
        String.raw`\b(globals|define|ProvidePlugin|DefinePlugin|assign)\W[^;]*(?<![\w$.])${name}["']?:`,
      ].join("|"),
    ),
};

function isPartOfPattern(part: SyntaxNode, parent: SyntaxNode): boolean {
  const isDefault = part.role === "right" || (part.role === "value" && parent.type !== "pair_pattern");
  return PATTERN.test(parent.type) && !isDefault;
}

function isDeclarationKeyword(token: string): boolean {
  return token === "const" || token === "let" || token === "var";
}
