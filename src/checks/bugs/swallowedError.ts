import type { SyntaxNode } from "../../languages/syntax";
import type { CodeCheck } from "../check";
import { descendants, type SourceTree } from "../tree/source";
import { bodyOf, statementsOf } from "../tree/statements";

export const swallowedError: CodeCheck = {
  name: "swallowed-error",
  category: "completeness",
  severity: "low",
  title: "An error is silently ignored",
  description: `A handler catches every error, or an I/O or database error, and does nothing; or Go code tests
\`err != nil\` and does nothing. It is left alone when a comment explains it, when the error is named \`ignored\` or
\`_\`, when the guarded code only cleans up, and when that code returns and a fallback follows.`,
  advice: "Handle or log the error, catch only the one you expect, or say in a comment why it does not matter.",
  skipsTests: true,
  on: ["catch", "if"],
  find(node, source) {
    const isGoTest =
      source.language === "go" && node.field("condition")?.text === "err != nil" && !node.field("alternative");
    if (source.is(node, "if") && !isGoTest) return;
    const body = bodyOf(source, node);
    if (statementsOf(source, body).some(({ text }) => text !== "...") || hasComment(source, node)) return;
    if (!isGoTest && (!catchesBroadly(node, body) || isBestEffort(source, node))) return;
    const explanation = "Nothing is done with the error, so a failure here looks like success.";
    return { at: source.firstLineOf(node), explanation };
  },
};

const BROAD = /\b(Base|Runtime|IO|SQL)?Exception\b|\b(Throwable|StandardError)\b/;
const CLEANS_UP =
  /^_?(close|dispose|destroy|unlink|rm|kill|terminate|shutdown|cancel|abort|release|stop|clean|disconnect|rollback|flush|(delete|remove)$)/i;

function catchesBroadly(handler: SyntaxNode, body: SyntaxNode | undefined): boolean {
  const caught = handler.children.filter((part) => part !== body && part.type !== "exception_variable");
  const header = caught.map(({ text }) => text).join(" ");
  if (/\b(_|ignored?|expected|unused)\w*\b|\bwhen\b/.test(header)) return false;
  return caught.every(({ role }) => role === "parameter") || BROAD.test(header);
}

function hasComment(source: SourceTree, node: SyntaxNode): boolean {
  const { masked } = source;
  // A comment after the last statement of a Python or Ruby handler may lie outside its node.
  const end = /^(python|ruby)$/.test(source.language) ? masked.lineEnd(masked.lineAt(node.end) + 1) : node.end;
  const text = masked.text.slice(node.start, Math.max(end, masked.lineEnd(masked.lineAt(node.end))));
  return /(\/\/|\/\*|#)(?!\s*TODO)/.test(text);
}

function isBestEffort(source: SourceTree, handler: SyntaxNode): boolean {
  const attempt = source.parentOf(handler);
  const guarded = (attempt?.children ?? []).filter((part) => part.end <= handler.start && !source.is(part, "catch"));
  const parts = guarded.flatMap((part) => descendants(part));
  const hasFallback =
    attempt !== undefined &&
    (source.siblingOf(attempt, 1) !== undefined || attempt.childOfType("else_clause") !== undefined);
  if (hasFallback && parts.some((part) => source.is(part, "return", "break", "continue"))) return true;
  const calls = parts.filter((part) => source.is(part, "call"));
  const cleansUp = calls.some((call) => CLEANS_UP.test(/(\w+)\s*(\(|$)/.exec(call.text)?.[1] ?? ""));
  return (
    calls.length === 0 || (cleansUp && calls.length <= 2) || source.enclosing(handler, "catch", "finally") !== undefined
  );
}
