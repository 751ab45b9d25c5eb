import type { SyntaxNode } from "../../languages/syntax";
import type { CodeCheck } from "../check";
import { binaryOf, calleeOf, invocationOf, isWritten } from "../tree/expressions";
import type { SourceTree } from "../tree/source";
import { usesOf } from "../tree/variables";

export const sharedElement: CodeCheck = {
  name: "shared-element",
  category: "bugs",
  severity: "high",
  title: "Every row of a table is the same object",
  description: `\`[[0] * n] * m\`, \`dict.fromkeys(keys, [])\` and \`Array(n).fill([])\` put one object in every place,
and the code then changes one of them. A table whose rows are replaced, or only read, is left alone.`,
  advice: "Make a new element for each place: with a comprehension, or with Array.from.",
  languages: ["javascript", "python"],
  on: ["binary", "call"],
  find(node, source) {
    const element = repeatedIn(source, node);
    if (!element || !isMutable(source, element)) return;
    const holder = source.parentOf(source.wrapped(node));
    const name = source.is(holder, "declarator", "assignment") ? holder?.children[0] : undefined;
    if (!name || !source.is(name, "name")) return;
    const rows = usesOf(source, name.text, source.enclosing(node, "function") ?? source.root)
      .map((use) => source.parentOf(use))
      .filter((row): row is SyntaxNode => source.is(row, "index"));
    const change = rows.map((row) => source.parentOf(row)).find((part) => part && isChange(source, part));
    if (!change || rows.some((row) => isWritten(source, row))) return;
    const explanation = `${source.show(element)} is made once and stands in every place, so ${source.show(change)} changes them all.`;
    return { at: node, explanation };
  },
};

function repeatedIn(source: SourceTree, node: SyntaxNode): SyntaxNode | undefined {
  const product = binaryOf(source, node);
  if (product) return product.operator === "*" && product.left.type === "list" ? product.left.children[0] : undefined;
  const call = invocationOf(source, node);
  if (call && calleeOf(call) === "dict.fromkeys") return call.arguments[1];
  return call?.name === "fill" && /^(new )?Array\(/.test(call.receiverText ?? "") ? call.arguments[0] : undefined;
}

function isMutable(source: SourceTree, element: SyntaxNode): boolean {
  return source.is(element, "map") || /^(\[|(new )?Array\(|new (Set|Map)\(|(set|list|dict)\()/.test(element.text);
}

function isChange(source: SourceTree, part: SyntaxNode): boolean {
  return (
    source.is(part, "index", "member") && (isWritten(source, part) || /\.(append|push|add|extend|set)$/.test(part.text))
  );
}
