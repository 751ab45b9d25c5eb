import { soleCalleeOf } from "../tree/callees";
import type { Check } from "../check";
import { invocationOf } from "../tree/expressions";
import { argumentsOf, parametersOf } from "../tree/parameters";
import { misfit } from "../signatures";
import { isTried } from "../tree/statements";

export const wrongArguments: Check = {
  name: "wrong-arguments",
  category: "bugs",
  severity: "high",
  title: "A call does not fit its function",
  description: `A call of a function or method of the same file has too few arguments, too many, or a keyword that it
does not take. Decorated functions, calls that spread a list, and calls inside a \`try\` are left alone.`,
  advice: "Pass the arguments that the function takes.",
  languages: ["python"],
  skipsTests: true,
  on: ["call"],
  find(node, source) {
    const callee = soleCalleeOf(source, node);
    const receiver = invocationOf(source, node)?.receiverText;
    if (!callee || receiver === "cls" || isTried(source, node)) return;
    const given = argumentsOf(source, node);
    const parameters = parametersOf(source, callee);
    const isOwnClass = source.enclosing(callee, "class") === source.enclosing(node, "class");
    if (given.hasSpread || (receiver && (parameters[0]?.name !== "self" || !isOwnClass))) return;
    const problem = misfit(given, parameters.slice(receiver ? 1 : 0), source.language);
    if (!problem) return;
    const line = source.masked.locate(callee.start, callee.start).line;
    return {
      at: source.firstLineOf(node),
      explanation: `For the function defined on line ${line}, this call ${problem}.`,
    };
  },
};
