import { UNKNOWN_PART } from "../paths";

const IS_PARAMETER = /^\{\w+\}$/;
const IS_WILDCARD = /^(\*+|\(\.\*\)|\.\*)$/;
const IS_PATTERN = /[*+?()[\]|\\]/;

/** Whether middleware for one path runs for a route with the other. Both are as `fullPath` gives them. */
export function covers(pattern: string, path: string, isExact: boolean): "yes" | "no" | "maybe" {
  const [wanted, given] = [segmentsOf(pattern), segmentsOf(path)];
  for (const [position, segment] of wanted.entries()) {
    const other = given[position];
    if (segment === other) continue;
    if (IS_WILDCARD.test(segment) && position === wanted.length - 1) return "yes";
    if (other?.includes(UNKNOWN_PART) || segment.includes(UNKNOWN_PART)) return "maybe";
    if (other !== undefined && (IS_PARAMETER.test(segment) || segment === "*")) continue;
    if (/^[\w.-]+\*$/.test(segment)) return other?.startsWith(segment.slice(0, -1)) ? "yes" : "no";
    return IS_PATTERN.test(segment) ? "maybe" : "no";
  }
  return isExact && given.length > wanted.length ? "no" : "yes";
}

function segmentsOf(path: string): string[] {
  return path.split("/").filter(Boolean);
}
