import { posix } from "node:path";
import { groupBy } from "../core/groupBy";
import type { ProjectLayout } from "../languages/language";
import { FRONT_ENDS, type Language } from "../languages";
import { reasonToSkipName } from "../workspace/fileKinds";

export function layoutOf(paths: ReadonlySet<string>, manifests: ProjectLayout["manifests"]): ProjectLayout {
  return {
    filesIn: indexBy(paths, (path) => posix.dirname(path)),
    filesNamed: indexBy(paths, (path) => posix.basename(path)),
    manifests,
  };
}

/** Where the manifests for these files may lie, given the paths that a walk lists. */
export function manifestPaths(
  files: readonly { path: string; language: Language }[],
  listed: readonly string[],
): string[] {
  return [...groupBy(files, ({ language }) => language)].flatMap(([language, sources]) => {
    const paths = sources.map(({ path }) => path);
    return FRONT_ENDS[language].manifestPaths?.(paths, listed) ?? [];
  });
}

/** The index is made when it is first asked, which most languages never do. */
function indexBy(paths: ReadonlySet<string>, keyOf: (path: string) => string): (key: string) => string[] {
  const index = new Map<string, string[]>();
  return (key) => {
    for (const path of index.size === 0 ? paths : []) {
      const known = index.get(keyOf(path)) ?? [];
      if (!reasonToSkipName(path)) known.push(path);
      index.set(keyOf(path), known);
    }
    return index.get(key) ?? [];
  };
}
