import type { ManifestFolder } from "./manifestFolder";
import type { ProjectCheck } from "./schema";
import { pickCheckScripts } from "./scripts";

/** The checks that a Makefile beside the manifest declares. */
export async function readMakeTargets(folder: ManifestFolder): Promise<ProjectCheck[]> {
  const [name] = folder.namesLike(/^(GNUm|[Mm])akefile$/);
  const text = (name && (await folder.read(name))) ?? "";
  const recipes = new Map<string, string>();
  for (const [, target = "", needs = "", recipe = ""] of text.matchAll(/^(\w[\w.-]*) *:(?!:?=)(.*)((?:\n\t.*)*)/gm)) {
    const calls = (needs.replace(/#.*/, "").match(/\S+/g) ?? []).map((other) => `make ${other}`);
    recipes.set(target, [recipe.replace(/\n\t[@-]?/g, "\n"), ...calls].join("\n"));
  }
  return pickCheckScripts(recipes).map(({ kind, name }) => ({ kind, command: `make ${name}`, origin: "declared" }));
}
