import { posix } from "node:path";

/** The folder of a file, then each one around it, up to the project's. */
export function foldersAbove(path: string): string[] {
  const folder = posix.dirname(path);
  return folder === "." || folder === path ? [folder] : [folder, ...foldersAbove(folder)];
}

/** Puts first the paths that take the fewest steps up from `home`. */
export function nearestFirst(home: string, paths: readonly string[]): string[] {
  const distance = (path: string): number => posix.relative(home, path).split("../").length;
  return paths.toSorted((a, b) => distance(a) - distance(b));
}
