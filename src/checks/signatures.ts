import { groupBy } from "../core/groupBy";
import { count } from "../core/text";
import { FRONT_ENDS } from "../languages";
import type { CallingRules } from "../languages/language";
import { definitionsOf } from "../program/symbols";
import type { ArgumentShape, Definition, FileSymbols, ParameterShape } from "../program/symbols";
import type { CheckInfo } from "./check";

/** Each side holds all overloads. A function that is gone has none after. */
export interface SignatureChange {
  before: [Definition, ...Definition[]];
  after: Definition[];
}

export const brokenCall: CheckInfo = {
  name: "broken-call",
  category: "bugs",
  severity: "high",
  title: "A call no longer fits its function",
  description: `In a review of changes: a function's parameters changed, and a call anywhere in the workspace that
fitted the old ones has too few arguments, too many, or a keyword that is gone. A JavaScript or Python function that
was removed and is still imported and called counts too. Calls on an object of unknown class, calls that spread a
list, and decorated functions are left alone. Argument types are not compared.`,
  advice: "Update the call, or keep the function compatible with it.",
};

export function changedSignatures(before: FileSymbols, after: FileSymbols, textAfter: string): SignatureChange[] {
  const current = overloadsByName(after);
  const shapeOf = (overloads: Definition[]) => JSON.stringify(overloads.map(parametersOf));
  // Elsewhere a function can move to another file and keep its callers.
  const isBoundToFile = FRONT_ENDS[after.language].fileModules !== undefined && !after.passesOnUnnamed;
  return [...overloadsByName(before)].flatMap(([key, old]) => {
    const overloads = current.get(key) ?? [];
    const [{ name, kind, scope }] = old;
    const isMentioned = () => textAfter.split(/[^$\w\P{ASCII}]+/u).includes(name);
    const isGone = () => isBoundToFile && kind === "function" && scope === undefined && !isMentioned();
    const hasChanged = overloads.length > 0 ? shapeOf(old) !== shapeOf(overloads) : isGone();
    const takesAnything = overloads.some(({ callable }) => callable?.readsAnyArguments || callable?.isGetter);
    return hasChanged && !takesAnything ? [{ before: old, after: overloads }] : [];
  });
}

/** How a call that fitted before the change does not fit after it, if so. It continues "This call …". */
export function newMisfit(
  call: ArgumentShape,
  { before, after }: SignatureChange,
  rules?: CallingRules,
): string | undefined {
  const misfits = (overloads: Definition[]) => overloads.map((overload) => misfit(call, parametersOf(overload), rules));
  return misfits(before).every(Boolean) || !misfits(after).every(Boolean) ? undefined : misfits(after)[0];
}

/** It continues "This call …". */
export function misfit(
  call: ArgumentShape,
  parameters: readonly ParameterShape[],
  { gathersKeywords }: CallingRules = {},
): string | undefined {
  const takes = (kind: ParameterShape["kind"]) => parameters.some((parameter) => parameter.kind === kind);
  const gathers = gathersKeywords && !takes("keyword") && !takes("keywordRest") && call.keywords.length > 0;
  const [given, keywords] = gathers ? [call.positionalCount + 1, []] : [call.positionalCount, call.keywords];
  const positional = parameters.filter(({ kind }) => kind === "positional");
  if (given > positional.length && !takes("rest")) {
    return `passes ${count(given, "argument")} where it takes ${positional.length}`;
  }
  const open = [...positional.slice(given), ...parameters.filter(({ kind }) => kind === "keyword")];
  const unknown = keywords.find((keyword) => !open.some(({ name }) => name === keyword));
  if (unknown && !takes("keywordRest")) return `passes \`${unknown}\`, which it does not take by that name`;
  const missing = open.find(({ name, isOptional }) => !isOptional && !keywords.includes(name));
  if (!missing) return undefined;
  return `passes nothing for ${missing.name ? `\`${missing.name}\`` : `parameter ${parameters.indexOf(missing) + 1}`}`;
}

function parametersOf({ callable }: Definition): ParameterShape[] {
  return callable?.parameters ?? [];
}

function overloadsByName(file: FileSymbols): Map<string, SignatureChange["before"]> {
  const functions = definitionsOf(file).filter(({ callable, isAnonymous }) => callable && !isAnonymous);
  return groupBy(functions, ({ scope = -1, owner, name }) =>
    JSON.stringify([file.declarations[scope]?.name, owner, name]),
  );
}
