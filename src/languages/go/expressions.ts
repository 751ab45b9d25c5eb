import type { Expression, Statement } from "../ir";
import type { SyntaxNode } from "../syntax";
import * as build from "../build";
import { assign, binary, call, callGlobal, evaluate, literal, member, positional, typed, UNKNOWN } from "../build";
import { callExpression } from "./calls";
import { functionValue } from "./definitions";
import type { GoLowering } from "./scope";
import { isList, itemType, simpleName, typeOf } from "./types";

export function expression(lowering: GoLowering, node: SyntaxNode | undefined): Expression {
  if (!node) return UNKNOWN;
  const part = (role: string): Expression => expression(lowering, node.field(role));
  switch (node.type) {
    case "identifier":
      return lowering.value(node);
    case "interpreted_string_literal":
    case "rune_literal":
      return literal(build.unescape(node.text.slice(1, -1)));
    case "raw_string_literal":
      return literal(node.text.slice(1, -1));
    case "int_literal":
    case "float_literal":
      return build.numberLiteral(node.text.replace(/^0(?=\d)/, "0o"));
    case "true":
    case "false":
      return literal(node.type === "true");
    case "nil":
      return build.NULL;
    case "selector_expression": {
      const operand = node.field("operand");
      const object = operand?.type === "identifier" ? lowering.qualifier(operand) : part("operand");
      return member(node, object, node.field("field")?.text ?? "");
    }
    case "index_expression": {
      const type = typeOf(lowering, itemType(lowering.variable(node.field("operand"))?.type));
      const item = build.index(node, part("operand"), part("index"));
      return node.role === "operand" ? typed(type, item) : item;
    }
    case "slice_expression": {
      const [start, end] = [node.field("start"), node.field("end")];
      if (!start && !end) return part("operand");
      const bounds = [start ? part("start") : literal(0), ...(end ? [part("end")] : [])];
      return build.callMethod(node, part("operand"), "<slice>", ...bounds);
    }
    case "call_expression":
      return callExpression(lowering, node);
    case "type_conversion_expression":
    case "type_assertion_expression":
      return conversion(lowering, node, part("operand"));
    case "type_instantiation_expression":
      return typeOf(lowering, node.field("type")) ?? UNKNOWN;
    case "binary_expression":
      return build.binaryWithIntegers(node, node.tokens[0] ?? "", part("left"), part("right"));
    case "unary_expression":
      return unary(node.tokens[0], part("operand"));
    case "parenthesized_expression":
      return expression(lowering, node.children[0]);
    case "composite_literal":
      return composite(lowering, node, node.field("type"), node.field("body"));
    case "func_literal":
      return functionValue(lowering, node);
    default:
      return UNKNOWN;
  }
}

function unary(operator: string | undefined, operand: Expression): Expression {
  switch (operator) {
    case "!":
      return build.not(operand);
    case "-":
      return build.negative(operand);
    case "^":
      return binary("^", operand, UNKNOWN);
    case "<-":
      return { kind: "element", collection: operand, part: "items" };
    default:
      // A pointer is taken for what it points to.
      return operand;
  }
}

/** The grammar also reads a call of a generic function with one argument as a conversion. */
function conversion(lowering: GoLowering, node: SyntaxNode, operand: Expression): Expression {
  const type = node.field("type");
  if (/^(string|\[\](byte|rune|uint8))$/.test(type?.text ?? "")) return callGlobal(node, "string", operand);
  const named = typeOf(lowering, type);
  const isCall = node.type === "type_conversion_expression" && type?.type === "generic_type";
  return named && isCall ? call(node, named, positional([operand])) : typed(named, operand);
}

function composite(
  lowering: GoLowering,
  at: SyntaxNode,
  type: SyntaxNode | undefined,
  body: SyntaxNode | undefined,
): Expression {
  const elements = body?.children ?? [];
  const valueOf = (element: SyntaxNode | undefined): Expression => {
    const written = (element?.field("value") ?? element)?.children[0];
    return written?.type === "literal_value"
      ? composite(lowering, written, itemType(type), written)
      : expression(lowering, written);
  };
  const keyOf = (element: SyntaxNode): Expression => {
    const key = element.field("key")?.children[0];
    const isField = key?.type === "identifier" && type?.type !== "map_type" && !isList(type);
    return isField ? literal(key.text) : expression(lowering, key);
  };
  const isKeyed = elements[0]?.type === "keyed_element";
  const named = isList(type) ? undefined : typeOf(lowering, type);
  if (named && !isKeyed) return { ...build.impliedCall(at, named, positional(elements.map(valueOf))), isNew: true };
  if (named) {
    const instance = lowering.temporary(at);
    const fill = elements.map((element): Statement => {
      const [key, value] = [keyOf(element), valueOf(element)];
      const field = assign(element, build.index(element, instance, key), value);
      return evaluate(isEmbedded(element) ? callGlobal(element, "<embed>", instance, field) : field);
    });
    return build.block(
      [evaluate(assign(at, instance, { ...build.impliedCall(at, named, []), isNew: true })), ...fill],
      instance,
    );
  }
  const fields = type?.childOfType("field_declaration_list")?.children.flatMap((field) => field.fields("name"));
  if (!isKeyed && !fields && type?.type !== "map_type")
    return { kind: "list", items: positional(elements.map(valueOf)) };
  const entries = elements.map((element, position) => ({
    key: isKeyed ? keyOf(element) : literal(fields?.[position]?.text ?? position),
    value: valueOf(element),
    start: element.start,
    end: element.end,
  }));
  return { kind: "object", entries };
}

/** `Base: Base{…}` mostly fills an embedded struct, whose fields are then the outer one's too. */
function isEmbedded(element: SyntaxNode): boolean {
  const value = element.field("value")?.children[0];
  const literalType = (value?.field("operand") ?? value)?.field("type");
  return literalType !== undefined && simpleName(literalType) === element.field("key")?.text;
}
