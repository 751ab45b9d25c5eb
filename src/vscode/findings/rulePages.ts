import { existsSync } from "node:fs";
import { builtFile } from "../../host/workers/assets";
import type { Finding } from "../../findings/report";

const FOLDERS = ["rules", "checks", "score-checks"];
const pagesByRule = new Map<string, string | undefined>();

/** The path of the page that ships with the extension. An imported finding has none, whatever its rule is called. */
export function rulePage({ rule, origin }: Pick<Finding, "rule" | "origin">): string | undefined {
  if (origin === "imported" || !/^[\w-]+(\/[\w-]+)*$/.test(rule)) return undefined;
  if (!pagesByRule.has(rule)) {
    const pages = FOLDERS.map((folder) => builtFile("..", "docs", folder, `${rule.split("/").at(-1)}.md`));
    pagesByRule.set(rule, pages.find(existsSync));
  }
  return pagesByRule.get(rule);
}
