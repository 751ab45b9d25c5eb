// Code that answers clients in a way that no rule describes. What they send it is not followed.
import type { Span } from "../core/document";
import type { Gap } from "../core/gaps";
import { isTestFile } from "../program/testFiles";
import { UNKNOWN_FRAMEWORKS } from "../rules/unknownFrameworks";
import type { ReadFile } from "./readProgram";

/** `entryPoints` are those that the analysis found in the file. */
export function gapOfFramework(file: ReadFile, entryPoints: readonly Span[]): Gap | undefined {
  const { document, dialect, output, links } = file;
  const { path } = document;
  if (!dialect || !output?.lowered || isTestFile(path)) return undefined;
  const { imports, namespaces, routeHandlers } = output.lowered;
  const own = new Set(links.map(([specifier]) => specifier));
  const libraries = [...imports.filter((specifier) => !own.has(specifier)), ...(namespaces?.visible ?? [])];
  const [name] =
    Object.entries(UNKNOWN_FRAMEWORKS[dialect.language]).find(([, pattern]) =>
      libraries.some((library) => pattern.test(library)),
    ) ?? [];
  const gap = (cause: string): Gap => ({
    kind: "unknownFramework",
    path,
    note: `${cause}, so input from its requests may not be followed.`,
  });
  if (name) return gap(`Analysis has no rules for ${name}`);
  const [first] = entryPoints.length === 0 ? routeHandlers : [];
  return first && gap(`Analysis does not know the framework of the route on line ${document.lineAt(first.start)}`);
}
