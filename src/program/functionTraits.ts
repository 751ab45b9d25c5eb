import type { Expression, FunctionDefinition, Loop } from "../languages/ir";
import { walkFunction, walkStatements } from "../languages/walk";

/** What a function's code says of it, with that of the functions inside it. */
export interface FunctionTraits {
  /** The variables that it may take from the scopes around it. */
  readonly outerNames: readonly string[];
  /** It is short and calls nothing, as an accessor is. */
  readonly isTrivial: boolean;
  /** How many expressions it has. */
  readonly size: number;
}

const MOST_TRIVIAL_EXPRESSIONS = 40;

const known = new WeakMap<FunctionDefinition, FunctionTraits>();

export function traitsOf(definition: FunctionDefinition): FunctionTraits {
  let traits = known.get(definition);
  if (!traits) known.set(definition, (traits = readTraits(definition)));
  return traits;
}

const assignedInLoops = new WeakMap<Loop, Set<string>>();

export function variablesAssignedIn(loop: Loop): ReadonlySet<string> {
  const assigned = assignedInLoops.get(loop) ?? new Set<string>();
  if (assignedInLoops.has(loop)) return assigned;
  walkStatements([loop], (node) => {
    if (node.kind === "assign" && node.target.kind === "name") assigned.add(node.target.name);
    return node.kind !== "function";
  });
  assignedInLoops.set(loop, assigned);
  return assigned;
}

/** Its parameters, its receiver and its other variables. */
export function ownNamesOf({ parameters, receiver, locals }: FunctionDefinition): Set<string> {
  return new Set([...parameters.map(({ name }) => name), ...(receiver ? [receiver] : []), ...locals]);
}

function readTraits(definition: FunctionDefinition): FunctionTraits {
  const names = new Set<string>();
  let [size, isPlain] = [0, true];
  walkFunction(definition, (node: Expression) => {
    size += 1;
    isPlain &&= node.kind !== "call" && node.kind !== "function";
    if (node.kind === "name") names.add(node.name);
    else if (node.kind === "function") {
      const inner = traitsOf(node.definition);
      for (const name of inner.outerNames) names.add(name);
      size += inner.size;
      return false;
    }
    return true;
  });
  for (const name of ownNamesOf(definition)) names.delete(name);
  return { outerNames: [...names], isTrivial: isPlain && size <= MOST_TRIVIAL_EXPRESSIONS, size };
}
