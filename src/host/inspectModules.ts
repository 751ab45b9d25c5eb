import { posix } from "node:path";
import { moduleFiles } from "../languages/javascript/moduleFiles";
import { FRONT_ENDS } from "../languages";
import { layoutOf } from "../program/projectLayout";
import type { Inspection } from "./inspect";
import type { ProjectFiles } from "./inspectFiles";

const MAX_FILES_FOR_A_CLASS = 20;

/** The files that an import leads to. Empty for a library, and in languages that import names, not files. */
export async function pathsOfModule(files: ProjectFiles, importer: Inspection, specifier: string): Promise<string[]> {
  if (importer.outline.language === "go") return pathsOfGoPackage(files, specifier);
  for (const candidate of candidatesFor(importer, specifier)) if (await files.has(candidate)) return [candidate];
  return [];
}

/** A Go package is a folder. */
export async function pathsBeside(files: ProjectFiles, path: string): Promise<string[]> {
  return (await files.pathsIn("go")).filter((other) => posix.dirname(other) === posix.dirname(path));
}

/** By convention, a class lies in a file of its name: `OrderLine.java`, `order_line.rb`. */
export async function pathsNamedFor(files: ProjectFiles, from: Inspection, className: string): Promise<string[]> {
  const wanted = className.replaceAll("_", "").toLowerCase();
  const paths = await files.pathsIn(from.outline.language);
  const byStem = knownStems.get(paths) ?? indexByStem(paths);
  knownStems.set(paths, byStem);
  return (byStem.get(wanted) ?? []).slice(0, MAX_FILES_FOR_A_CLASS);
}

const knownStems = new WeakMap<string[], Map<string, string[]>>();

function indexByStem(paths: readonly string[]): Map<string, string[]> {
  const byStem = new Map<string, string[]>();
  for (const path of paths) {
    const stem = posix
      .basename(path)
      .replace(/^class-|\..*|[_-]/g, "")
      .toLowerCase();
    const named = byStem.get(stem) ?? [];
    named.push(path);
    byStem.set(stem, named);
  }
  return byStem;
}

function candidatesFor({ document: { path }, outline: { language } }: Inspection, specifier: string): string[] {
  const folders = foldersAbove(path);
  if (language === "javascript" && /^[@~#]\//.test(specifier)) {
    // Projects give these aliases to their root or its `src`.
    const roots = folders.flatMap((folder) => [posix.join(folder, "src"), folder]);
    return roots.flatMap((root) => moduleFiles(posix.join(root, specifier.slice(2))));
  }
  if (language === "javascript" || language === "python") {
    return FRONT_ENDS[language].importCandidates(specifier, { path, provides: [] }, layoutOf(new Set(), []));
  }
  if (language === "php") return folders.map((folder) => posix.join(folder, specifier));
  if (language !== "ruby") return [];
  const roots = specifier.startsWith(".") ? folders.slice(0, 1) : folders.map((folder) => posix.join(folder, "lib"));
  return roots.map((root) => posix.join(root, specifier.replace(/(\.rb)?$/, ".rb")));
}

function foldersAbove(path: string): string[] {
  const folder = posix.dirname(path);
  return folder === path ? [] : [folder, ...(folder === "." ? [] : foldersAbove(folder))];
}

/** An import path is the module's path, from `go.mod`, followed by the package's folder. */
async function pathsOfGoPackage(files: ProjectFiles, specifier: string): Promise<string[]> {
  const modules = await files.goModules();
  const module = modules.find(({ name }) => `${specifier}/`.startsWith(`${name}/`));
  if (!module) return [];
  const paths = await pathsBeside(files, posix.join(module.folder, specifier.slice(module.name.length), "any.go"));
  return paths.filter((path) => !path.endsWith("_test.go"));
}
