import type { Expression, Statement, Switch } from "../ir";
import type { SyntaxNode } from "../syntax";
import { assign, binary, evaluate, labelled, literal, loop, NULL, returning, typed, UNKNOWN } from "../build";
import type { Lowering } from "../lowering";
import { classDeclaration, enumDeclaration, functionExpression, typeDeclaration, typeOf } from "./definitions";
import { exportStatement, importStatement } from "./modules";
import { bind, declareAndBind } from "./patterns";

/** Function declarations come first, because they can be called before the place where they stand. */
export function statements(lowering: Lowering, nodes: SyntaxNode[]): Statement[] {
  const hoisted: Statement[] = [];
  const rest: Statement[] = [];
  for (const node of nodes) {
    const declaration = node.type === "export_statement" ? node.field("declaration") : node;
    (declaration?.type.endsWith("function_declaration") ? hoisted : rest).push(...statement(lowering, node));
  }
  return hoisted.concat(rest);
}

export function statement(lowering: Lowering, node: SyntaxNode | undefined): Statement[] {
  if (!node) return [];
  const part = (role: string): Statement[] => statement(lowering, node.field(role));
  const condition = (): Expression => lowering.expression(node.field("condition"));
  switch (node.type) {
    case "statement_block":
    case "expression_statement":
    case "else_clause":
    case "finally_clause":
    case "ERROR":
      return statements(lowering, node.children);
    case "lexical_declaration":
    case "variable_declaration":
      return node.children.flatMap((declarator) => variable(lowering, declarator));
    case "function_declaration":
    case "generator_function_declaration": {
      const target = lowering.declare(node, node.field("name")?.text ?? "");
      return [evaluate(assign(node, target, functionExpression(lowering, node)))];
    }
    case "class_declaration":
    case "abstract_class_declaration":
      return classDeclaration(lowering, node, lowering.declare(node, node.field("name")?.text ?? ""));
    case "enum_declaration":
      return enumDeclaration(lowering, node);
    case "if_statement":
      return [{ kind: "if", test: condition(), then: part("consequence"), otherwise: part("alternative") }];
    case "for_statement":
      return [...part("initializer"), loop(condition(), part("body"), part("increment"))];
    case "for_in_statement":
      return forEach(lowering, node);
    case "while_statement":
      return [loop(condition(), part("body"))];
    case "do_statement":
      return [{ ...loop(condition(), part("body")), runsOnce: true }];
    case "switch_statement":
      return switchStatement(lowering, node);
    case "try_statement":
      return [tryStatement(lowering, node)];
    case "return_statement":
      return [returning(node, node.children[0] ? lowering.expression(node.children[0]) : NULL)];
    case "throw_statement":
      return [{ kind: "throw", value: lowering.expression(node.children[0]) }];
    case "break_statement":
      return [{ kind: "break", label: node.field("label")?.text }];
    case "continue_statement":
      return [{ kind: "continue", label: node.field("label")?.text }];
    case "labeled_statement":
      return labelled(node.field("label")?.text, part("body"));
    case "with_statement":
    case "internal_module":
    case "module":
      return part("body");
    case "import_statement":
      return importStatement(lowering, node);
    case "export_statement":
      return exportStatement(lowering, node);
    case "interface_declaration":
    case "type_alias_declaration":
    case "function_signature":
      lowering.declaredOnly.push(lowering.forLookups(() => typeDeclaration(lowering, node)));
      return [];
    case "empty_statement":
    case "ambient_declaration":
    case "hash_bang_line":
      return [];
    default:
      return [evaluate(lowering.expression(node))];
  }
}

function variable(lowering: Lowering, declarator: SyntaxNode): Statement[] {
  const pattern = declarator.field("name");
  const value = declarator.field("value");
  const type = typeOf(declarator.field("type"));
  if (!pattern) return [];
  if (!value && !type) {
    lowering.declare(pattern, pattern.text);
    return [];
  }
  return declareAndBind(lowering, declarator, pattern, typed(type, lowering.expression(value)));
}

function forEach(lowering: Lowering, node: SyntaxNode): Statement[] {
  const left = node.field("left");
  if (!left) return [];
  const declares = node.tokens.some((token) => token === "const" || token === "let" || token === "var");
  return lowering.withValue(left, lowering.expression(node.field("right")), (collection) => {
    const element: Expression = { kind: "element", collection, part: node.tokens.includes("in") ? "keys" : "items" };
    const binding = (declares ? declareAndBind : bind)(lowering, left, left, element);
    return [loop(UNKNOWN, [...binding, ...statement(lowering, node.field("body"))])];
  });
}

function switchStatement(lowering: Lowering, node: SyntaxNode): Statement[] {
  const subject = node.field("value");
  const isChainOfTests = subject?.children[0]?.type === "true";
  return lowering.withValue(subject ?? node, isChainOfTests ? literal(true) : lowering.expression(subject), (held) => {
    const cases: Switch["cases"] = (node.field("body")?.children ?? []).map((clause) => {
      const label = clause.field("value");
      const value = label && lowering.expression(label);
      const test = value && !isChainOfTests ? binary("==", held, value) : value;
      return { test, body: statements(lowering, clause.fields("body")) };
    });
    return [{ kind: "switch", cases }];
  });
}

function tryStatement(lowering: Lowering, node: SyntaxNode): Statement {
  const body = statement(lowering, node.field("body"));
  const handlers = node.fields("handler").map((handler) => {
    const caught = lowering.temporary(handler);
    const pattern = handler.field("parameter");
    const { start, end } = pattern ?? handler;
    const binding = pattern ? declareAndBind(lowering, pattern, pattern, caught) : [];
    return { variable: caught.name, body: [...binding, ...statement(lowering, handler.field("body"))], start, end };
  });
  return { kind: "try", body, handlers, cleanup: statement(lowering, node.field("finalizer")) };
}
