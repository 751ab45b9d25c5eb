import { posix } from "node:path";
import { foldersAbove } from "../folders";
import type { Importer, ProjectLayout } from "../language";
import { moduleFiles } from "./moduleFiles";
import { MANIFEST, PackageAliases } from "./packageAliases";

const RELATIVE = /^\.\.?(\/|$)/;
/** A bundler's configuration, which is code and so is not read, gives these to a project's root or its `src`. */
const ROOT_ALIAS = /^[@~#]\//;
const ASSET = /\.(json|s?css|less|sass|svg|png|jpe?g|gif|webp|ico|html|md|ya?ml|wasm|node|vue|svelte)(\?.*)?$/i;

const aliasesByProject = new WeakMap<ProjectLayout, PackageAliases>();

export function importCandidates(specifier: string, { path }: Importer, project: ProjectLayout): string[] {
  if (RELATIVE.test(specifier)) return moduleFiles(posix.join(posix.dirname(path), specifier));
  const roots = ROOT_ALIAS.test(specifier) ? foldersAbove(path).flatMap((folder) => [`${folder}/src`, folder]) : [];
  const conventional = roots.flatMap((root) => moduleFiles(posix.join(root, specifier.slice(2))));
  return [...aliasesOf(project).candidates(specifier, path), ...conventional];
}

export function isProjectImport(specifier: string): boolean {
  return (RELATIVE.test(specifier) || ROOT_ALIAS.test(specifier)) && !ASSET.test(specifier);
}

function aliasesOf(project: ProjectLayout): PackageAliases {
  const aliases =
    aliasesByProject.get(project) ?? new PackageAliases(project.manifests.filter(({ path }) => MANIFEST.test(path)));
  aliasesByProject.set(project, aliases);
  return aliases;
}
