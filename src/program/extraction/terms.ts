// Constructors for terms. A chain of members and calls that is too long is taken as unknown, which bounds a term's size.
import { type Declaration, lastNameOf, type Term } from "../symbols";

export const UNKNOWN_TERM: Term = { kind: "unknown" };

const MAX_DEPTH = 12;
const depths = new WeakMap<Term, number>();

export function termFor({ id }: Declaration): Term {
  return { kind: "declaration", id };
}

/** A member of something unknown is still a use of its name. */
export function memberOf(of: Term, name: string): Term {
  return bounded({ kind: "member", of, name }, [of]) ?? { kind: "member", of: UNKNOWN_TERM, name };
}

export function resultOf(callee: Term): Term {
  return bounded({ kind: "result", of: callee }, [callee]) ?? UNKNOWN_TERM;
}

export function instanceOf(type: Term): Term {
  return bounded({ kind: "instance", of: type }, [type]) ?? UNKNOWN_TERM;
}

export function firstOf(...terms: Term[]): Term {
  return bounded({ kind: "firstOf", terms }, terms) ?? UNKNOWN_TERM;
}

/** Only what may be a constant is kept. */
export function sumOf(parts: Term[]): Term {
  const mayBeConstant = parts.every((part) => part.kind === "constant" || part.kind === "sum" || lastNameOf(part));
  return (mayBeConstant && bounded({ kind: "sum", parts }, parts)) || UNKNOWN_TERM;
}

function bounded(term: Term, parts: readonly Term[]): Term | undefined {
  const depth = 1 + parts.reduce((deepest, part) => Math.max(deepest, depths.get(part) ?? 0), 0);
  if (depth > MAX_DEPTH) return undefined;
  depths.set(term, depth);
  return term;
}
