import type { Expression, Statement, Switch } from "../ir";
import type { SyntaxNode } from "../syntax";
import { assign, binary, evaluate, literal, loop, NULL, returning, UNKNOWN } from "../build";
import { localFunction, returnOf } from "./functions";
import { declareAs, patternTest } from "./patterns";
import type { CSharpLowering } from "./scope";

/** A local function can be called before the place where it is written. */
export function statements(lowering: CSharpLowering, nodes: SyntaxNode[]): Statement[] {
  const isFunction = ({ type }: SyntaxNode): boolean => type === "local_function_statement";
  const functions = nodes.filter(isFunction).map((node) => ({
    node,
    variable: lowering.declareVariable(node.field("name") ?? node, undefined),
  }));
  const others = nodes.flatMap((node) => (isFunction(node) ? [] : statement(lowering, node)));
  const defined = functions.map(({ node, variable }) =>
    evaluate(assign(variable, variable, localFunction(lowering, node))),
  );
  return [...defined, ...others];
}

export function statement(lowering: CSharpLowering, node: SyntaxNode | undefined): Statement[] {
  if (!node) return [];
  const part = (role: string): Statement[] => statements(lowering, node.fields(role));
  const condition = (): Expression => lowering.expression(node.field("condition"));
  const [first] = node.children;
  switch (node.type) {
    case "block":
    case "expression_statement":
    case "local_declaration_statement":
    case "using_statement":
    case "lock_statement":
    case "checked_statement":
    case "unsafe_statement":
    case "fixed_statement":
    case "labeled_statement":
    case "finally_clause":
    case "preproc_else":
    case "ERROR":
      return statements(lowering, node.children);
    case "preproc_if":
    case "preproc_elif": {
      const then = statements(
        lowering,
        node.children.filter(({ role }) => !role),
      );
      return [{ kind: "if", test: UNKNOWN, then, otherwise: part("alternative") }];
    }
    case "variable_declaration":
      return node.childrenOfType("variable_declarator").flatMap((each) => variable(lowering, each, node.field("type")));
    case "if_statement":
      return [{ kind: "if", test: condition(), then: part("consequence"), otherwise: part("alternative") }];
    case "for_statement":
      return [
        ...part("initializer"),
        loop(node.field("condition") ? condition() : literal(true), part("body"), part("update")),
      ];
    case "foreach_statement":
      return lowering.withValue(node.field("right") ?? node, lowering.expression(node.field("right")), (collection) => {
        const element: Expression = { kind: "element", collection, part: "items" };
        const declared = declareAs(lowering, node.field("left") ?? node, node.field("type"), element);
        return [loop(UNKNOWN, [...declared, ...part("body")])];
      });
    case "while_statement":
      return [loop(condition(), part("body"))];
    case "do_statement":
      return [{ ...loop(condition(), part("body")), runsOnce: true }];
    case "switch_statement":
      return switchOver(lowering, node.field("value"), node.field("body")?.children ?? [], (rest) =>
        statements(lowering, rest),
      );
    case "try_statement":
      return [tryStatement(lowering, node)];
    case "return_statement":
      return [first ? returnOf(lowering, node, first) : returning(node, NULL)];
    case "yield_statement":
      lowering.yields = true;
      return [first ? evaluate({ kind: "yield", value: lowering.expression(first) }) : returning(node, NULL)];
    case "throw_statement":
    case "throw_expression":
      return [{ kind: "throw", value: lowering.expression(first) }];
    case "break_statement":
      return [{ kind: "break" }];
    case "continue_statement":
      return [{ kind: "continue" }];
    default:
      return [evaluate(lowering.expression(node))];
  }
}

/** Takes the sections of a statement or the arms of an expression. `lowerBody` gets what follows a label. */
export function switchOver(
  lowering: CSharpLowering,
  subject: SyntaxNode | undefined,
  sections: SyntaxNode[],
  lowerBody: (rest: SyntaxNode[]) => Statement[],
): Statement[] {
  return lowering.withValue(subject ?? { start: 0, end: 0 }, lowering.expression(subject), (held) => {
    const cases = sections.map((section): Switch["cases"][number] => {
      if (section.tokens.includes("default")) return { body: lowerBody(section.children) };
      const [label, ...rest] = section.children;
      const fits = patternTest(lowering, label, held);
      const guard = rest[0]?.type === "when_clause" ? rest.shift() : undefined;
      const test = guard ? binary("&&", fits, lowering.expression(guard.children[0])) : fits;
      return { test: label?.type === "discard" && !guard ? undefined : test, body: lowerBody(rest) };
    });
    return [{ kind: "switch", cases }];
  });
}

function variable(lowering: CSharpLowering, declarator: SyntaxNode, type: SyntaxNode | undefined): Statement[] {
  const value = declarator.tokens.includes("=") ? lowering.expression(declarator.children.at(-1), type) : UNKNOWN;
  return declareAs(lowering, declarator.children[0] ?? declarator, type, value, declarator);
}

function tryStatement(lowering: CSharpLowering, node: SyntaxNode): Statement {
  const body = statement(lowering, node.field("body"));
  const handlers = node.childrenOfType("catch_clause").map((clause) => {
    const caught = clause.childOfType("catch_declaration")?.field("name");
    const variable = caught && lowering.declareVariable(caught, undefined).name;
    const { start, end } = caught ?? clause;
    return { variable, body: statement(lowering, clause.field("body")), start, end };
  });
  return { kind: "try", body, handlers, cleanup: statement(lowering, node.childOfType("finally_clause")) };
}
