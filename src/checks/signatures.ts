import { count } from "../core/text";
import type { CheckInfo } from "./check";
import { isCallable } from "./tree/definitions";
import type { LanguageName } from "../languages/description";
import type { Call, Definition, Outline, Parameter } from "../languages/outline";
import type { Arguments } from "./tree/parameters";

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

export function changedSignatures(before: Outline, after: Outline, textAfter: string): SignatureChange[] {
  const current = overloadsByName(after);
  const shapeOf = (overloads: Definition[]) => JSON.stringify(overloads.map(({ parameters }) => parameters));
  // Elsewhere a function can move to another file and keep its callers.
  const isBoundToFile = /^(javascript|python)$/.test(after.language) && !after.imports.some(({ name }) => name === "*");
  return [...overloadsByName(before)].flatMap(([key, old]) => {
    const overloads = current.get(key) ?? [];
    const [{ name, kind, parent }] = old;
    const isMentioned = () => textAfter.split(/[^$\w\P{ASCII}]+/u).includes(name);
    const isGone = () => isBoundToFile && kind === "function" && parent === undefined && !isMentioned();
    const hasChanged = overloads.length > 0 ? shapeOf(old) !== shapeOf(overloads) : isGone();
    return hasChanged && !overloads.some(({ isWrapped }) => isWrapped) ? [{ before: old, after: overloads }] : [];
  });
}

/** Why the change breaks the call, if it does. */
export function misfitOf(call: Call, { before, after }: SignatureChange, language: LanguageName): string | undefined {
  const [first] = after;
  if (!first) return `\`${before[0].name}\` was removed or renamed, and this call still uses it.`;
  // `Class.method(object)` passes the receiver as an argument.
  const isUnbound = language === "python" && call.receiver !== undefined && call.receiver === first.owner;
  const isStatic = isUnbound && !/\(\s*self\b/.test(first.signature);
  if (call.hasSpread || (isUnbound && !isStatic)) return undefined;
  const misfits = (overloads: Definition[]) => overloads.map(({ parameters }) => misfit(call, parameters, language));
  if (misfits(before).every(Boolean) || !misfits(after).every(Boolean)) return undefined;
  return `The signature is now \`${first.signature}\`, and this call ${misfits(after)[0]}.`;
}

/** It continues "This call …". */
export function misfit(call: Arguments, parameters: readonly Parameter[], language: LanguageName): string | undefined {
  const takes = (kind: Parameter["kind"]) => parameters.some((parameter) => parameter.kind === kind);
  // Ruby gathers keywords into one last argument for a method that takes none.
  const gathers = language === "ruby" && !takes("keyword") && !takes("keywordRest") && call.keywords.length > 0;
  const [given, keywords] = gathers ? [call.positionalCount + 1, []] : [call.positionalCount, call.keywords];
  const positional = parameters.filter(({ kind }) => kind === "positional");
  if (given > positional.length && !takes("rest")) {
    return `passes ${count(given, "argument")} where it takes ${positional.length}`;
  }
  const open = [...positional.slice(given), ...parameters.filter(({ kind }) => kind === "keyword")];
  const unknown = keywords.find((keyword) => !open.some(({ name }) => name === keyword));
  if (unknown && !takes("keywordRest")) return `passes \`${unknown}\`, which it does not take by that name`;
  const missing = open.find(({ name, isOptional }) => !isOptional && !keywords.includes(name));
  return missing && `passes nothing for \`${missing.name}\``;
}

function overloadsByName({ definitions }: Outline): Map<string, SignatureChange["before"]> {
  const byName = new Map<string, SignatureChange["before"]>();
  for (const definition of definitions.filter((other) => isCallable(other) && !other.isAnonymous)) {
    const key = JSON.stringify([definitions[definition.parent ?? -1]?.name, definition.owner, definition.name]);
    const earlier = byName.get(key);
    byName.set(key, earlier ? [...earlier, definition] : [definition]);
  }
  return byName;
}
