import type { CodeCheck } from "../check";
import { statementsOf } from "../tree/statements";

export const returnInFinally: CodeCheck = {
  name: "return-in-finally",
  category: "bugs",
  severity: "medium",
  title: "A return in finally hides errors",
  description: `A \`finally\` block always returns, which discards any error in flight and any value that the \`try\`
returned.`,
  advice: "Move the return after the finally block.",
  languages: ["javascript", "python", "java", "php", "ruby"],
  skipsTests: true,
  on: ["finally"],
  find(node, source) {
    const statement = node.children
      .flatMap((part) => statementsOf(source, part))
      .find((part) => source.is(part, "return"));
    const explanation = "This return replaces whatever the try block threw or returned, so an error there is lost.";
    return statement && { at: source.firstLineOf(statement), explanation };
  },
};
