import type { Expression, Statement, Switch } from "../ir";
import type { SyntaxNode } from "../syntax";
import * as build from "../build";
import { binary, callMethod, evaluate, literal, loop, typed, UNKNOWN } from "../build";
import { assignment, assignOne, declaration } from "./assignments";
import { PANIC } from "./calls";
import { typeDeclaration } from "./definitions";
import { returnStatement } from "./results";
import type { GoLowering } from "./scope";
import { itemType, typeOf } from "./types";

/** The statements of a block or a case, in the scope that is open. */
export function statements(lowering: GoLowering, holder: SyntaxNode | undefined): Statement[] {
  return sequence(lowering, holder?.childOfType("statement_list")?.children ?? []);
}

/** A deferred function runs after the rest. So does a goroutine, once more, if the rest sends it something. */
function sequence(lowering: GoLowering, nodes: SyntaxNode[]): Statement[] {
  const lowered: Statement[] = [];
  for (const [position, node] of nodes.entries()) {
    const isDeferred = node.type === "defer_statement" && node.children[0]?.field("function")?.type === "func_literal";
    const waits =
      node.type === "go_statement" && nodes.slice(position + 1).some(({ type }) => type === "send_statement");
    if (!isDeferred && !waits) {
      lowered.push(...statement(lowering, node));
      continue;
    }
    const cleanup = statement(lowering, node);
    const recovers = isDeferred && node.text.includes("recover()");
    const variable = recovers ? lowering.declare(node, PANIC).name : undefined;
    const handlers = recovers ? [{ variable, body: [], start: node.start, end: node.end }] : [];
    const body = sequence(lowering, nodes.slice(position + 1));
    return [...lowered, ...(waits ? cleanup : []), { kind: "try", body, handlers, cleanup }];
  }
  return lowered;
}

function statement(lowering: GoLowering, node: SyntaxNode | undefined): Statement[] {
  if (!node) return [];
  const [first] = node.children;
  switch (node.type) {
    case "block":
      return lowering.inBlock(() => statements(lowering, node));
    case "ERROR":
      return sequence(lowering, node.children);
    case "var_declaration":
    case "const_declaration":
      return declaration(lowering, node);
    case "type_declaration":
      return node.children.map((spec) => typeDeclaration(lowering, spec));
    case "short_var_declaration":
    case "assignment_statement":
    case "receive_statement":
      return assignment(lowering, node);
    case "inc_statement":
    case "dec_statement":
      return first ? [assignOne(lowering, node, first, UNKNOWN, { declares: false })] : [];
    case "send_statement": {
      const channel = lowering.expression(node.field("channel"));
      return [evaluate(callMethod(node, channel, "<send>", lowering.expression(node.field("value"))))];
    }
    case "expression_statement":
      return first?.field("function")?.text === "panic"
        ? [{ kind: "throw", value: lowering.expression(first.field("arguments")?.children[0]) }]
        : [evaluate(lowering.expression(first))];
    case "go_statement":
    case "defer_statement":
      // It runs at another time, so that it cannot end what comes after it.
      return [{ kind: "if", test: UNKNOWN, then: [evaluate(lowering.expression(first))], otherwise: [] }];
    case "if_statement":
      return lowering.inBlock(() => ifStatement(lowering, node));
    case "for_statement":
      return lowering.inBlock(() => forStatement(lowering, node));
    case "expression_switch_statement":
    case "type_switch_statement":
    case "select_statement":
      return lowering.inBlock(() => switchStatement(lowering, node));
    case "return_statement":
      return returnStatement(lowering, node);
    case "break_statement":
      return [{ kind: "break", label: first?.text }];
    case "continue_statement":
      return [{ kind: "continue", label: first?.text }];
    case "labeled_statement":
      return build.labelled(first?.text, statement(lowering, node.children[1]));
    default:
      return [];
  }
}

function ifStatement(lowering: GoLowering, node: SyntaxNode): Statement[] {
  const start = statement(lowering, node.field("initializer"));
  const test = lowering.expression(node.field("condition"));
  lowering.conditionDepth++;
  const then = statement(lowering, node.field("consequence"));
  lowering.conditionDepth--;
  return [...start, { kind: "if", test, then, otherwise: statement(lowering, node.field("alternative")) }];
}

function forStatement(lowering: GoLowering, node: SyntaxNode): Statement[] {
  const head = node.children.find(({ role }) => role !== "body");
  const body = (): Statement[] => statement(lowering, node.field("body"));
  if (head?.type === "range_clause") {
    const ranged = head.field("right");
    const iteration = { ...build.impliedCall(ranged ?? head, lowering.expression(ranged), []), isIteration: true };
    return lowering.withValue(ranged ?? head, iteration, (collection) => [
      loop(UNKNOWN, [...rangeVariables(lowering, head, collection), ...body()]),
    ]);
  }
  const isCounting = head?.type === "for_clause";
  const start = isCounting ? statement(lowering, head.field("initializer")) : [];
  const condition = isCounting ? head.field("condition") : head;
  const test = condition ? lowering.expression(condition) : literal(true);
  return [...start, loop(test, body(), isCounting ? statement(lowering, head.field("update")) : [])];
}

function rangeVariables(lowering: GoLowering, head: SyntaxNode, collection: Expression): Statement[] {
  const type = lowering.variable(head.field("right"))?.type;
  return (head.field("left")?.children ?? []).map((variable, position) => {
    const isItem = position > 0 || type?.type === "channel_type";
    const element: Expression = { kind: "element", collection, part: isItem ? "items" : "keys" };
    const binding = { declares: head.tokens.includes(":="), type: isItem ? itemType(type) : undefined };
    return assignOne(lowering, variable, variable, element, binding);
  });
}

function switchStatement(lowering: GoLowering, node: SyntaxNode): Statement[] {
  const start = statement(lowering, node.field("initializer"));
  const subject = node.field("value");
  const alias = node.field("alias")?.children[0];
  const lowerCase = (clause: SyntaxNode, held: Expression): Switch["cases"][number] => {
    const tests = (clause.field("value")?.children ?? []).map((choice) => {
      const value = lowering.expression(choice);
      return subject ? binary("==", held, value) : value;
    });
    const types = clause.fields("type");
    const narrowed = typed(types.length === 1 ? typeOf(lowering, types[0]) : undefined, held);
    const body = [
      ...(alias ? [assignOne(lowering, alias, alias, narrowed, { declares: true })] : []),
      ...statement(lowering, clause.field("communication")),
      ...statements(lowering, clause),
    ];
    const fallsThrough = clause.childOfType("statement_list")?.childOfType("fallthrough_statement");
    const test = build.anyOf(tests);
    return {
      test: clause.type === "default_case" ? undefined : test,
      body: fallsThrough ? body : [...body, { kind: "break" }],
    };
  };
  const clauses = node.children.filter(({ type }) => type.endsWith("_case"));
  return [
    ...start,
    ...lowering.withValue(subject ?? node, lowering.expression(subject), (held) => [
      { kind: "switch", cases: clauses.map((clause) => lowering.inBlock(() => lowerCase(clause, held))) },
    ]),
  ];
}
