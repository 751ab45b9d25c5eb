import type { SyntaxNode } from "../../languages/syntax";
import type { CodeCheck } from "../check";
import { isElseIf } from "../tree/statements";

const MAX_DEPTH = 6;

export const deepNesting: CodeCheck = {
  name: "deep-nesting",
  category: "readability",
  severity: "low",
  title: "Code is nested very deeply",
  description: `Conditions, loops and switches are nested more than ${MAX_DEPTH} deep in one function. An
\`else if\` adds no level. A function gets one finding at most.`,
  advice: "Return early, or move the inner part into a function of its own.",
  skipsTests: true,
  on: ["function"],
  find(node, source) {
    const depths = new Map<SyntaxNode | undefined, number>();
    for (const part of source.ownNodesOf(node)) {
      const nests = source.is(part, "if", "switch", "while", "for", "forEach") && !isElseIf(source, part);
      const depth = (depths.get(source.parentOf(part)) ?? 0) + Number(nests);
      depths.set(part, depth);
      if (depth <= MAX_DEPTH) continue;
      return {
        at: source.firstLineOf(part),
        explanation: `This stands inside ${MAX_DEPTH} other conditions and loops.`,
      };
    }
    return undefined;
  },
};
