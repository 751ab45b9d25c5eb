import { basename, join } from "node:path";

/** A file that the build puts in `dist`. Bundles lie there themselves; this source file lies three folders down. */
export function builtFile(...segments: string[]): string {
  const isSource = basename(__filename) === "assets.ts";
  return join(__dirname, isSource ? "../../../dist" : ".", ...segments);
}
