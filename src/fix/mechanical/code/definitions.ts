// What one mention of a name gives that name, in JavaScript and Python.
import type { SyntaxNode } from "../../../languages/syntax";
import { FUNCTION, keyOf, literalText } from "./expressions";
import type { ParsedFile } from "./parsedFile";

/** Stands for a key that is not known, such as that of a loop's element. */
export const ANY_KEY = "?";

/** `keys` lead from the whole to the part that a pattern takes out of it. */
export type ValueOrigin =
  | { kind: "import"; path: string }
  | { kind: "value"; value: SyntaxNode; keys: string[] }
  | { kind: "parameter"; owner: SyntaxNode; index: number; name: string; type?: SyntaxNode; keys: string[] }
  | { kind: "function"; node: SyntaxNode }
  /** Declared with no value. */
  | { kind: "empty" }
  | { kind: "unknown" };

const PARAMETER_LIST = /^((formal_|lambda_)?parameters)$/;
const PARAMETER = /^(required|optional|typed|default|typed_default)_parameter$|assignment_pattern$/;
const SEQUENCE_PATTERN = /^((array|rest|tuple|list|list_splat|dictionary_splat)_pattern|pattern_list|tuple|list)$/;
const ASSIGNMENT = /^(assignment|assignment_expression|variable_declarator|named_expression)$/;
const LOOP = /^for_(in_statement|statement|in_clause)$/;
const CHANGE_IN_PLACE = /^(augmented_assignment(_expression)?|update_expression)$/;

/** Nothing, where the name or member is only read. `holder` is the syntax that does the defining. */
export function definitionAt(
  file: ParsedFile,
  mention: SyntaxNode,
): { definition: ValueOrigin; holder: SyntaxNode } | undefined {
  const { target, keys } = wholePatternOf(file, mention);
  const holder = file.parentOf(target);
  const definition = importAt(file, mention) ?? definitionBy(file, holder, target, keys, mention.text);
  return definition && { definition, holder };
}

export function parametersOf(owner: SyntaxNode): SyntaxNode[] {
  return owner.field("parameters")?.children ?? owner.fields("parameter");
}

function wholePatternOf(file: ParsedFile, mention: SyntaxNode): { target: SyntaxNode; keys: string[] } {
  const keys: string[] = [];
  for (let target = mention; ; target = file.parentOf(target)) {
    const parent = file.parentOf(target);
    const isDeclaredPart = PARAMETER.test(parent.type) && !["value", "right", "type"].includes(target.role ?? "");
    if (parent.type === "object_pattern") keys.unshift(keyOf(target.field("left") ?? target) ?? ANY_KEY);
    else if (SEQUENCE_PATTERN.test(parent.type)) keys.unshift(ANY_KEY);
    else if (!isDeclaredPart && !(parent.type === "pair_pattern" && target.role === "value")) return { target, keys };
  }
}

function definitionBy(
  file: ParsedFile,
  holder: SyntaxNode,
  target: SyntaxNode,
  keys: string[],
  name: string,
): ValueOrigin | undefined {
  const { type } = holder;
  const isLeft = target.role === "left" || target.role === "name";
  const value = holder.field("right") ?? holder.field("value");
  if (PARAMETER_LIST.test(type) || (FUNCTION.test(type) && target.role === "parameter")) {
    const owner = file.enclosing(target, FUNCTION);
    const index = parametersOf(owner).indexOf(target);
    return { kind: "parameter", owner, index, name, type: target.field("type"), keys };
  }
  if (isLeft && ASSIGNMENT.test(type)) return value ? { kind: "value", value, keys } : { kind: "empty" };
  if (isLeft && LOOP.test(type) && value) return { kind: "value", value, keys: [ANY_KEY, ...keys] };
  if (isLeft && FUNCTION.test(type)) return { kind: "function", node: holder };
  if (type === "as_pattern_target") {
    const [entered] = file.parentOf(holder).children;
    return entered && { kind: "value", value: entered, keys };
  }
  const isOtherwiseSet =
    (isLeft && type.includes("class")) ||
    (CHANGE_IN_PLACE.test(type) && target.role !== "right") ||
    (type === "catch_clause" && target.role === "parameter") ||
    file.ancestorsOf(target).some((ancestor) => ancestor.type === "case_pattern");
  return isOtherwiseSet ? { kind: "unknown" } : undefined;
}

function importAt(file: ParsedFile, mention: SyntaxNode): ValueOrigin | undefined {
  const statement = file.enclosing(mention, /^import(_from)?_statement$/);
  if (statement === file.root) return undefined;
  const path = (file.language === "python" ? pythonImport : scriptImport)(file, mention, statement);
  return path === undefined ? undefined : { kind: "import", path };
}

function scriptImport(file: ParsedFile, mention: SyntaxNode, statement: SyntaxNode): string | undefined {
  const parent = file.parentOf(mention);
  const module = literalText(statement.field("source") ?? parent.field("source"));
  if (parent.type !== "import_specifier") return module;
  return mention === parent.children.at(-1) ? `${module}.${parent.field("name")?.text}` : undefined;
}

function pythonImport(file: ParsedFile, mention: SyntaxNode, statement: SyntaxNode): string | undefined {
  const parent = file.parentOf(mention);
  const isWholeName = parent.role === "name" && file.parentOf(parent) === statement && parent.children[0] === mention;
  const name =
    mention.role === "alias" ? parent.field("name") : isWholeName && parent.type === "dotted_name" && mention;
  const module = statement.field("module_name");
  return name ? [...(module ? [module.text] : []), name.text].join(".") : undefined;
}
