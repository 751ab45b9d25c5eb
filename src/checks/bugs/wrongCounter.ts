import type { CodeCheck } from "../check";
import { binaryOf, isWritten } from "../tree/expressions";
import { counterOf } from "../tree/rounds";
import { descendants } from "../tree/source";
import { loopOf } from "../tree/statements";
import { usesOf } from "../tree/variables";

export const wrongCounter: CodeCheck = {
  name: "wrong-counter",
  category: "bugs",
  severity: "high",
  title: "An inner loop uses the outer loop's counter",
  description: `The head of an inner \`for\` loop steps or tests the counter of the loop around it in place of its own,
or starts that counter again.`,
  advice: "Give the inner loop its own counter in all three parts of its head.",
  languages: ["javascript", "java", "go", "php", "csharp"],
  on: ["for"],
  find(node, source) {
    const outerLoop = source.enclosing(node, "for", "function");
    const [own, outer] = [counterOf(source, node), outerLoop && counterOf(source, outerLoop)];
    const { initializer, condition, step, body } = loopOf(source, node) ?? {};
    if (!own || !outer || !initializer || !condition || !body || !step || !source.is(step, "update")) return;
    if (own.name === outer.name) {
      const restarts = initializer.text.startsWith(`${own.name} =`) && /^[01]$/.test(own.start);
      const isLeftAfter = descendants(outerLoop ?? node).some(
        (part) => part.start > node.end && source.is(part, "break", "return"),
      );
      const explanation = `This starts ${source.show(step.children[0] ?? step)} again, which the loop around it is still counting with.`;
      return restarts && !isLeftAfter ? { at: initializer, explanation } : undefined;
    }
    const tested = binaryOf(source, condition)?.left.text;
    const isWrittenInBody = (name: string) => usesOf(source, name, body).some((use) => isWritten(source, use));
    if (isWrittenInBody(own.name) || isWrittenInBody(outer.name)) return;
    const stepped = step.children[0]?.text;
    if (tested === own.name && stepped === outer.name && usesOf(source, outer.name, condition).length === 0) {
      const explanation = `The loop tests \`${own.name}\` and steps \`${outer.name}\`, so its condition never changes.`;
      return { at: step, explanation, replacement: step.text.replace(outer.name, () => own.name) };
    }
    if (stepped !== own.name || tested !== outer.name || usesOf(source, own.name, condition).length > 0) return;
    if (!/^[<>]/.test(binaryOf(source, condition)?.operator ?? "")) return;
    const explanation = `The loop steps \`${own.name}\` and tests \`${outer.name}\`, so its steps never end it.`;
    return { at: condition, explanation, replacement: condition.text.replace(outer.name, () => own.name) };
  },
};
