import type { Expression, FunctionDefinition, Module, Parameter, Statement } from "../ir";
import type { SyntaxNode } from "../syntax";
import { assign, call, evaluate, headerOf, member, name, typed } from "../build";
import { declaration } from "./assignments";
import { resultParameters } from "./results";
import type { GoLowering, GoResult } from "./scope";
import { declaredType, embeddedTypes, isTypeName, simpleName, typeOf, zeroValue } from "./types";

/** The order of a package's declarations means nothing, so they are put in the order in which they need each other. */
export function sourceFile(lowering: GoLowering, root: SyntaxNode): Module {
  const nodes = root.children.flatMap((node) => (node.type === "ERROR" ? node.children : node));
  const ofType = (type: string): SyntaxNode[] => nodes.filter((node) => node.type === type);
  const specs = basesFirst(ofType("type_declaration").flatMap(({ children }) => children));
  for (const spec of specs) {
    const declared = lowering.declareVariable(spec.field("name") ?? spec);
    if (spec.field("type")?.type === "struct_type") lowering.structs.add(declared.name);
  }
  const constants = ofType("const_declaration").flatMap((node) => declaration(lowering, node));
  const variables = ofType("var_declaration").flatMap((node) => declaration(lowering, node));
  const isInitializer = (node: SyntaxNode): boolean => node.field("name")?.text === "init";
  const functions = ofType("function_declaration");
  const hasBases = (spec: SyntaxNode): boolean => embeddedTypes(spec.field("type")).length > 0;
  const stages = [
    functions.filter((node) => !isInitializer(node)).map((node) => functionDeclaration(lowering, node)),
    specs.filter((spec) => !hasBases(spec)).map((spec) => typeDeclaration(lowering, spec)),
    specs.filter(hasBases).map((spec) => typeDeclaration(lowering, spec)),
    ofType("method_declaration").map((node) => methodDeclaration(lowering, node)),
    [...lowering.importedPaths.map((specifier) => evaluate(lowering.import(root, [{ specifier }]))), ...constants],
    variables,
  ];
  const body = functions.filter(isInitializer).map((node) => evaluate(call(node, functionValue(lowering, node), [])));
  const part = { name: lowering.packageName, variables: [...lowering.packageVariables], stages };
  lowering.mentionTypes(root, isTypeName, (node) => typeOf(lowering, node));
  return { ...lowering.module(root, body), package: part };
}

export function typeDeclaration(lowering: GoLowering, spec: SyntaxNode): Statement {
  const target = lowering.declareVariable(spec.field("name") ?? spec);
  const type = declaredType(lowering, spec);
  const required = spec.field("type")?.childrenOfType("method_elem") ?? [];
  if (type.kind === "class" && required.length > 0) {
    type.definition.declaredOnly = lowering.forLookups(() =>
      required.map((node) => functionDefinition(lowering, node)),
    );
  }
  return evaluate(assign(spec, target, type));
}

export function functionValue(lowering: GoLowering, node: SyntaxNode): Expression {
  return { kind: "function", definition: functionDefinition(lowering, node) };
}

function functionDefinition(lowering: GoLowering, node: SyntaxNode): FunctionDefinition {
  const { results, conditionDepth } = lowering;
  lowering.conditionDepth = 0;
  const definition = lowering.inBlock(() => lowering.function(node, () => functionParts(lowering, node)));
  Object.assign(lowering, { results, conditionDepth });
  return definition;
}

function functionDeclaration(lowering: GoLowering, node: SyntaxNode): Statement {
  const declared = lowering.declareVariable(node.field("name") ?? node);
  return evaluate(assign(declared, declared, functionValue(lowering, node)));
}

function methodDeclaration(lowering: GoLowering, node: SyntaxNode): Statement {
  const at = node.field("name") ?? node;
  const owner = name(at, simpleName(node.field("receiver")?.children[0]?.field("type")));
  return evaluate(assign(at, member(at, owner, at.text), functionValue(lowering, node)));
}

function functionParts(
  lowering: GoLowering,
  node: SyntaxNode,
): Omit<FunctionDefinition, "locals" | "start" | "end" | "decorators"> {
  const own = node.field("name")?.text ?? "";
  const [receiver] = parametersOf(lowering, node.field("receiver"), node);
  const parameters = parametersOf(lowering, node.field("parameters"), node);
  const results = (lowering.results = resultsOf(lowering, node.field("result")));
  const prologue = results.flatMap(({ variable, type }) =>
    variable ? evaluate(assign(variable, variable, zeroValue(lowering, type))) : [],
  );
  if (receiver) {
    // A method that was passed on as a value is called without its object.
    const self = name(receiver, receiver.name);
    prologue.push(evaluate(assign(receiver, self, typed(receiver.type, self))));
  }
  return {
    name: own,
    parameters: [...parameters, ...resultParameters(node, results)],
    body: [...prologue, ...lowering.statement(node.field("body"))],
    receiver: receiver?.name,
    receiverIsParameter: receiver && true,
    isPrivate: lowering.packageName === "main" || /^[^A-Z]/.test(own) || undefined,
    header: headerOf(node),
    resultType: lowering.forLookups(() => typeOf(lowering, results[0]?.type)),
  };
}

function parametersOf(lowering: GoLowering, list: SyntaxNode | undefined, owner: SyntaxNode): Parameter[] {
  const groups = (list?.children ?? []).map((group) => ({ group, type: typeOf(lowering, group.field("type")) }));
  return groups.flatMap(({ group, type }) => {
    const written = group.field("type");
    const isVariadic = group.type === "variadic_parameter_declaration";
    const names = group.fields("name");
    return (names.length > 0 ? names : [group]).map((at): Parameter => {
      const isNamed = at !== group && at.text !== "_";
      const isPointer = isNamed && written?.type === "pointer_type";
      return {
        name: (isNamed ? lowering.declareVariable(at, isVariadic ? undefined : written) : lowering.temporary(at)).name,
        type,
        rest: isVariadic ? "items" : undefined,
        isReference: (isPointer && (!type || new RegExp(`\\*${at.text} *\\+?=[^=]`).test(owner.text))) || undefined,
        decorators: [],
        start: at.start,
        end: group.end,
      };
    });
  });
}

function resultsOf(lowering: GoLowering, written: SyntaxNode | undefined): GoResult[] {
  if (written?.type !== "parameter_list") return written ? [{ type: written }] : [];
  return written.children.flatMap((group): GoResult[] => {
    const type = group.field("type");
    const names = group.fields("name");
    return names.length > 0 ? names.map((at) => ({ type, variable: lowering.declareVariable(at, type) })) : [{ type }];
  });
}

function basesFirst(specs: SyntaxNode[]): SyntaxNode[] {
  const waiting = new Map(specs.map((spec) => [spec.field("name")?.text, spec]));
  const take = (own: string | undefined): SyntaxNode[] => {
    const spec = waiting.get(own);
    waiting.delete(own);
    return spec ? [...embeddedTypes(spec.field("type")).flatMap((base) => take(simpleName(base))), spec] : [];
  };
  return [...waiting.keys()].flatMap(take);
}
