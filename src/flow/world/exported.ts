import type { Value } from "../state/value";
import type { SourceFile } from "./world";

/** Marks the file's public functions that can be reached from a value, among the objects born since a time. */
export function markExported(value: Value, file: SourceFile, depth: number, since = -Infinity): void {
  for (const object of value.objects) {
    const home = (object.closure ?? object.class)?.file ?? file;
    const isOtherModule = object.shape === "scope" && object !== file.scope;
    if (home !== file || isOtherModule || object.born < since || object.closure?.definition.isPrivate) continue;
    if (object.closure) object.closure.isExported = true;
    if (depth === 0) continue;
    const members = object
      .entries()
      .filter(([name]) => !name.startsWith("_"))
      .map(([, member]) => member);
    const inherited = object.shape === "scope" ? [] : object.parents;
    for (const member of [...members, ...inherited, ...(object.class?.methods.values() ?? [])]) {
      markExported(member, file, depth - 1, since);
    }
  }
}
