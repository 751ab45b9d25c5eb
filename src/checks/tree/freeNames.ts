import type { NameRules } from "../../languages/nameRules";
import type { SyntaxNode } from "../../languages/syntax";
import type { SourceTree } from "./source";

/** A name that is read where neither the file nor the language defines it. */
export interface FreeName {
  mention: SyntaxNode;
  /** The names that are defined there. */
  visible: SyntaxNode[];
  isDefinedOutOfSight: boolean;
}

/** The first such mention of each name. */
export function freeNamesOf(source: SourceTree, rules: NameRules): FreeName[] {
  const parentOf = (node: SyntaxNode | undefined) => source.parentOf(node);
  const defined = new Map<SyntaxNode, Map<string, SyntaxNode>>();
  const openScopes = new Set<SyntaxNode>();
  const expected = new Set<string>();
  const reads: SyntaxNode[] = [];
  for (const node of source.nodes) {
    if (rules.definesAnyName(node)) for (const scope of rules.scopesAround(node, parentOf)) openScopes.add(scope);
    const meaning = rules.mentions.has(node.type) ? rules.meaningOf(node, parentOf) : "other";
    if (meaning === "read") reads.push(node);
    else if (meaning === "test") expected.add(node.text);
    else if (meaning !== "other")
      for (const scope of meaning.definedIn)
        defined.set(scope, (defined.get(scope) ?? new Map<string, SyntaxNode>()).set(node.text, node));
  }
  const free = new Map<string, FreeName>();
  for (const mention of reads) {
    const name = mention.text;
    if (free.has(name) || expected.has(name)) continue;
    const scopes = rules.scopesAround(mention, parentOf);
    if (scopes.some((scope) => openScopes.has(scope) || defined.get(scope)?.has(name)) || rules.isPredefined(name))
      continue;
    free.set(name, {
      mention,
      visible: scopes.flatMap((scope) => [...(defined.get(scope)?.values() ?? [])]),
      isDefinedOutOfSight: [...defined.values()].some((names) => names.has(name)),
    });
  }
  return [...free.values()];
}
