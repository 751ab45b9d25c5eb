import { analyse } from "scslre";

export type Growth = "exponential" | "polynomial" | "linear";

const MAX_PATTERN_LENGTH = 1000;
const known = new Map<string, Growth>();

/** How the time of a backtracking match can grow with the length of the text. An unreadable pattern counts as linear. */
export function growthOf(pattern: string): Growth {
  if (pattern.length > MAX_PATTERN_LENGTH || !/[*+]|,\}/.test(pattern)) return "linear";
  const growth = known.get(pattern) ?? measure(pattern);
  if (known.size > 10_000) known.clear();
  known.set(pattern, growth);
  return growth;
}

function measure(pattern: string): Growth {
  const source = pattern
    .replace(/^\(\?[a-wyz]+\)/, "")
    .replaceAll("(?P<", "(?<")
    .replace(/^\\A/, "^")
    .replace(/\\[zZ]$/, "$");
  try {
    const { reports } = analyse({ source, flags: /\\p\{/i.test(source) ? "u" : "" });
    if (reports.some(({ exponential }) => exponential)) return "exponential";
    return reports.length > 0 ? "polynomial" : "linear";
  } catch {
    return "linear";
  }
}
