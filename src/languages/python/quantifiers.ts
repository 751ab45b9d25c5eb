import type { Expression } from "../ir";
import type { SyntaxNode } from "../syntax";
import { callMethod, returning } from "../build";
import type { PythonLowering } from "./scope";

const METHODS = new Map([
  ["any", "<some>"],
  ["all", "<every>"],
]);
const COMPREHENSIONS = new Set(["generator_expression", "list_comprehension"]);

/** `any(test for item in items)` asks the items whether a function accepts one, so the test can be a guard. */
export function quantifier(lowering: PythonLowering, call: SyntaxNode): Expression | undefined {
  const method = METHODS.get(call.field("function")?.text ?? "");
  const given = call.field("arguments");
  const asked = given?.type === "argument_list" && given.children.length === 1 ? given.children[0] : given;
  if (!method || !asked || !COMPREHENSIONS.has(asked.type)) return undefined;
  const [test, clause, further] = asked.children;
  const item = clause?.field("left");
  if (!test || further || item?.type !== "identifier" || test.text.includes(":=")) return undefined;
  const items = lowering.expression(clause?.field("right"));
  const definition = lowering.function(asked, () => ({
    name: "",
    parameters: [{ name: item.text, start: item.start, end: item.end, decorators: [] }],
    body: [returning(test, lowering.expression(test))],
  }));
  return callMethod(call, items, method, { kind: "function", definition });
}
