// HTTP methods, as code names them.
import { writtenName } from "../../flow/evaluator/names";
import type { Routing } from "../../rules/routing/calls/schema";
import { flattened, type Operand } from "./operands";

export const ANY_METHOD = "ANY";
export const METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"];

const NAMED_FOR_METHOD = /^(?:map|add_|method)?(get|post|put|patch|del(?:ete)?|head|options|any|all)$/i;
const OTHER_WORDS: Record<string, string> = { DEL: "DELETE", ALL: ANY_METHOD, "*": ANY_METHOD };

/** `get`, `MapGet`, `add_get` and `MethodGet` are all for `GET`. */
export function methodInName(name: string): string | undefined {
  const word = NAMED_FOR_METHOD.exec(name)?.[1];
  return word && methodsInText(word)[0];
}

export function methodsInText(text: string): string[] {
  return (text.toUpperCase().match(/[A-Z*]+/g) ?? []).map((word) => OTHER_WORDS[word] ?? word);
}

/** One that cannot be told is any. */
export function methodsOf(operand: Operand, { constants = [] }: Routing): string[] {
  return flattened(operand).flatMap(({ value, expression }) => {
    const names = [...value.apis.map(({ path }) => path), (expression && writtenName(expression)) ?? ""];
    const text = value.text ?? constants.find(({ api }) => names.includes(api))?.methods ?? "";
    const named = names.flatMap((name) => methodInName(name.slice(name.lastIndexOf(".") + 1)) ?? []);
    return [methodsInText(text), named.slice(0, 1)].find(({ length }) => length > 0) ?? ANY_METHOD;
  });
}
