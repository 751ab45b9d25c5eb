import type { SyntaxNode } from "../../languages/syntax";
import type { CodeCheck } from "../check";
import type { SourceTree } from "../tree/source";
import { alwaysJumps, expressionOf } from "../tree/statements";
import { isTestCode } from "../testCode";

export const unreachableCode: CodeCheck = {
  name: "unreachable-code",
  category: "bugs",
  severity: "medium",
  title: "Code can never run",
  description: `A statement follows a \`return\`, \`throw\`, \`break\` or \`continue\`, or an \`if\` whose branches all
end in one. Hoisted declarations, labels, a spare \`break\` or bare \`return\`, and the \`yield\` that makes a function
a generator are left alone, and so is a test that fails on purpose.`,
  advice: "Move the code above the statement that leaves, or remove it.",
  on: ["block", "case"],
  find(node, source) {
    const position = node.children.findIndex((statement) => alwaysJumps(source, statement));
    const jump = node.children[position];
    if (!jump) return;
    const next = node.children.slice(position + 1).find((statement) => !isHoisted(source, statement));
    if (!next || isHarmless(source, next, jump)) return;
    // A template's own directives, which are text to the grammar, may put the two in different branches.
    const hasDirective =
      source.masked.path.endsWith(".blade.php") && /@\w/.test(source.root.text.slice(jump.end, next.start));
    if (hasDirective) return;
    const cause = source.is(jump, "if") ? "every branch of the `if`" : source.show(source.firstLineOf(jump));
    return {
      at: source.firstLineOf(next),
      explanation: `This is never reached, because ${cause} above it leaves first.`,
    };
  },
};

function isHoisted(source: SourceTree, statement: SyntaxNode): boolean {
  const isBareVar = statement.type === "variable_declaration" && !statement.text.includes("=");
  const isDefinition = source.is(statement, "function", "class", "type") && source.language !== "python";
  return isBareVar || isDefinition || (source.is(statement, "inert") && statement.type !== "preproc_if");
}

function isHarmless(source: SourceTree, statement: SyntaxNode, jump: SyntaxNode): boolean {
  const expression = expressionOf(source, statement);
  if (isTestCode(source.masked.path) && source.is(expressionOf(source, jump), "throw")) return true;
  if (/label|^else$|^preproc/.test(statement.type)) return true;
  if (source.is(expression, "catch", "finally", "break", "yield", "string", "assert", "goto")) return true;
  if (source.is(expression, "return") && expression.children.length === 0) return true;
  // A last resort after branches that cover every case does no harm.
  return source.is(jump, "if") && (source.is(expression, "throw") || /^panic\(/.test(expression.text));
}
