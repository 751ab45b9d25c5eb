import type { Argument, ClassDefinition, Expression, FunctionDefinition, Statement } from "./ir";

/** Answers `false` to leave out what the expression holds. */
export type Visitor = (node: Expression) => boolean | void;

/** Visits every expression, each before those that it holds, also in the functions and classes that it defines. */
export function walkStatements(statements: readonly Statement[], visit: Visitor): void {
  for (const statement of statements) {
    switch (statement.kind) {
      case "evaluate":
      case "return":
      case "throw":
        walkExpression(statement.value, visit);
        break;
      case "if":
        walkExpression(statement.test, visit);
        walkStatements(statement.then, visit);
        walkStatements(statement.otherwise, visit);
        break;
      case "loop":
        walkExpression(statement.test, visit);
        walkStatements(statement.body, visit);
        walkStatements(statement.update, visit);
        break;
      case "switch":
        for (const { test, body } of statement.cases) {
          walkExpression(test, visit);
          walkStatements(body, visit);
        }
        break;
      case "try":
        walkStatements(statement.body, visit);
        for (const { body } of statement.handlers) walkStatements(body, visit);
        walkStatements(statement.cleanup, visit);
    }
  }
}

/** What a function's `return` statements give. */
export function returnedIn(statements: readonly Statement[]): Expression[] {
  return statements.flatMap((statement) => {
    switch (statement.kind) {
      case "return":
        return [statement.value];
      case "if":
        return returnedIn([...statement.then, ...statement.otherwise]);
      case "loop":
        return returnedIn(statement.body);
      case "switch":
        return returnedIn(statement.cases.flatMap(({ body }) => body));
      case "try":
        return returnedIn([...statement.body, ...statement.handlers.flatMap(({ body }) => body), ...statement.cleanup]);
      default:
        return [];
    }
  });
}

export function walkFunction({ decorators, parameters, body }: FunctionDefinition, visit: Visitor): void {
  walkAll(decorators, visit);
  for (const parameter of parameters) walkAll([...parameter.decorators, parameter.type, parameter.fallback], visit);
  walkStatements(body, visit);
}

export function walkExpression(node: Expression | undefined, visit: Visitor): void {
  if (!node || visit(node) === false) return;
  switch (node.kind) {
    case "member":
      return walkExpression(node.object, visit);
    case "index":
      return walkAll([node.object, node.key], visit);
    case "call":
      walkExpression(node.callee, visit);
      walkExpression(node.receiver, visit);
      return walkArguments(node.args, visit);
    case "assign":
      return walkAll([node.target, node.value], visit);
    case "template":
    case "unknown":
      return walkAll(node.parts, visit);
    case "binary":
      return walkAll([node.left, node.right], visit);
    case "not":
      return walkExpression(node.operand, visit);
    case "conditional":
      return walkAll([node.test, node.then, node.otherwise], visit);
    case "object":
      for (const { key, value } of node.entries) walkAll([key, value], visit);
      return;
    case "list":
      return walkArguments(node.items, visit);
    case "function":
      return walkFunction(node.definition, visit);
    case "class":
      return walkClass(node.definition, visit);
    case "typed":
      return walkAll([node.type, node.value], visit);
    case "element":
      return walkExpression(node.collection, visit);
    case "block":
      walkStatements(node.body, visit);
      return walkExpression(node.result, visit);
    case "yield":
      return walkExpression(node.value, visit);
  }
}

/** Each method is visited as a `function` expression. */
function walkClass({ decorators, bases, fieldTypes, methods }: ClassDefinition, visit: Visitor): void {
  walkAll([...decorators, ...bases], visit);
  for (const field of fieldTypes) walkAll([...(field.decorators ?? []), field.type], visit);
  for (const definition of methods) walkExpression({ kind: "function", definition }, visit);
}

function walkArguments(args: readonly Argument[], visit: Visitor): void {
  for (const { value } of args) walkExpression(value, visit);
}

function walkAll(nodes: readonly (Expression | undefined)[], visit: Visitor): void {
  for (const node of nodes) walkExpression(node, visit);
}
