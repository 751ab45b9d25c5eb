import { GLOBALS } from "../ir";
import type { Expression } from "../ir";
import type { SyntaxNode } from "../syntax";
import * as build from "../build";
import { assign, block, callGlobal, callMethod, evaluate, literal, member, name, not, UNKNOWN } from "../build";
import { assignment, bind } from "./assignments";
import { call, callBase, callBlock, entry, item } from "./calls";
import { closure } from "./definitions";
import { operation } from "./operators";
import { isConstant, plainText, type RubyLowering } from "./scope";
import { isStatement } from "./statements";

export function expression(lowering: RubyLowering, node: SyntaxNode | undefined): Expression {
  if (!node) return UNKNOWN;
  const part = (role: string): Expression => expression(lowering, node.field(role));
  switch (node.type) {
    case "identifier":
      return variableOrCall(lowering, node);
    case "self":
      return name(node, "self");
    case "instance_variable":
      return member(node, name(node, "self"), node.text);
    case "class_variable":
      return member(node, lowering.owner.reference, node.text);
    case "global_variable":
      return /^\$[a-z]/i.test(node.text) ? member(node, name(node, GLOBALS), node.text.slice(1)) : UNKNOWN;
    case "constant":
    case "scope_resolution":
      return isConstant(node) ? lowering.constant(node) : member(node, part("scope"), node.field("name")?.text ?? "");
    case "integer":
    case "float":
      return build.numberLiteral(node.text);
    case "true":
    case "false":
      return literal(node.type === "true");
    case "nil":
      return build.NULL;
    case "simple_symbol":
    case "hash_key_symbol":
      return literal(plainText(node) ?? "");
    case "string":
    case "chained_string":
    case "delimited_symbol":
    case "bare_string":
    case "bare_symbol":
      return text(lowering, node);
    case "heredoc_beginning": {
      const body = text(lowering, lowering.heredocs.get(node) ?? node);
      return node.text.includes("`") ? callGlobal(node, "<shell>", body) : body;
    }
    case "subshell":
      return callGlobal(node, "<shell>", text(lowering, node));
    case "regex":
      return callGlobal(node, "Regexp", text(lowering, node));
    case "array":
    case "string_array":
    case "symbol_array":
    case "right_assignment_list":
    case "argument_list":
      return { kind: "list", items: node.children.map((child) => item(lowering, child)) };
    case "hash":
      return { kind: "object", entries: node.children.map((child) => entry(lowering, child)) };
    case "pair":
      return { kind: "object", entries: [entry(lowering, node)] };
    case "element_reference": {
      // In Sequel, `DB["SELECT …", value]` is short for `fetch`.
      if (/^"\s*(select|insert|update|delete)\s/i.test(node.children[1]?.text ?? "")) {
        return callMethod(
          node,
          part("object"),
          "fetch",
          ...node.children.slice(1).map((given) => expression(lowering, given)),
        );
      }
      const key = plainText(node.children[1]);
      return key
        ? member(node, part("object"), key)
        : build.index(node, part("object"), expression(lowering, node.children[1]));
    }
    case "call":
      return call(lowering, node);
    case "super":
      return callBase(lowering, node);
    case "yield":
      return callBlock(lowering, node);
    case "lambda":
      return closure(lowering, node);
    case "assignment":
    case "operator_assignment":
      return assignment(lowering, node);
    case "binary":
      return binaryOperation(lowering, node);
    case "unary":
      return unary(node.tokens[0], part("operand"));
    case "conditional":
      return build.conditional(part("condition"), part("consequence"), part("alternative"));
    case "splat_argument":
    case "hash_splat_argument":
      return expression(lowering, node.children[0]);
    case "parenthesized_statements":
    case "interpolation":
      return node.children.length === 1 ? expression(lowering, node.children[0]) : valueOfStatement(lowering, node);
    default:
      return isStatement(node)
        ? valueOfStatement(lowering, node)
        : build.unknown(node.children.map((child) => expression(lowering, child)));
  }
}

function binaryOperation(lowering: RubyLowering, node: SyntaxNode): Expression {
  const [left, right, operator = ""] = [node.field("left"), node.field("right"), node.tokens[0]];
  // `render ... and return` always returns.
  if (/^(and|&&)$/.test(operator) && right?.type === "return" && /^(render|redirect\w*|head)\b/.test(node.text)) {
    return block([...lowering.statement(left), ...lowering.statement(right)], UNKNOWN);
  }
  if (operator === "<<" && left?.type === "identifier" && lowering.scope.variables.get(left.text) === "text") {
    return bind(lowering, node, left, build.template(node, [expression(lowering, left), expression(lowering, right)]));
  }
  return operation(lowering, node, operator);
}

function unary(operator: string | undefined, operand: Expression): Expression {
  if (operator === "!" || operator === "not") return not(operand);
  if (operator === "-" && operand.kind !== "template") return build.negative(operand);
  return operator === "defined?" ? UNKNOWN : operand;
}

function variableOrCall(lowering: RubyLowering, node: SyntaxNode): Expression {
  return lowering.scope.variables.has(node.text) ? name(node, node.text) : call(lowering, node);
}

function valueOfStatement(lowering: RubyLowering, node: SyntaxNode): Expression {
  const result = lowering.temporary(node);
  return block(
    lowering.statement(node, (at, value) => evaluate(assign(at, result, value))),
    result,
  );
}

function text(lowering: RubyLowering, node: SyntaxNode): Expression {
  const parts = node.children.flatMap((piece) => {
    if (piece.type === "escape_sequence")
      return literal(node.type === "regex" ? piece.text : build.unescape(piece.text));
    if (piece.type === "heredoc_end") return [];
    return piece.type.endsWith("_content") ? literal(piece.text) : expression(lowering, piece);
  });
  const constants = parts.flatMap((part) => (part.kind === "literal" ? String(part.value) : []));
  return constants.length === parts.length ? literal(constants.join("")) : build.template(node, parts);
}
