import type { SyntaxNode } from "../../languages/syntax";
import { binaryOf, invocationOf, isWritten } from "./expressions";
import { descendants, type SourceTree } from "./source";
import { loopOf } from "./statements";
import { usesOf } from "./variables";

/** The variable that a counting loop starts, and the code of its first value. */
export function counterOf(source: SourceTree, loop: SyntaxNode): { name: string; start: string } | undefined {
  const { counting } = source.description;
  if (counting) {
    const [target, range] = [loop.field("left"), invocationOf(source, loop.field("right"))];
    if (!target || !source.is(target, "name") || range?.name !== counting || range.receiver) return undefined;
    return { name: target.text, start: (range.arguments.length > 1 && range.arguments[0]?.text) || "0" };
  }
  const initializer = source.is(loop, "for") ? loopOf(source, loop)?.initializer : undefined;
  const [, name, start] = /^(?:\w+\s+)?(\$?\w+)\s*:?=\s*([^,;]+);?$/.exec(initializer?.text ?? "") ?? [];
  return name && start ? { name, start } : undefined;
}

/** The counter of a loop that starts at 0, with the parts of its body that the first round is sure to run. */
export function firstRoundOf(
  source: SourceTree,
  loop: SyntaxNode,
): { counter: string; parts: SyntaxNode[] } | undefined {
  const [counter, body] = [counterOf(source, loop), loop.field("body")];
  if (counter?.start !== "0" || !body) return undefined;
  if (usesOf(source, counter.name, body).some((use) => isWritten(source, use))) return undefined;
  const jump = descendants(body).find((part) => source.is(part, "continue", "break", "return", "throw", "goto"));
  const isConditional = (part: SyntaxNode) => {
    const parent = source.parentOf(part);
    if (source.is(parent, "if")) return part.role !== "condition";
    return /^(&&|\|\||\?\?)$/.test(binaryOf(source, parent)?.operator ?? "") && parent?.children[0] !== part;
  };
  const isSure = (part: SyntaxNode) =>
    part === body ||
    !(
      isConditional(part) ||
      source.is(part, "function", "ternary", "try", "switch", "while", "for", "forEach") ||
      /comprehension|generator|^with_|^switch_/.test(part.type)
    );
  const parts = descendants(body, isSure).filter((part) => isSure(part) && part.start <= (jump?.start ?? Infinity));
  return { counter: counter.name, parts };
}
