import type { CallingRules } from "../language";

const TYPESCRIPT_FILE = /\.([cm]?tsx?|vue|svelte)$/i;

export const calling: CallingRules = {
  mayOmit: (parameter, code, path) => !TYPESCRIPT_FILE.test(path) && isTested(parameter, code),
  readsAnyArguments: /\barguments[.[]|\(arguments\b|, arguments\)/,
};

/** Plain JavaScript has no mark for an optional parameter: the body tests whether it was given. */
function isTested(parameter: string, code: string): boolean {
  const variable = `(?<![\\w$.])${parameter.replaceAll("$", "\\$")}(?![\\w$])`;
  const beforeOperator = `${variable}\\s*(&&|\\|\\||\\?|[!=]==?\\s*(null|undefined)\\b)`;
  const afterOperator = `(!|\\btypeof)[\\s(]*${variable}(?!\\s*[.[(])`;
  const asCondition = `\\b(if|while)\\s*\\(\\s*${variable}\\s*\\)`;
  return new RegExp([beforeOperator, afterOperator, asCondition].join("|")).test(code);
}
