import type { SyntaxNode } from "../../languages/syntax";
import type { CodeCheck } from "../check";
import { invocationOf } from "../tree/expressions";
import type { SourceTree } from "../tree/source";
import { usesOf, variableOf } from "../tree/variables";

export const lateBinding: CodeCheck = {
  name: "late-binding",
  category: "bugs",
  severity: "medium",
  title: "A callback sees only the loop's last value",
  description: `A function made in a loop reads the loop's variable, and is kept to run later: by a timer, as a
listener, or in a list. With \`var\` in JavaScript, and always in Python, all such functions share one variable.`,
  advice: "Declare the variable with let in JavaScript. In Python, bind it as a default argument.",
  languages: ["javascript", "python"],
  skipsTests: true,
  on: ["for", "forEach"],
  find(node, source) {
    const body = node.field("body");
    const name =
      source.language === "python" ? node.field("left")?.text : /^for\s*\(\s*var\s+([\w$]+)/.exec(node.text)?.[1];
    if (!body || !name) return;
    const callbacks = source.ownNodesOf(body).filter((part) => isKeptForLater(source, part));
    const use = callbacks
      .flatMap((callback) => usesOf(source, name, callback.field("body") ?? callback))
      .find((mention) => variableOf(source, mention)?.scope === (source.enclosing(node, "function") ?? source.root));
    const leaves = source.ownNodesOf(body).some((part) => source.is(part, "break", "return", "await", "yield"));
    if (!use || leaves) return;
    return {
      at: use,
      explanation: `By the time this runs, the loop has ended and ${source.show(use)} holds its last value.`,
    };
  },
};

const RUNS_LATER =
  /^(set(Timeout|Interval|Immediate)|addEventListener|then|push|append|call_(later|soon)|add_done_callback)$/;

function isKeptForLater(source: SourceTree, node: SyntaxNode): boolean {
  const taker = source.is(node, "function") ? invocationOf(source, source.parentOf(source.parentOf(node))) : undefined;
  return taker !== undefined && taker.arguments.includes(node) && RUNS_LATER.test(taker.name);
}
