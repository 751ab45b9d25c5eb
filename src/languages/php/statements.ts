import type { Expression, Statement } from "../ir";
import type { SyntaxNode } from "../syntax";
import * as build from "../build";
import { assign, binary, either, evaluate, literal, loop, name, UNKNOWN } from "../build";
import { exit } from "./calls";
import { classDeclaration, functionDeclaration } from "./definitions";
import { bind } from "./expressions";
import { definedConstant } from "./knownText";
import { CLASS_DECLARATIONS, globalVariable, variableName, type PhpLowering } from "./scope";
import { echo } from "./strings";

/** Far enough back to see `<?=` before the white space that may follow it. */
const TAG_DISTANCE = 80;

export function statements(lowering: PhpLowering, nodes: SyntaxNode[]): Statement[] {
  return nodes.flatMap((node) => statement(lowering, node));
}

export function statement(lowering: PhpLowering, node: SyntaxNode | undefined): Statement[] {
  if (!node) return [];
  const body = (): Statement[] => bodyOf(lowering, node);
  const condition = (): Expression => lowering.expression(node.field("condition"));
  switch (node.type) {
    case "compound_statement":
    case "colon_block":
    case "declare_statement":
    case "ERROR":
      return statements(lowering, node.children);
    case "expression_statement":
      return expressionStatement(lowering, node);
    case "echo_statement":
      return [evaluate(echo(lowering, node, node.children.flatMap(listed)))];
    case "exit_statement":
      return [evaluate(exit(lowering, node, node.children))];
    case "if_statement":
      return ifChain(lowering, node, node.fields("alternative"));
    case "while_statement":
      return [breakable(lowering, "loop", () => loop(condition(), body()))];
    case "do_statement":
      return [breakable(lowering, "loop", () => ({ ...loop(condition(), body()), runsOnce: true }))];
    case "for_statement": {
      const clause = (role: string): Statement[] =>
        node.fields(role).map((part) => evaluate(lowering.expression(part)));
      const repeat = (): Statement =>
        loop(node.field("condition") ? condition() : literal(true), body(), clause("update"));
      return [...clause("initialize"), breakable(lowering, "loop", repeat)];
    }
    case "foreach_statement":
      return forEach(lowering, node);
    case "switch_statement":
      return switchStatement(lowering, node);
    case "break_statement":
    case "continue_statement": {
      const depth = lowering.scope.breakable.length - Number(node.children[0]?.text ?? 1);
      const continues = node.type === "continue_statement" && lowering.scope.breakable[depth] === "loop";
      return [{ kind: continues ? "continue" : "break", label: `${depth}` }];
    }
    case "try_statement":
      return [tryStatement(lowering, node)];
    case "return_statement": {
      const value = node.children[0] ? lowering.expression(node.children[0]) : build.NULL;
      return [build.returning(node, build.typed(lowering.scope.returnType, value))];
    }
    case "unset_statement":
      return node.children.map((target) => evaluate(bind(lowering, node, target, UNKNOWN)));
    case "global_declaration":
      for (const shared of node.children.map(variableName))
        lowering.scope.references.set(shared, globalVariable(node, shared));
      return [];
    case "function_static_declaration":
      return node.children.map((declaration) => staticVariable(lowering, declaration));
    case "namespace_definition":
      lowering.enterNamespace(node);
      return body();
    case "namespace_use_declaration":
      lowering.use(node);
      return [];
    default:
      define(lowering, node);
      return [];
  }
}

/** Functions, classes and constants exist before any statement runs. */
function define(lowering: PhpLowering, node: SyntaxNode): void {
  const { definitions } = lowering;
  if (node.type === "function_definition") definitions.push(...functionDeclaration(lowering, node));
  else if (node.type === "const_declaration") {
    for (const {
      children: [constant, value],
    } of node.children) {
      definitions.push(evaluate(assign(node, name(node, constant?.text ?? ""), lowering.expression(value))));
    }
  } else if (CLASS_DECLARATIONS.test(node.type)) {
    const declared = classDeclaration(lowering, node, name(node, node.field("name")?.text ?? ""));
    // A class may extend one that comes later in the file.
    const isRoot = !node.childOfType("base_clause") && !node.field("body")?.childOfType("use_declaration");
    if (isRoot && !node.childOfType("class_interface_clause")) definitions.unshift(...declared.splice(0, 1));
    definitions.push(...declared);
  }
}

function expressionStatement(lowering: PhpLowering, node: SyntaxNode): Statement[] {
  const before = lowering.root.text.slice(Math.max(0, node.start - TAG_DISTANCE), node.start);
  if (before.trimEnd().endsWith("<?=")) return [evaluate(echo(lowering, node, node.children.slice(0, 1)))];
  const constant = definedConstant(node);
  if (constant && lowering.root.children.includes(node)) {
    lowering.definitions.push(evaluate(assign(node, name(node, constant.name), lowering.expression(constant.value))));
  }
  return [evaluate(lowering.expression(node.children[0]))];
}

function listed(node: SyntaxNode): SyntaxNode[] {
  return node.type === "sequence_expression"
    ? node.children.flatMap(listed)
    : node.type === "text_interpolation"
      ? []
      : [node];
}

function bodyOf(lowering: PhpLowering, node: SyntaxNode): Statement[] {
  return statements(lowering, node.fields("body"));
}

function ifChain(lowering: PhpLowering, node: SyntaxNode, [next, ...rest]: SyntaxNode[]): Statement[] {
  if (node.type === "else_clause") return bodyOf(lowering, node);
  const test = lowering.expression(node.field("condition"));
  return [{ kind: "if", test, then: bodyOf(lowering, node), otherwise: next ? ifChain(lowering, next, rest) : [] }];
}

/** Labels a loop or a switch with its depth, by which `break 2` finds it. */
function breakable(lowering: PhpLowering, kind: "loop" | "switch", lower: () => Statement): Statement {
  const depth = lowering.scope.breakable.push(kind) - 1;
  const [labelled] = build.labelled(`${depth}`, [lower()]);
  lowering.scope.breakable.pop();
  return labelled ?? evaluate(UNKNOWN);
}

function forEach(lowering: PhpLowering, node: SyntaxNode): Statement[] {
  const [source, pattern] = node.children;
  const [key, value] = pattern?.type === "pair" ? pattern.children : [undefined, pattern];
  return lowering.withValue(source ?? node, lowering.expression(source), (collection) => {
    const take = (target: SyntaxNode | undefined, part: "keys" | "items"): Statement[] =>
      target ? [evaluate(bind(lowering, target, target, { kind: "element", collection, part }))] : [];
    const round = (): Statement[] => [...take(key, "keys"), ...take(value, "items"), ...bodyOf(lowering, node)];
    return [breakable(lowering, "loop", () => loop(UNKNOWN, round()))];
  });
}

function switchStatement(lowering: PhpLowering, node: SyntaxNode): Statement[] {
  const clauses = (node.field("body")?.children ?? []).filter(({ type }) => type.endsWith("_statement"));
  return lowering.withValue(node, lowering.expression(node.field("condition")), (subject) => [
    breakable(lowering, "switch", () => ({
      kind: "switch",
      cases: clauses.map((clause) => ({
        test: clause.field("value") && binary("==", subject, lowering.expression(clause.field("value"))),
        body: statements(lowering, clause.children),
      })),
    })),
  ]);
}

function tryStatement(lowering: PhpLowering, node: SyntaxNode): Statement {
  const body = bodyOf(lowering, node);
  const handlers = node.childrenOfType("catch_clause").map((clause) => {
    const caught = clause.field("name");
    const error = lowering.temporary(clause);
    const naming = caught ? [evaluate(bind(lowering, caught, caught, error))] : [];
    const { start, end } = caught ?? clause;
    return { variable: error.name, body: [...naming, ...bodyOf(lowering, clause)], start, end };
  });
  return {
    kind: "try",
    body,
    handlers,
    cleanup: statement(lowering, node.childOfType("finally_clause")?.field("body")),
  };
}

/** It keeps its value between calls, like a global that no other function can name. */
function staticVariable(lowering: PhpLowering, node: SyntaxNode): Statement {
  const variable = variableName(node.field("name"));
  const kept = globalVariable(node, `${lowering.path}:${node.start}:${variable}`);
  lowering.scope.references.set(variable, kept);
  const otherwise = lowering.expression(node.field("value"));
  return evaluate(assign(node, kept, either(kept, otherwise)));
}
