import type { SyntaxNode } from "../../languages/syntax";
import type { CodeCheck } from "../check";
import { invocationOf } from "../tree/expressions";
import { descendants, type SourceTree } from "../tree/source";
import { alwaysJumps, statementsOf } from "../tree/statements";

export const loopRunsOnce: CodeCheck = {
  name: "loop-runs-once",
  category: "bugs",
  severity: "high",
  title: "A loop always returns in its first round",
  description: `A loop that searches or accumulates returns on every path through its body, so it looks at one
element only. A loop that just takes the first element is left alone.`,
  advice: "Move the last return out of the loop.",
  skipsTests: true,
  on: ["for", "forEach"],
  find(node, source) {
    const body = node.field("body");
    const last = statementsOf(source, body).at(-1);
    if (!body || !last || !alwaysJumps(source, last)) return;
    const parts = source.ownNodesOf(body);
    if (parts.some((part) => source.is(part, "continue", "goto", "break", "yield"))) return;
    const returns = parts.filter((part) => source.is(part, "return"));
    const final = returns.at(-1);
    if (!final || final.start < last.start) return;
    const searches = returns.length > 1 && /^return\s+(true|false|-1|null|nil|none);?$/i.test(final.text);
    if (!searches && !(final === last && accumulates(source, parts, final))) return;
    const explanation = "Every path through the loop's body returns, so nothing after the first element is looked at.";
    return { at: source.firstLineOf(final), explanation };
  },
};

function accumulates(source: SourceTree, parts: SyntaxNode[], final: SyntaxNode): boolean {
  const returned = descendants(final).filter((part) => source.is(part, "name"));
  return parts.some((part) => {
    const call = invocationOf(source, part);
    const isUpdate =
      source.is(part, "update", "assignment") && part.tokens.some((token) => /^(\+\+|[+*.]=)$/.test(token));
    const target = isUpdate
      ? part.children[0]?.text
      : /^(append|push|add)$/i.test(call?.name ?? "") && call?.receiverText;
    return returned.some(({ text }) => text === target);
  });
}
