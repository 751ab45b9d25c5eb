// A package is a folder, and go.mod says under which path a tree of them is imported.
import { posix } from "node:path";
import type { Importer, ProjectLayout } from "../language";
import { foldersAbove, nearestFirst } from "../folders";

const MANIFEST = "go.mod";

/** Any one file will do, since it brings its companions. */
export function importCandidates(specifier: string, importer: Importer, project: ProjectLayout): string[] {
  return foldersOf(specifier, posix.dirname(importer.path), project).flatMap((folder) => sourcesIn(folder, project));
}

export function companions({ path }: Importer, project: ProjectLayout): string[] {
  return sourcesIn(posix.dirname(path), project);
}

export function manifestPaths(sources: readonly string[]): string[] {
  return [...new Set(sources.flatMap(foldersAbove))].map((folder) => posix.join(folder, MANIFEST));
}

/** The file's own package, and the last word of each import path. */
export function packagesNamedIn(text: string, path: string): string[] {
  return [posix.basename(posix.dirname(path)), ...(text.match(/\w+(?="$)/gm) ?? [])];
}

/** The name that a package most likely declares, going by its path. */
export function packageName(path: string): string {
  return posix.basename(path.replace(/[/.]v\d+$/, "")).replace(/^go-|[-.]go$|-/g, "");
}

function foldersOf(specifier: string, home: string, project: ProjectLayout): string[] {
  if (specifier.startsWith(".")) return [posix.join(home, specifier)];
  const roots = moduleRoots(project);
  const inModules = roots
    .filter(({ name }) => `${specifier}/`.startsWith(`${name}/`))
    .map(({ name, folder }) => posix.join(folder, specifier.slice(name.length)));
  const folders = nearestFirst(home, inModules);
  const isInModule = roots.some(({ folder }) => folder === "." || `${home}/`.startsWith(`${folder}/`));
  if (isInModule) return folders;
  // With no go.mod, host/owner/repository stands for some folder above the importer.
  const inRepository = /^[^/.]+\.[^/]+\/[^/]+\/[^/]+\/(.+)/.exec(specifier)?.[1];
  const ancestors = home.split("/").map((_, levels) => posix.join(home, "../".repeat(levels + 1)));
  return [...folders, ...(inRepository ? [home, ...ancestors].map((root) => posix.join(root, inRepository)) : [])];
}

interface ModuleRoot {
  name: string;
  folder: string;
}

const rootsByProject = new WeakMap<ProjectLayout, ModuleRoot[]>();

/** Each module's own folder, and the folders that it puts in the place of others. */
function moduleRoots(project: ProjectLayout): ModuleRoot[] {
  const roots =
    rootsByProject.get(project) ??
    project.manifests
      .filter(({ path }) => posix.basename(path) === MANIFEST)
      .flatMap(({ path, text }) =>
        Array.from(text.matchAll(MODULE_OR_REPLACEMENT), ([, own, replaced = "", place = "."]) => ({
          name: own ?? replaced,
          folder: posix.join(path, "..", place),
        })),
      );
  rootsByProject.set(project, roots);
  return roots;
}

const MODULE_OR_REPLACEMENT =
  /^[ \t]*(?:module[ \t]+"?([^\s"]+)|(?:replace[ \t]+)?(\S+)(?:[ \t]+v\S+)?[ \t]+=>[ \t]+(\.\S*))/gm;

function sourcesIn(folder: string, project: ProjectLayout): string[] {
  return project.filesIn(folder.replace(/\/$/, "")).filter((path) => /(?<!_test)\.go$/.test(path));
}
