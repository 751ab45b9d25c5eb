import { count } from "../core/text";

const NAMED_IN_A_NOTE = 3;

/** "a.js, b.js, c.js and 2 other files". */
export function someOf(paths: readonly string[]): string {
  const others = paths.length - NAMED_IN_A_NOTE;
  return paths.slice(0, NAMED_IN_A_NOTE).join(", ") + (others > 0 ? ` and ${count(others, "other file")}` : "");
}
