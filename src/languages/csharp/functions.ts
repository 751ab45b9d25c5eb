import type { Expression, FunctionDefinition, Parameter, Statement } from "../ir";
import type { SyntaxNode } from "../syntax";
import { callGlobal, headerOf, returning, typed, UNKNOWN } from "../build";
import { RECEIVER, type CSharpLowering } from "./scope";
import { attributes, hasModifier, itemsOf, typeOf } from "./types";

export interface FunctionOptions {
  name: string;
  hasReceiver?: boolean;
  isPrivate?: boolean;
  resultType?: SyntaxNode;
  /** These two are the node's own unless given. */
  parameters?: SyntaxNode;
  body?: SyntaxNode;
  prologue?: () => Statement[];
}

export function functionDefinition(
  lowering: CSharpLowering,
  node: SyntaxNode,
  { name, hasReceiver, isPrivate, resultType, prologue, ...given }: FunctionOptions,
): FunctionDefinition {
  const { variableTypes, resultType: outerResultType, yields } = lowering;
  Object.assign(lowering, { variableTypes: new Map(variableTypes), resultType, yields: false });
  const list = given.parameters ?? node.field("parameters");
  const definition = lowering.function(node, () => {
    if (hasReceiver) lowering.declare(node, RECEIVER);
    const parameters = parametersOf(lowering, list);
    const written = given.body ?? node.field("body") ?? node.childOfType("block");
    const body = [...(prologue?.() ?? []), ...(written || !prologue ? bodyOf(lowering, node, written) : [])];
    return {
      name,
      parameters,
      body,
      decorators: attributes(lowering, node),
      receiver: hasReceiver ? RECEIVER : undefined,
      isStatic: hasReceiver === false || undefined,
      isPrivate: isPrivate === true || undefined,
      isGenerator: lowering.yields || undefined,
      isOverload: true,
      isExtension: (list?.children[0] && hasModifier(list.children[0], "this")) || undefined,
      header: headerOf(node, node.field("accessors") ?? written),
      resultType: lowering.forLookups(() => typeOf(lowering, resultType)),
    };
  });
  Object.assign(lowering, { variableTypes, resultType: outerResultType, yields });
  return definition;
}

/** A lambda, an anonymous method or a local function. */
export function localFunction(lowering: CSharpLowering, node: SyntaxNode): Expression {
  const options = { name: node.field("name")?.text ?? "", resultType: node.field("type") };
  return { kind: "function", definition: functionDefinition(lowering, node, options) };
}

export function returnOf(lowering: CSharpLowering, at: SyntaxNode, value: SyntaxNode): Statement {
  const { resultType } = lowering;
  return returning(at, typed(typeOf(lowering, resultType), lowering.expression(value, resultType)));
}

function bodyOf(lowering: CSharpLowering, node: SyntaxNode, body: SyntaxNode | undefined): Statement[] {
  if (!body)
    return [returning(node, generatedRegex(lowering, node) ?? typed(typeOf(lowering, lowering.resultType), UNKNOWN))];
  if (body.type === "block") return lowering.statement(body);
  const value = (body.type === "arrow_expression_clause" ? body.children[0] : undefined) ?? body;
  return value.type === "throw_expression" ? lowering.statement(value) : [returnOf(lowering, value, value)];
}

/** The compiler writes the body of a method that has this attribute. */
function generatedRegex(lowering: CSharpLowering, node: SyntaxNode): Expression | undefined {
  const isGenerated = /\bGeneratedRegex\(/.test(node.childOfType("attribute_list")?.text ?? "");
  const pattern = isGenerated ? attributes(lowering, node)[0]?.args[0]?.value : undefined;
  return pattern && callGlobal(node, "Regex", pattern);
}

function parametersOf(lowering: CSharpLowering, list: SyntaxNode | undefined): Parameter[] {
  if (!list) return [];
  if (list.type === "implicit_parameter") return [parameter(lowering, list, list)];
  const parameters = list
    .childrenOfType("parameter")
    .map((node) => parameter(lowering, node, node.field("name") ?? node));
  // The grammar puts the parts of a `params` parameter directly into the list.
  const rest = list.field("name");
  return rest ? [...parameters, { ...parameter(lowering, rest, rest), rest: "items" }] : parameters;
}

function parameter(lowering: CSharpLowering, node: SyntaxNode, written: SyntaxNode): Parameter {
  const type = node.field("type");
  return {
    name: lowering.declareVariable(written, type).name,
    type: typeOf(lowering, type),
    ...itemsOf(lowering, type),
    fallback: node.tokens.includes("=") ? lowering.expression(node.children.at(-1)) : undefined,
    isReference: hasModifier(node, "out") || hasModifier(node, "ref") || undefined,
    decorators: attributes(lowering, node),
    start: node.start,
    end: node.end,
  };
}
