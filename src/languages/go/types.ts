import { CONSTRUCTOR, INITIALIZER } from "../ir";
import type { ClassDefinition, Expression, FunctionDefinition } from "../ir";
import type { SyntaxNode } from "../syntax";
import {
  assign,
  callGlobal,
  evaluate,
  impliedCall,
  index,
  listOf,
  literal,
  member,
  name,
  placeOfClass,
  typed,
  UNKNOWN,
} from "../build";
import type { GoLowering } from "./scope";

const NUMBER = /^(u?int(8|16|32|64)?|uintptr|float(32|64)|complex(64|128)|bool)$/;
const TELLS_NOTHING = /^(string|byte|rune|any|error|[A-Z])$/;
/** A field's tag by which the validator that Gin and others use accepts only harmless text. */
const STRICT_TAG =
  /\b(binding|validate):"([^"|]*,)?(oneof=[^",|]*|uuid\d?|ulid|numeric|number|alpha|alphanum|hexadecimal)[,"]/;
/** The same, as Macaron's binding writes it. */
const MACARON_RULE = /\bbinding:"([^"]*;)?(AlphaDash(Dot)?|In\([^)]*\))[;"]/;
const LISTS = new Set(["slice_type", "array_type", "implicit_length_array_type", "channel_type"]);

/** Nothing for the types that tell a rule nothing. A pointer is taken for what it points to. */
export function typeOf(lowering: GoLowering, node: SyntaxNode | undefined): Expression | undefined {
  switch (node?.type) {
    case "type_identifier":
      return TELLS_NOTHING.test(node.text) && !lowering.packageVariables.has(node.text)
        ? undefined
        : lowering.value(node);
    case "qualified_type":
      return member(node, lowering.qualifier(node.field("package") ?? node), node.field("name")?.text ?? "");
    case "pointer_type":
    case "parenthesized_type":
    case "generic_type":
    case "type_elem":
      return typeOf(lowering, node.children[0]);
    case "slice_type":
      return isNumber(node.field("element")) ? typeOf(lowering, node.field("element")) : undefined;
    default:
      return undefined;
  }
}

export function isTypeName({ type }: SyntaxNode): boolean {
  return type === "type_identifier" || type === "qualified_type";
}

export function zeroValue(lowering: GoLowering, type: SyntaxNode | undefined): Expression {
  if (!type) return UNKNOWN;
  if (isList(type)) return { kind: "list", items: [] };
  if (type.type === "map_type") return { kind: "object", entries: [] };
  if (type.type === "struct_type") return { ...impliedCall(type, classOf(lowering, type, type), []), isNew: true };
  if (type.text === "string") return literal("");
  if (isNumber(type)) return literal(type.text === "bool" ? false : 0);
  const named = typeOf(lowering, type);
  return named && type.type !== "pointer_type"
    ? { ...impliedCall(type, named, []), isNew: true }
    : typed(named, UNKNOWN);
}

export function isList(type: SyntaxNode | undefined): boolean {
  return type !== undefined && LISTS.has(type.type);
}

export function isNumber(type: SyntaxNode | undefined): boolean {
  return type?.type === "type_identifier" && NUMBER.test(type.text);
}

export function itemType(type: SyntaxNode | undefined): SyntaxNode | undefined {
  return type?.field("element") ?? type?.field("value");
}

/** `Base` in `*pkg.Base[T]`. */
export function simpleName(type: SyntaxNode | undefined): string {
  return /(\w+)(\[.*\])?$/s.exec(type?.text ?? "")?.[1] ?? "";
}

/** The types whose fields and methods a struct or an interface takes over. */
export function embeddedTypes(type: SyntaxNode | undefined): SyntaxNode[] {
  if (type?.type === "interface_type") return type.childrenOfType("type_elem");
  if (type?.type === "struct_type")
    return fieldsOf(type).flatMap((field) => (field.field("name") ? [] : (field.field("type") ?? [])));
  return type && /^(type_identifier|qualified_type|generic_type)$/.test(type.type) ? [type] : [];
}

/** A declared type is a class. Its methods may lie in any file of the package, and are added to it later. */
export function declaredType(lowering: GoLowering, spec: SyntaxNode): Expression {
  const type = spec.field("type");
  return spec.type === "type_alias" ? (typeOf(lowering, type) ?? UNKNOWN) : classOf(lowering, spec, type);
}

function classOf(lowering: GoLowering, spec: SyntaxNode, type: SyntaxNode | undefined): Expression {
  const fields = fieldsOf(type).flatMap((field) => {
    const names = field.fields("name").map(({ text }) => text);
    const isValidated = [STRICT_TAG, MACARON_RULE].some((rule) => rule.test(field.field("tag")?.text ?? ""));
    const declared = isValidated ? name(field, "<validated>") : typeOf(lowering, field.field("type"));
    const items = isList(field.field("type")) ? listOf(field, typeOf(lowering, itemType(field.field("type")))) : {};
    const owns = names.length > 0 ? names : [simpleName(field.field("type"))];
    return owns.map((own) => ({ name: own, declared, items: declared ? {} : items }));
  });
  const isInterface = type?.type === "interface_type";
  const definition: ClassDefinition = {
    name: spec.field("name")?.text ?? "",
    bases: embeddedTypes(type).flatMap((base) => typeOf(lowering, base) ?? []),
    decorators: tagKeysOf(type).map((key) => callGlobal(spec, `<${key} tag>`)),
    methods: isList(type) ? [listConstructor(lowering, spec)] : innerStructs(lowering, spec, type),
    fieldTypes: fields.flatMap(({ name: own, declared, items }) =>
      (declared ?? items.allows) ? { name: own, type: declared ?? UNKNOWN, ...items } : [],
    ),
    recordFields: fields.map((field) => field.name),
    requires: isInterface ? type.childrenOfType("method_elem").map((own) => own.field("name")?.text ?? "") : undefined,
    isAbstract: isInterface,
    isEnumeration: isNumber(type),
    converts: true,
    isType: true,
    ...placeOfClass(spec),
  };
  return { kind: "class", definition };
}

/** Which libraries the tags of a struct's fields are written for. */
function tagKeysOf(type: SyntaxNode | undefined): string[] {
  const tags = fieldsOf(type).map((field) => field.field("tag")?.text ?? "");
  return [...new Set(tags.join(" ").match(/\b\w+(?=:")/g))];
}

function fieldsOf(type: SyntaxNode | undefined): SyntaxNode[] {
  return type?.childOfType("field_declaration_list")?.children ?? [];
}

/** A field that is a struct is there from the start, and belongs to its one instance. */
function innerStructs(lowering: GoLowering, at: SyntaxNode, type: SyntaxNode | undefined): FunctionDefinition[] {
  const body = fieldsOf(type).flatMap((field) => {
    const inner = field.field("type");
    const names = lowering.structs.has(inner?.text ?? "") ? field.fields("name") : [];
    return names.map((own) =>
      evaluate(assign(own, member(own, name(own, "self"), own.text), zeroValue(lowering, inner))),
    );
  });
  return body.length > 0
    ? [lowering.function(at, () => ({ name: INITIALIZER, receiver: "self", parameters: [], body }))]
    : [];
}

function listConstructor(lowering: GoLowering, at: SyntaxNode): FunctionDefinition {
  return lowering.function(at, () => {
    const item: Expression = { kind: "element", collection: name(at, "items"), part: "items" };
    return {
      name: CONSTRUCTOR,
      receiver: "list",
      parameters: [{ name: "items", rest: "items", decorators: [], start: at.start, end: at.end }],
      body: [evaluate(assign(at, index(at, name(at, "list"), UNKNOWN), item))],
      isPrivate: true,
    };
  });
}
