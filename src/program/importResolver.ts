import { posix } from "node:path";
import type { Importer, ProjectLayout } from "../languages/language";
import { FRONT_ENDS, type Language } from "../languages";
import { nearestFirst } from "../languages/folders";
import { layoutOf } from "./projectLayout";

/** Finds the project's file behind an import specifier. It reads nothing: it knows which paths exist. */
export class ImportResolver {
  private readonly layout: ProjectLayout;
  private readonly providers = new Map<string, string[]>();
  private readonly candidates = new Map<string, string[]>();

  /** `manifests` are the files at `manifestPaths`. */
  constructor(
    private readonly paths: ReadonlySet<string>,
    manifests: ProjectLayout["manifests"],
  ) {
    this.layout = layoutOf(paths, manifests);
  }

  /** Makes a file known under the specifiers that it says are its own. */
  addProvider(language: Language, { path, provides }: Importer): void {
    for (const specifier of provides) {
      const key = `${language} ${specifier}`;
      const known = this.providers.get(key) ?? [];
      if (!known.includes(path)) this.providers.set(key, [...known, path]);
    }
  }

  companions(language: Language, importer: Importer): string[] {
    return FRONT_ENDS[language].companions?.(importer, this.layout) ?? [];
  }

  resolve(language: Language, specifier: string, importer: Importer): string | undefined {
    return this.atItsPath(language, specifier, importer)[0] ?? this.providersOf(language, specifier, importer)[0];
  }

  /** The files that lie where the language looks for the specifier, likeliest first. */
  atItsPath(language: Language, specifier: string, importer: Importer): string[] {
    const key = `${language} ${posix.dirname(importer.path)} ${specifier}`;
    let existing = this.candidates.get(key);
    if (!existing) {
      const candidates = FRONT_ENDS[language].importCandidates(specifier, importer, this.layout);
      this.candidates.set(key, (existing = candidates.filter((path) => this.paths.has(path))));
    }
    return existing.filter((path) => path !== importer.path);
  }

  /** Nearest first, since several projects in one repository may each have a class of the same name. */
  providersOf(language: Language, specifier: string, importer: Importer): string[] {
    return nearestFirst(importer.path, this.providers.get(`${language} ${specifier}`) ?? []);
  }
}
