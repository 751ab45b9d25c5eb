import { posix } from "node:path";
import type { Importer, ProjectLayout } from "../languages/language";
import { FRONT_ENDS, type Language } from "../languages";
import { PackageAliases } from "./packageAliases";
import { layoutOf } from "./projectLayout";

/** Finds the project's file behind an import specifier. It reads nothing: it knows which paths exist. */
export class ImportResolver {
  private readonly aliases: PackageAliases;
  private readonly layout: ProjectLayout;
  private readonly providers = new Map<string, string[]>();
  private readonly candidates = new Map<string, string[]>();

  /** `manifests` are the files that match `MANIFEST`. */
  constructor(
    private readonly paths: ReadonlySet<string>,
    manifests: ProjectLayout["manifests"],
    frontEndManifests: ProjectLayout["manifests"] = [],
  ) {
    this.layout = layoutOf(paths, frontEndManifests);
    this.aliases = new PackageAliases(manifests);
  }

  /** Makes a file known under the specifiers that it says are its own. */
  addProvider(language: Language, { path, provides }: Importer): void {
    for (const specifier of provides) {
      const key = `${language} ${specifier}`;
      this.providers.set(key, [...(this.providers.get(key) ?? []), path]);
    }
  }

  companions(language: Language, importer: Importer): string[] {
    return FRONT_ENDS[language].companions?.(importer, this.layout) ?? [];
  }

  resolve(language: Language, specifier: string, importer: Importer): string | undefined {
    const key = `${language} ${posix.dirname(importer.path)} ${specifier}`;
    let existing = this.candidates.get(key);
    if (!existing) {
      const aliased = language === "javascript" ? this.aliases.candidates(specifier, importer.path) : [];
      existing = [...FRONT_ENDS[language].importCandidates(specifier, importer, this.layout), ...aliased].filter(
        (path) => this.paths.has(path),
      );
      this.candidates.set(key, existing);
    }
    return (
      existing.find((path) => path !== importer.path) ??
      nearest(this.providers.get(`${language} ${specifier}`) ?? [], importer.path)
    );
  }
}

/** Several projects in one repository may each have a class of the same name. */
function nearest(paths: string[], importer: string): string | undefined {
  const distance = (path: string): number => posix.relative(importer, path).split("../").length;
  return paths.length > 1 ? paths.toSorted((a, b) => distance(a) - distance(b))[0] : paths[0];
}
