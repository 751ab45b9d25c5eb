import type { SyntaxNode } from "../../languages/syntax";
import type { CodeCheck } from "../check";
import { isLiteral, isSameCode, literalKeyOf } from "../tree/expressions";
import type { SourceTree } from "../tree/source";

export const duplicateKey: CodeCheck = {
  name: "duplicate-key",
  category: "bugs",
  severity: "medium",
  title: "A key is given two values",
  description: "A literal object, dictionary or array gives one key two different values, and the first is lost.",
  advice: "Rename one of the keys, or remove the entry that is not wanted.",
  languages: ["javascript", "python", "php", "ruby"],
  skipsTypeScript: true,
  on: ["map"],
  find(node, source) {
    const values = new Map<string, SyntaxNode | undefined>();
    return node.children.flatMap((pair) => {
      const [keyNode, value] = source.is(pair, "pair") ? pair.children : [];
      const key = keyNode && keyOf(source, keyNode);
      if (!keyNode || key === undefined) return [];
      const losesValue = values.has(key) && !isSameCode(source, values.get(key), value);
      values.set(key, value);
      const explanation = `This value replaces the one that ${source.show(keyNode)} was given earlier in the same literal.`;
      return losesValue ? [{ at: keyNode, explanation }] : [];
    });
  },
};

function keyOf(source: SourceTree, key: SyntaxNode): string | undefined {
  if (key.type === "property_identifier") return `"${key.text}"`;
  if (key.type === "hash_key_symbol") return `:${key.text}`;
  if (!isLiteral(source, key)) return undefined;
  // `"a": 1` has a symbol for its key in Ruby, and `"a" => 1` a string.
  const isQuotedSymbol = source.language === "ruby" && source.masked.text[key.end] === ":";
  return isQuotedSymbol ? `:${key.text.slice(1, -1)}` : literalKeyOf(source, key);
}
