// PHP files that a client asks for by their own names.
import { posix } from "node:path";
import type { SourceFile } from "../../../flow/world/world";
import { SCRIPT } from "../../../languages/php/includes";
import { PHP_PAGES } from "../../../rules/routing/phpApplications";
import type { Endpoint } from "../../endpoint";
import type { Inspector } from "../../inspector";
import { functionIn } from "../values";

export function phpPages({ files }: Inspector): Endpoint[] {
  const scriptOf = (file: SourceFile) => functionIn(file.scope?.get(SCRIPT));
  const readsRequest = (file: SourceFile): boolean => scriptOf(file)?.closure?.definition.name === "<page>";
  const includedBy = ({ links }: SourceFile): SourceFile[] =>
    [...links].flatMap(([specifier, file]) => (/^\.?\//.test(specifier) ? file : []));
  if (!files.some(readsRequest)) return [];
  const included = new Set(files.flatMap(includedBy));
  const pages = files.filter((file) => !included.has(file) && (readsRequest(file) || includedBy(file).some(scriptOf)));
  const rootOf = ({ path }: SourceFile): string => PHP_PAGES.documentRoot.exec(path)?.[0] ?? "";
  const hasRoot = pages.some((page) => rootOf(page) && page.path === `${rootOf(page)}index.php`);
  return pages.flatMap((page) => {
    const path = page.path.slice(hasRoot ? rootOf(page).length : 0);
    if ((hasRoot && !rootOf(page)) || PHP_PAGES.notServed.test(path) || !path.endsWith(".php")) return [];
    const declaredAt = { path: page.path, start: 0, end: "<?php".length };
    return {
      method: "ANY",
      path: `/${path}`,
      declaredAt,
      handler: scriptOf(page),
      group: posix.dirname(page.path),
      steps: [],
    };
  });
}
