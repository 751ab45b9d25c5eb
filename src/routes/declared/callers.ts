import type { HeapObject } from "../../flow/state/heap";
import type { SourceFile } from "../../flow/world/world";
import { walkStatements } from "../../languages/walk";
import type { Inspector } from "../inspector";

/** The functions that call a method of such a name, themselves or in a function that they define. */
export function functionsCalling(
  { world }: Inspector,
  name: RegExp,
  isCandidate: (file: SourceFile) => boolean = () => true,
): HeapObject[] {
  const candidates = new Set(world.files.filter((file) => !file.isTest && isCandidate(file)));
  return world.backlog.functions.filter(({ closure }) => {
    if (!closure || !candidates.has(closure.file) || closure.scope !== closure.file.scope) return false;
    let calls = false;
    walkStatements(closure.definition.body, (node) => {
      calls ||= node.kind === "call" && node.callee.kind === "member" && name.test(node.callee.name);
      return !calls;
    });
    return calls;
  });
}

export function importing(specifier: RegExp): (file: SourceFile) => boolean {
  return ({ module }) => module.imports.some((imported) => specifier.test(imported));
}
