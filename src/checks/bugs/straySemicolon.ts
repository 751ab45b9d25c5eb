import type { CodeCheck } from "../check";

export const straySemicolon: CodeCheck = {
  name: "stray-semicolon",
  category: "bugs",
  severity: "high",
  title: "A semicolon ends a condition or a loop early",
  description: `A semicolon right after the head of an \`if\` or a loop is its whole body, and the block that follows
runs once whatever happens. A loop with an empty body and no such block is left alone.`,
  advice: "Remove the semicolon.",
  languages: ["javascript", "java", "php", "csharp"],
  on: ["if", "while", "for", "forEach"],
  find(node, source) {
    const body = node.field("consequence") ?? node.field("body");
    if ((body && body.text !== ";") || !/\)\s*;$/.test(node.text) || node.field("alternative")) return;
    const next = source.siblingOf(node, 1);
    const { masked } = source;
    const indentOf = (offset: number) => masked.lineText(masked.lineAt(offset)).search(/\S/);
    const isMeantAsBody =
      next && (source.is(next, "block") || (source.is(node, "if") && indentOf(next.start) > indentOf(node.start)));
    if (!isMeantAsBody) return;
    const explanation = "The semicolon is the whole body, so the code after it always runs, and runs once.";
    return { at: node, explanation, replacement: node.text.replace(/\s*;$/, "") };
  },
};
