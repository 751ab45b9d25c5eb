import type { CodeCheck } from "../check";
import { descendants } from "../tree/source";

const MAX_LINES = 200;

export const longFunction: CodeCheck = {
  name: "long-function",
  category: "readability",
  severity: "low",
  title: "A function is very long",
  description: `A function has more than ${MAX_LINES} lines of its own code. Comments, blank lines, nested functions
and the insides of literal tables and markup do not count.`,
  advice: "Move its separate steps into functions of their own.",
  skipsTests: true,
  on: ["function"],
  find(node, source) {
    const { masked } = source;
    if (masked.lineAt(node.end) - masked.lineAt(node.start) < MAX_LINES) return;
    const parts = descendants(node, (part) => {
      const isData = source.is(part, "list", "map", "string") || /^(jsx_|literal_value|.*initializer)/.test(part.type);
      return part === node || !(isData || source.is(part, "function", "class"));
    });
    const lines = new Set(parts.map(({ start }) => masked.lineAt(start))).size;
    // The function around a whole module or class is not read as one.
    const isContainer = parts.filter((part) => source.is(part, "function")).length > lines / 10;
    if (lines <= MAX_LINES || isContainer) return;
    const explanation = `It has ${lines} lines of its own code, too many to follow at once.`;
    return { at: node.field("name") ?? source.firstLineOf(node), explanation };
  },
};
