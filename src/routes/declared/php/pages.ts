// PHP files that a client asks for by their own names.
import { posix } from "node:path";
import type { SourceFile } from "../../../flow/world/world";
import { SCRIPT } from "../../../languages/php/includes";
import { PHP_PAGES } from "../../../rules/routing/phpApplications";
import type { Endpoint } from "../../endpoint";
import type { Inspector } from "../../inspector";
import { importing } from "../callers";
import { functionIn } from "../values";
import { frontControllerRoutes } from "./frontControllers";

export function orRoutesWithoutRouter(inspector: Inspector, routed: readonly Endpoint[]): Endpoint[] {
  const routesToClasses = routed.some(({ handler }) => handler?.closure?.owner?.class);
  if (routesToClasses || inspector.files.some(importing(PHP_PAGES.frameworks))) return [...routed];
  return [...(routed.length > 0 ? routed : pagesOf(inspector)), ...frontControllerRoutes(inspector)];
}

function pagesOf({ files }: Inspector): Endpoint[] {
  const scriptOf = (file: SourceFile) => functionIn(file.scope?.get(SCRIPT));
  const readsRequest = (file: SourceFile): boolean => scriptOf(file)?.closure?.definition.name === "<page>";
  const includedBy = ({ links }: SourceFile): SourceFile[] =>
    [...links].flatMap(([specifier, file]) => (/^\.?\//.test(specifier) ? file : []));
  if (!files.some(readsRequest)) return [];
  const included = new Set(files.flatMap(includedBy));
  const pages = files.filter((file) => !included.has(file) && (readsRequest(file) || includedBy(file).some(scriptOf)));
  const roots = pages.flatMap(({ path }) => PHP_PAGES.documentRoot.exec(path)?.[1] ?? []);
  return pages.flatMap((page) => {
    // What lies beside a document root is not served.
    const root = roots.find((folder) => page.path.startsWith(folder.replace(/[^/]*\/$/, ""))) ?? "";
    const path = page.path.slice(root.length);
    if (!page.path.startsWith(root) || PHP_PAGES.notServed.test(path) || !path.endsWith(".php")) return [];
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
