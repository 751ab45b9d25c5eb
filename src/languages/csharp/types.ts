import type { Call, Declared, Decorator, Expression } from "../ir";
import type { SyntaxNode } from "../syntax";
import { call, listOf, name } from "../build";
import type { CSharpLowering } from "./scope";

const TELLS_NOTHING = /^(string|String|char|byte|object|Object|dynamic|var|void|T|T[A-Z][a-z]+)$/;
const WRAPPERS = /^(Task|ValueTask|Nullable)$/;
const SEQUENCES = /^(I?List|IEnumerable|I(ReadOnly)?Collection|IReadOnlyList|HashSet|I?DbSet)$/;

/** Nothing for the types that tell a rule nothing. A task is taken for its result, and numbers in a list for one. */
export function typeOf(lowering: CSharpLowering, node: SyntaxNode | undefined): Expression | undefined {
  if (!node || TELLS_NOTHING.test(node.text)) return undefined;
  const [inner, typeArguments] = node.children;
  switch (node.type) {
    case "predefined_type":
      return name(node, node.text);
    case "nullable_type":
    case "ref_type":
      return typeOf(lowering, inner);
    case "array_type":
      return inner?.type === "predefined_type" ? typeOf(lowering, inner) : undefined;
    case "generic_name": {
      const [item] = typeArguments?.children ?? [];
      const isNumbers = SEQUENCES.test(inner?.text ?? "") && /^(int|long|Guid)$/.test(item?.text ?? "");
      return typeOf(lowering, isNumbers || WRAPPERS.test(inner?.text ?? "") ? item : inner);
    }
    case "identifier":
    case "qualified_name":
    case "alias_qualified_name":
      return lowering.type(node, dottedName(node));
    default:
      return undefined;
  }
}

/** For an array or a sequence. */
export function itemsOf(lowering: CSharpLowering, node: SyntaxNode | undefined): Declared {
  const [inner, typeArguments] = node?.children ?? [];
  if (node?.type === "nullable_type") return itemsOf(lowering, inner);
  if (node?.type === "array_type") return listOf(node, typeOf(lowering, inner));
  const isSequence = node?.type === "generic_name" && SEQUENCES.test(inner?.text ?? "");
  return isSequence ? listOf(node, typeOf(lowering, typeArguments?.children[0])) : {};
}

export function isTypeName({ type, role }: SyntaxNode, parent: SyntaxNode): boolean {
  if (type !== "identifier" && type !== "qualified_name") return false;
  return role === "type" || role === "returns" || parent.type === "type_argument_list" || parent.type === "base_list";
}

/** What `new` calls, for which a list of numbers is still a list. */
export function constructorOf(lowering: CSharpLowering, node: SyntaxNode | undefined): Expression | undefined {
  if (node?.type === "nullable_type") return constructorOf(lowering, node.children[0]);
  const isWrapper = WRAPPERS.test(node?.children[0]?.text ?? "");
  return node?.type === "generic_name" && !isWrapper ? typeOf(lowering, node.children[0]) : typeOf(lowering, node);
}

export function attributes(lowering: CSharpLowering, node: SyntaxNode): Decorator[] {
  return node.childrenOfType("attribute_list").flatMap((list) =>
    list.childrenOfType("attribute").map((attribute) => {
      const simple = dottedName(attribute.field("name") ?? attribute).replace(/^.*\.|Attribute$/g, "");
      const args = (attribute.childOfType("attribute_argument_list")?.children ?? []).map(({ children }) => {
        const [first, second] = children[0]?.type === "assignment_expression" ? children[0].children : children;
        return { name: second && first?.text, value: lowering.expression(second ?? first) };
      });
      return { ...call(attribute, name(attribute, simple), args), ...typeArgumentsOf(attribute) };
    }),
  );
}

/** Takes an attribute, or the member that a call calls. */
export function typeArgumentsOf(node: SyntaxNode | undefined): Pick<Call, "typeArguments"> {
  const written = node?.field("name")?.childOfType("type_argument_list")?.children;
  return written ? { typeArguments: written.map((type) => dottedName(type).replace(/^.*\./, "")) } : {};
}

export function hasModifier(node: SyntaxNode, modifier: string): boolean {
  return node.children.some(({ type, text }) => type === "modifier" && text === modifier);
}

function dottedName({ text }: SyntaxNode): string {
  return text.replace(/^global::|<.*>|\s+/gs, "");
}
