// MyBatis keeps the SQL of a mapper's methods in XML files.
import { parseDocument } from "htmlparser2";
import type { Document } from "../core/document";
import type { Language } from "../languages";
import { ANY_ITEM, type MappedStatement, namesOf, type Paste, pastesIn } from "../rules/mappedStatement";

type Node = ReturnType<typeof parseDocument>["children"][number];
type Element = Extract<Node, { attribs: unknown }>;
/** What the names that a statement itself defines stand for. One that stands for nothing is a constant. */
type Variables = ReadonlyMap<string, string[]>;

const STATEMENT = /^(select|insert|update|delete)$/;
const MAPPER = /<mapper\s[^>]*namespace\s*=/;
const USUAL_PLACE = /mapper|mapping|mybatis|sqlmap|dao|repository/i;
const PROPERTY_PATH = /(?<!['"\w])[A-Za-z_][\w.]*/;
const MAX_INCLUDES = 8;
const TEXT_NODE = 3;
const CDATA_OPENING = "<![CDATA[";

export function hasMappers(language: Language): boolean {
  return language === "java";
}

/** For an XML file that has not been read. */
export function mayBeMapper(path: string): boolean {
  return USUAL_PLACE.test(path);
}

export function isMapper({ text }: Document): boolean {
  return text.includes("${") && MAPPER.test(text);
}

/** The statements that paste a value into their text, by the qualified name of their method. */
export function statementsIn({ path, text }: Document): [string, MappedStatement][] {
  const mapper = parseDocument(text, { xmlMode: true, decodeEntities: false, withStartIndices: true }).children.find(
    isElement,
  );
  const namespace = mapper?.attribs.namespace ?? "";
  const parts = mapper?.children.filter(isElement) ?? [];
  const fragments = new Map(parts.filter(({ name }) => name === "sql").map((part) => [part.attribs.id, part]));

  const pastesUnder = (parent: Element, outer: Variables, includes: number): Paste[] => {
    const variables = withVariablesOf(parent, outer);
    const fragment = parent.name === "include" && fragments.get(parent.attribs.refid?.replace(`${namespace}.`, ""));
    if (fragment) return includes < MAX_INCLUDES ? pastesUnder(fragment, variables, includes + 1) : [];
    return parent.children.flatMap((child) =>
      isElement(child)
        ? pastesUnder(child, variables, includes)
        : pastesInText(child).map((paste) => ({ ...paste, names: resolved(paste.names, variables) })),
    );
  };
  return parts.flatMap((part): [string, MappedStatement][] => {
    const pastes = STATEMENT.test(part.name) ? pastesUnder(part, new Map(), 0) : [];
    const ofParameters = pastes.filter(({ names }) => names.length > 0);
    return ofParameters.length > 0 ? [[`${namespace}.${part.attribs.id}`, { path, pastes: ofParameters }]] : [];
  });
}

function isElement(node: Node): node is Element {
  return "attribs" in node;
}

function pastesInText(node: Node): Paste[] {
  const [text, opening] = "children" in node ? [node.children[0], CDATA_OPENING] : [node, ""];
  return text?.nodeType === TEXT_NODE ? pastesIn(text.data, (node.startIndex ?? 0) + opening.length) : [];
}

function withVariablesOf({ name, attribs, children }: Element, outer: Variables): Variables {
  const variables = new Map(outer);
  if (name === "foreach" && attribs.item)
    variables.set(attribs.item, resolved([...namesOf(attribs.collection ?? ""), ANY_ITEM], outer));
  for (const {
    name: kind,
    attribs: { name: variable, value = "" },
  } of children.filter(isElement)) {
    if (!variable) continue;
    if (kind === "property") variables.set(variable, resolved(pastesIn(value)[0]?.names ?? [], outer));
    if (kind === "bind") variables.set(variable, resolved(namesInExpression(value), outer));
  }
  return variables;
}

function namesInExpression(expression: string): string[] {
  const [first] = PROPERTY_PATH.exec(expression) ?? [];
  return first ? namesOf(first) : [];
}

function resolved(names: string[], variables: Variables): string[] {
  const [first = "", ...fields] = names;
  const meant = variables.get(first);
  if (!meant) return names;
  return meant.length > 0 ? [...meant, ...fields] : [];
}
