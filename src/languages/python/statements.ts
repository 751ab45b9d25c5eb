import type { Span } from "../../core/document";
import type { Expression, Statement } from "../ir";
import type { SyntaxNode } from "../syntax";
import * as build from "../build";
import { assign, evaluate, literal, loop, UNKNOWN } from "../build";
import { classDefinition, functionStatement, typeOf } from "./definitions";
import { matchStatement } from "./match";
import type { PythonLowering } from "./scope";

export function statement(lowering: PythonLowering, node: SyntaxNode | undefined): Statement[] {
  if (!node) return [];
  const part = (role: string): Statement[] => statement(lowering, node.field(role));
  const first = (): Expression => (node.children[0] ? lowering.expression(node.children[0]) : build.NULL);
  switch (node.type) {
    case "module":
    case "block":
    case "expression_statement":
    case "else_clause":
    case "finally_clause":
    case "ERROR":
      return node.children.flatMap((child) => statement(lowering, child));
    case "assignment":
      return assignment(lowering, node);
    case "if_statement":
      return ifChain(lowering, node, node.fields("alternative"));
    case "for_statement":
      return [...forEach(lowering, node, () => part("body")), ...part("alternative")];
    case "while_statement":
      return [loop(lowering.expression(node.field("condition")), part("body")), ...part("alternative")];
    case "try_statement":
      return [tryStatement(lowering, node)];
    case "with_statement": {
      const items = node.childOfType("with_clause")?.children ?? [];
      return [...items.flatMap((item) => withItem(lowering, item.field("value"))), ...part("body")];
    }
    case "match_statement":
      return matchStatement(lowering, node);
    case "return_statement":
      return [build.returning(node, first())];
    case "raise_statement":
      return [{ kind: "throw", value: first() }];
    case "assert_statement": {
      const failure: Statement = { kind: "throw", value: lowering.expression(node.children[1]) };
      return [{ kind: "if", test: first(), then: [], otherwise: [failure] }];
    }
    case "break_statement":
      return [{ kind: "break" }];
    case "continue_statement":
      return [{ kind: "continue" }];
    case "delete_statement":
      return node.children.flatMap((target) => bind(lowering, node, target, UNKNOWN));
    case "global_statement":
    case "nonlocal_statement":
      for (const variable of node.children) lowering.current.outerNames.add(variable.text);
      return [];
    case "exec_statement":
      return [evaluate(build.callGlobal(node, "exec", first()))];
    case "function_definition":
      return functionStatement(lowering, node, []);
    case "class_definition":
      return classDefinition(lowering, node, [], lowering.assigned(node, node.field("name")?.text ?? ""));
    case "decorated_definition":
      return decorated(lowering, node);
    case "import_statement":
      return node.fields("name").flatMap((imported) => importModule(lowering, imported));
    case "import_from_statement":
      return importFrom(lowering, node);
    case "string":
    case "pass_statement":
    case "future_import_statement":
    case "type_alias_statement":
      return [];
    default:
      return [evaluate(lowering.expression(node))];
  }
}

/** Lowers a `for` statement or the `for` clause of a comprehension. */
export function forEach(lowering: PythonLowering, node: SyntaxNode, body: () => Statement[]): Statement[] {
  const left = node.field("left");
  if (!left) return [];
  return lowering.withValue(left, lowering.expression(node.field("right")), (collection) => [
    loop(UNKNOWN, [...bind(lowering, left, left, { kind: "element", collection, part: "members" }), ...body()]),
  ]);
}

function bind(lowering: PythonLowering, at: Span, pattern: SyntaxNode, value: Expression): Statement[] {
  if (pattern.type === "identifier") return [evaluate(assign(at, lowering.assigned(pattern, pattern.text), value))];
  if (!SEQUENCES.has(pattern.type)) {
    const target = lowering.expression(pattern);
    return [evaluate(build.isTarget(target) ? assign(at, target, value) : value)];
  }
  const starAt = pattern.children.findIndex((part) => part.type.startsWith("list_splat"));
  return lowering.withValue(at, value, (whole) =>
    pattern.children.flatMap((part, position) => {
      if (position === starAt) {
        const rest = build.callMethod(part, whole, "<slice>", literal(position));
        return bind(lowering, at, part.children[0] ?? part, rest);
      }
      const offset = starAt >= 0 && position > starAt ? position - pattern.children.length : position;
      return bind(lowering, at, part, build.index(part, whole, literal(offset)));
    }),
  );
}

const SEQUENCES = new Set(["pattern_list", "tuple_pattern", "list_pattern", "tuple", "list", "expression_list"]);

function assignment(lowering: PythonLowering, node: SyntaxNode): Statement[] {
  const targets: SyntaxNode[] = [];
  let right: SyntaxNode | undefined = node;
  for (; right?.type === "assignment"; right = right.field("right")) targets.push(...right.fields("left"));
  const value = build.typed(typeOf(lowering, node.field("type")), lowering.expression(right));
  const bindAll = (held: Expression): Statement[] => targets.flatMap((target) => bind(lowering, node, target, held));
  return targets.length > 1 ? lowering.withValue(node, value, bindAll) : bindAll(value);
}

function ifChain(lowering: PythonLowering, node: SyntaxNode, alternatives: SyntaxNode[]): Statement[] {
  if (node.type === "else_clause") return statement(lowering, node);
  const [next, ...rest] = alternatives;
  const test = lowering.expression(node.field("condition"));
  const then = statement(lowering, node.field("consequence"));
  return [{ kind: "if", test, then, otherwise: next ? ifChain(lowering, next, rest) : [] }];
}

function tryStatement(lowering: PythonLowering, node: SyntaxNode): Statement {
  const body = [...statement(lowering, node.field("body")), ...statement(lowering, node.childOfType("else_clause"))];
  const handlers = node.childrenOfType("except_clause").map((clause) => {
    const alias = (clause.childOfType("as_pattern") ?? clause).field("alias");
    const variable = alias && lowering.assigned(alias, alias.text).name;
    const { start, end } = alias ?? clause;
    return { variable, body: statement(lowering, clause.childOfType("block")), start, end };
  });
  return { kind: "try", body, handlers, cleanup: statement(lowering, node.childOfType("finally_clause")) };
}

function withItem(lowering: PythonLowering, item: SyntaxNode | undefined): Statement[] {
  const target = item?.type === "as_pattern" ? item.field("alias")?.children[0] : undefined;
  if (!item || !target) return statement(lowering, item);
  const entered = build.callMethod(item, lowering.expression(item.children[0]), "__enter__");
  return bind(lowering, item, target, entered);
}

function decorated(lowering: PythonLowering, node: SyntaxNode): Statement[] {
  const definition = node.field("definition");
  const decorators = node.childrenOfType("decorator");
  if (definition?.type === "function_definition") return functionStatement(lowering, definition, decorators);
  if (!definition) return [];
  return classDefinition(
    lowering,
    definition,
    decorators,
    lowering.assigned(node, definition.field("name")?.text ?? ""),
  );
}

function importModule(lowering: PythonLowering, node: SyntaxNode): Statement[] {
  const specifier = (node.field("name") ?? node).text;
  const alias = node.field("alias")?.text;
  const [top = specifier] = specifier.split(".");
  if (!alias && top !== specifier) lowering.dottedImports.add(specifier);
  const value = lowering.import(node, [{ specifier: alias ? specifier : top }]);
  return [evaluate(assign(node, lowering.assigned(node, alias ?? top), value))];
}

function importFrom(lowering: PythonLowering, node: SyntaxNode): Statement[] {
  const specifier = node.field("module_name")?.text ?? "";
  if (node.childOfType("wildcard_import")) lowering.wildcards.push(lowering.import(node, [{ specifier }]));
  return node.fields("name").map((imported) => {
    const member = (imported.field("name") ?? imported).text;
    const submodule = `${specifier}${specifier.endsWith(".") ? "" : "."}${member}.`;
    const value = lowering.import(imported, [{ specifier: submodule }, { specifier, member }]);
    return evaluate(assign(imported, lowering.assigned(imported, imported.field("alias")?.text ?? member), value));
  });
}
