import type { Span } from "../../core/document";
import type { ObjectEntry, Expression, Statement } from "../ir";
import type { SyntaxNode } from "../syntax";
import * as build from "../build";
import { assign, binary, block, callGlobal, evaluate, literal, member, not, UNKNOWN } from "../build";
import { call, construction } from "./calls";
import { closure } from "./definitions";
import { include } from "./includes";
import { knownName, textBefore } from "./knownText";
import { access, classOf, memberKey } from "./members";
import { variableName, type PhpLowering } from "./scope";
import { noteSessionWrite, withOtherPages } from "./session";
import { echo, isText, text } from "./strings";

export function expression(lowering: PhpLowering, node: SyntaxNode | undefined): Expression {
  if (!node) return UNKNOWN;
  if (isText(node)) return text(lowering, node);
  const part = (role: string): Expression => expression(lowering, node.field(role));
  const first = (): Expression => expression(lowering, node.children[0]);
  switch (node.type) {
    case "variable_name":
      return lowering.variable(node, variableName(node));
    case "dynamic_variable_name": {
      const [inner] = node.children;
      const variable = inner?.type === "name" ? inner.text : knownName(lowering, inner);
      return variable ? lowering.variable(node, variable) : build.unknown([first()]);
    }
    case "name":
    case "qualified_name":
      // The grammar takes these for constants when no brackets follow.
      if (/^(die|exit)$/i.test(node.text)) return callGlobal(node, "exit");
      return node.text.startsWith("__") ? UNKNOWN : lowering.symbol(node, "const", node.text);
    case "integer":
    case "float":
      return build.numberLiteral(node.text);
    case "boolean":
      return literal(node.text.toLowerCase() === "true");
    case "null":
      return build.NULL;
    case "shell_command_expression":
      return callGlobal(node, "shell_exec", text(lowering, node));
    case "array_creation_expression":
      return array(lowering, node);
    case "subscript_expression":
      return restParameter(lowering, node) ?? withOtherPages(lowering, node, subscript(lowering, node));
    case "member_access_expression":
    case "nullsafe_member_access_expression":
      return access(node, part("object"), memberKey(lowering, node.field("name")));
    case "scoped_property_access_expression":
      return member(node, classOf(lowering, node.field("scope")), variableName(node.field("name")));
    case "class_constant_access_expression": {
      const [owner, constant] = [classOf(lowering, node.children[0]), node.children[1]?.text ?? ""];
      return constant === "class" ? owner : member(node, owner, constant);
    }
    case "function_call_expression":
    case "member_call_expression":
    case "nullsafe_member_call_expression":
    case "scoped_call_expression":
      return call(lowering, node);
    case "object_creation_expression":
      return construction(lowering, node);
    case "assignment_expression": {
      const value = part("right");
      noteSessionWrite(lowering, node, value);
      return bind(lowering, node, node.field("left"), value);
    }
    case "reference_assignment_expression":
      return reference(lowering, node);
    case "augmented_assignment_expression":
      return bind(lowering, node, node.field("left"), operation(lowering, node, node.tokens[0]?.slice(0, -1) ?? ""));
    case "update_expression":
      return bind(lowering, node, node.children[0], binary("-", first(), literal(node.tokens[0] === "++" ? -1 : 1)));
    case "binary_expression":
      return operation(lowering, node, node.tokens[0]?.toLowerCase() ?? "");
    case "unary_op_expression":
      if (node.tokens[0] === "!") return not(first());
      return node.tokens[0] === "-" ? build.negative(first()) : binary("~", first(), UNKNOWN);
    case "conditional_expression":
      return node.field("body")
        ? build.conditional(part("condition"), part("body"), part("alternative"))
        : binary("||", part("condition"), part("alternative"));
    case "match_expression":
      return match(lowering, node);
    case "cast_expression":
      if (/array|object/i.test(node.field("type")?.text ?? "")) return part("value");
      return callGlobal(
        node,
        /string|binary/i.test(node.field("type")?.text ?? "") ? "strval" : "<number>",
        part("value"),
      );
    case "anonymous_function":
    case "arrow_function":
      return closure(lowering, node);
    case "include_expression":
    case "include_once_expression":
    case "require_expression":
    case "require_once_expression":
      return include(lowering, node);
    case "print_intrinsic":
      return echo(lowering, node, node.children);
    case "throw_expression":
      return block([{ kind: "throw", value: first() }], UNKNOWN);
    case "yield_expression": {
      lowering.scope.yields = true;
      if (!node.tokens.includes("yield"))
        return { kind: "yield", value: { kind: "element", collection: first(), part: "items" } };
      return { kind: "yield", value: expression(lowering, node.children[0]?.children.at(-1)) };
    }
    case "sequence_expression":
      return block([evaluate(first())], expression(lowering, node.children[1]));
    case "parenthesized_expression":
    case "error_suppression_expression":
    case "clone_expression":
    case "variadic_unpacking":
    case "by_ref":
      return first();
    default:
      return build.unknown(node.children.map((child) => expression(lowering, child)));
  }
}

export function bind(lowering: PhpLowering, at: Span, pattern: SyntaxNode | undefined, value: Expression): Expression {
  if (pattern?.type === "subscript_expression" && pattern.children.length === 1) {
    return build.callMethod(at, expression(lowering, pattern.children[0]), "<append>", value);
  }
  if (pattern?.type === "list_literal") {
    const parts = lowering.withValue(at, value, (whole) => destructure(lowering, at, pattern, whole));
    return block(parts, UNKNOWN);
  }
  const target =
    pattern?.type === "subscript_expression" ? subscript(lowering, pattern) : expression(lowering, pattern);
  return build.isTarget(target) ? assign(at, target, value) : value;
}

function subscript(lowering: PhpLowering, node: SyntaxNode): Expression {
  return access(node, expression(lowering, node.children[0]), key(lowering, node.children[1]));
}

/** The request of WordPress's REST API can be read like an array. */
function restParameter(lowering: PhpLowering, node: SyntaxNode): Expression | undefined {
  const [holder, chosen] = node.children;
  if (holder?.text !== "$request" || !lowering.servesRestRoutes) return undefined;
  const parameter = build.callMethod(node, expression(lowering, holder), "get_param", key(lowering, chosen));
  return build.either(subscript(lowering, node), parameter);
}

function destructure(lowering: PhpLowering, at: Span, pattern: SyntaxNode, whole: Expression): Statement[] {
  let position = 0;
  return pattern.children.flatMap((part, child) => {
    if (textBefore(pattern, child + 1).includes("=>")) return [];
    const before = textBefore(pattern, child);
    position += before.split(",").length - 1;
    const chosen = before.includes("=>") ? key(lowering, pattern.children[child - 1]) : literal(position);
    return evaluate(bind(lowering, at, part, access(part, whole, chosen)));
  });
}

/** A constant from elsewhere, or a bare word, stands for its name: that keeps keys apart, and lets rules name them. */
function key(lowering: PhpLowering, node: SyntaxNode | undefined): Expression {
  const value = expression(lowering, node);
  return node?.type === "name" && value.kind === "import" ? literal(node.text) : value;
}

function array(lowering: PhpLowering, node: SyntaxNode): Expression {
  const elements = node.childrenOfType("array_element_initializer");
  const isSpread = ({ children }: SyntaxNode): boolean => children[0]?.type === "variadic_unpacking";
  const valueOf = ({ children }: SyntaxNode): Expression => expression(lowering, children.at(-1));
  if (elements.every(({ children }) => children.length < 2)) {
    const items = elements.map((item) => ({
      value: valueOf(item),
      spread: isSpread(item) ? ("items" as const) : undefined,
    }));
    return { kind: "list", items };
  }
  let position = 0;
  const entries = elements.map((element): ObjectEntry => {
    const { start, end, children } = element;
    const chosen =
      children.length > 1 ? key(lowering, children[0]) : isSpread(element) ? undefined : literal(position++);
    return { key: chosen, value: valueOf(element), start, end };
  });
  return { kind: "object", entries };
}

/** From here on, the variable is another name for the place. */
function reference(lowering: PhpLowering, node: SyntaxNode): Expression {
  const [left, right] = node.children;
  const place = expression(lowering, right);
  const isAlias = left?.type === "variable_name" && build.isTarget(place) && !right?.text.includes(left.text);
  if (!isAlias) return bind(lowering, node, left, place);
  lowering.scope.references.set(variableName(left), place);
  return place;
}

const SPELLINGS: Record<string, string> = { and: "&&", or: "||", "<>": "!=" };

function operation(lowering: PhpLowering, node: SyntaxNode, operator: string): Expression {
  const left = expression(lowering, node.field("left"));
  if (operator === "instanceof") return build.unknown([left]);
  const right = expression(lowering, node.field("right"));
  if (operator === ".") return build.template(node, [left, right]);
  if (operator === "+") {
    const isUnion = [left, right].some(({ kind }) => kind === "object" || kind === "list");
    // It never joins text, as `+` does in the intermediate form.
    return isUnion ? callGlobal(node, "array_merge", right, left) : binary("-", left, build.negative(right));
  }
  const answer = /^[=!]==?$/.test(operator) && (asAnswer(left, right) ?? asAnswer(right, left));
  if (answer) return operator.startsWith("!") ? not(answer) : answer;
  return binary(SPELLINGS[operator] ?? operator, left, right);
}

/** Some functions answer yes or no with a number. Said as a question, one guard covers every spelling. */
function asAnswer(tested: Expression, number: Expression): Expression | undefined {
  if (tested.kind !== "call" || tested.callee.kind !== "import" || number.kind !== "literal") return undefined;
  switch (`${tested.callee.choices.at(-1)?.member} ${number.value}`) {
    case "preg_match 1":
      return tested;
    case "preg_match 0":
      return not(tested);
    case "strpos 0":
    case "stripos 0":
    case "strncmp 0":
      return build.call(tested, build.name(tested, "str_starts_with"), tested.args);
    default:
      return undefined;
  }
}

function match(lowering: PhpLowering, node: SyntaxNode): Expression {
  const subject = lowering.temporary(node);
  const start = evaluate(assign(node, subject, expression(lowering, node.field("condition"))));
  const arms = node.field("body")?.children ?? [];
  const resultOf = (arm: SyntaxNode | undefined): Expression => expression(lowering, arm?.field("return_expression"));
  const chosen = arms
    .filter((arm) => arm.field("conditional_expressions"))
    .reduceRight<Expression>(
      (otherwise, arm) => {
        const values = arm.field("conditional_expressions")?.children ?? [];
        const test = build.anyOf(values.map((value) => binary("==", subject, expression(lowering, value))));
        return build.conditional(test, resultOf(arm), otherwise);
      },
      resultOf(arms.find(({ type }) => type === "match_default_expression")),
    );
  return block([start], chosen);
}
