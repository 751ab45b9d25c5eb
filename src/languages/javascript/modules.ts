import type { Span } from "../../core/document";
import type { Expression, Import, Statement } from "../ir";
import type { SyntaxNode } from "../syntax";
import { assign, callMethod, evaluate, member, name } from "../build";
import type { Lowering } from "../lowering";

const IS_DECLARED_ONLY = /^(interface_declaration|type_alias_declaration|function_signature)$/;

export function importOf(lowering: Lowering, source: SyntaxNode, imported?: string): Import {
  const specifier = unquote(source).replace(/^node:/, "");
  return { ...lowering.import(source, [{ specifier, member: imported }]), orWhole: imported === "default" };
}

export function importStatement(lowering: Lowering, node: SyntaxNode): Statement[] {
  const required = node.childOfType("import_require_clause");
  const source = (required ?? node).field("source");
  if (!source) return [];
  const bind = (local: SyntaxNode | undefined, imported?: string): Statement[] =>
    local ? [evaluate(assign(local, name(local, local.text), importOf(lowering, source, imported)))] : [];
  if (required) return bind(required.children[0]);
  const clause = node.childOfType("import_clause");
  if (!clause) return [evaluate(importOf(lowering, source))];
  return clause.children.flatMap((part) => {
    if (part.type === "identifier") return bind(part, "default");
    if (part.type === "namespace_import") return bind(part.children[0]);
    return part.children.flatMap((named) => bind(named.field("alias") ?? named.field("name"), importedName(named)));
  });
}

export function exportStatement(lowering: Lowering, node: SyntaxNode): Statement[] {
  const source = node.field("source");
  const declaration = node.field("declaration");
  const clause = node.childOfType("export_clause");
  if (declaration) {
    // Decorators written before `export` belong to the class.
    declaration.children.unshift(...node.fields("decorator"));
    const exported = declaredNames(declaration).map((declared) =>
      exportAs(declared, node.tokens.includes("default") ? "default" : declared.text, name(declared, declared.text)),
    );
    if (!IS_DECLARED_ONLY.test(declaration.type)) return [...lowering.statement(declaration), ...exported];
    lowering.statement(declaration);
    lowering.declaredOnly.push(...exported);
    return [];
  }
  if (clause) {
    return clause.children.map((named) => {
      const local = importedName(named);
      const value = source ? importOf(lowering, source, local) : name(named, local);
      return exportAs(named, named.field("alias")?.text ?? (named.tokens.includes("as") ? "default" : local), value);
    });
  }
  if (source) {
    const namespace = node.childOfType("namespace_export")?.children[0];
    const whole = importOf(lowering, source);
    if (namespace) return [exportAs(node, namespace.text, whole)];
    lowering.reexports.push(whole);
    return [evaluate(callMethod(node, name(node, "Object"), "assign", name(node, "exports"), whole))];
  }
  const value = lowering.expression(node.children.at(-1));
  if (node.tokens.includes("=")) return [evaluate(assign(node, member(node, name(node, "module"), "exports"), value))];
  return [exportAs(node, "default", value)];
}

function exportAs(at: Span, exported: string, value: Expression): Statement {
  return evaluate(assign(at, member(at, name(at, "exports"), exported), value));
}

function importedName(specifier: SyntaxNode): string {
  const imported = specifier.field("name");
  return imported ? unquote(imported) : "default";
}

function unquote(node: SyntaxNode): string {
  return node.type.endsWith("string") ? node.text.slice(1, -1) : node.text;
}

function declaredNames(node: SyntaxNode | undefined): SyntaxNode[] {
  if (!node) return [];
  switch (node.type) {
    case "identifier":
    case "type_identifier":
    case "shorthand_property_identifier_pattern":
      return [node];
    case "lexical_declaration":
    case "variable_declaration":
    case "object_pattern":
    case "array_pattern":
      return node.children.flatMap(declaredNames);
    case "pair_pattern":
      return declaredNames(node.field("value"));
    default:
      return declaredNames(node.field("name") ?? node.field("left"));
  }
}
