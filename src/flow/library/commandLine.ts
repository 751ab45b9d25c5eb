// Which words of a command line a program may take for options, when no shell takes part.
import { INPUT } from "../../rules/vocabulary";
import { asText, exactItems, hasShape } from "../state/contents";
import type { Store } from "../state/store";
import { textOf, type Value } from "../state/value";

const ENDS_OPTIONS = /^--(end-of-options)?$/;
const TAKES_VALUE =
  /^(-[a-zA-Z]|--(message|file|author|date|branch|output|regexp|glob|grep|format|name|url|data[\w-]*|header|user))$/;

export function wordsReadAsOptions(store: Store, operands: readonly Value[]): Value[] {
  const words = operands.flatMap(wordsOf).map((word) => asText(store, word));
  const end = words.findIndex((word) => ENDS_OPTIONS.test(textOf(word)));
  return words.slice(0, end < 0 ? undefined : end).filter((word, position) => {
    const previous = words[position - 1];
    return textOf(word).startsWith(INPUT) && !(previous && TAKES_VALUE.test(textOf(previous)));
  });
}

/** Those at positions that are not known come last. */
function wordsOf(operand: Value): Value[] {
  if (!hasShape(operand, "list")) return [operand];
  return exactItems(operand) ?? operand.objects.flatMap((list) => list.entries().map(([, word]) => word));
}
