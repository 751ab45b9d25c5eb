import type { Span } from "../../core/document";
import { walkExpression } from "../../languages/walk";
import { writtenName } from "../evaluator/names";
import type { Frame } from "../run";
import { testsAround } from "./testsAround";

const SELECTS = /^(?:test|match|fullmatch|matches|includes|has|contains|__contains__|in_array|include\?|startsWith)$/i;

/** Whether a copy by key is made only for the keys that a pattern or a table selects, so that most fields stay behind. */
export function isCopyOfSelectedKeys({ definition }: Frame, at: Span): boolean {
  let isSelected = false;
  for (const test of definition ? testsAround(definition.body, at) : []) {
    walkExpression(test, (node) => {
      const isInTable = node.kind === "call" && node.isImplied === true && writtenName(node) === "hasOwnProperty";
      isSelected ||= isInTable || (node.kind === "call" && SELECTS.test(writtenName(node) ?? ""));
      // What is asked for its absence leaves only a few fields out.
      return node.kind !== "not";
    });
  }
  return isSelected;
}
