import { posix } from "node:path";
import type { Importer, ProjectLayout } from "../languages/language";
import { FRONT_ENDS, type Language } from "../languages";
import { nearestFirst } from "../languages/folders";
import { layoutOf } from "./projectLayout";
import { isTestFile } from "./testFiles";

/** Finds the project's file behind an import specifier. It reads nothing: it knows which paths exist. */
export class ImportResolver {
  private readonly layout: ProjectLayout;
  private readonly providers = new Map<string, string[]>();
  private readonly namespaces = new Map<string, Importer["namespaces"]>();
  private readonly candidates = new Map<string, string[]>();

  /** `manifests` are the files at `manifestPaths`. */
  constructor(
    private readonly paths: ReadonlySet<string>,
    manifests: ProjectLayout["manifests"],
  ) {
    this.layout = layoutOf(paths, manifests);
  }

  /** Makes a file known under the specifiers that it says are its own. */
  addProvider(language: Language, { path, provides, namespaces }: Importer): void {
    if (namespaces) this.namespaces.set(path, namespaces);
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
    const atItsPath = this.atItsPath(language, specifier, importer);
    if (!importer.namespaces) return atItsPath[0] ?? this.providersOf(language, specifier, importer)[0];
    // A namespace may also be opened for all files at once, so one that is out of sight is still better than none.
    const providers = this.providersOf(language, specifier, importer);
    const inSight = providers.filter((path) => sees(importer, { namespaces: this.namespaces.get(path) }));
    const mayProvide = (path: string) => inSight.includes(path) || !this.namespaces.has(path);
    return atItsPath.find(mayProvide) ?? inSight[0] ?? atItsPath[0] ?? providers[0];
  }

  /** The files that a module has `imported`, each with its companions, and its own companions. */
  usedBy(language: Language, module: Importer, imported: readonly string[]): string[] {
    const companions = [module.path, ...imported].flatMap((path) => this.companions(language, { path, provides: [] }));
    return [...new Set([...imported, ...companions])].filter((path) => path !== module.path);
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

  /**
   * Nearest first, since several projects in one repository may each have a class of the same name. What a test
   * defines, such as a stand-in for a library's function, is there only for tests.
   */
  providersOf(language: Language, specifier: string, importer: Importer): string[] {
    const providers = this.providers.get(`${language} ${specifier}`) ?? [];
    const mayUse = (path: string): boolean => !isTestFile(path) || isTestFile(importer.path);
    return nearestFirst(importer.path, providers.filter(mayUse));
  }
}

/** Where files name their namespaces: whether the one can name the other's types without a prefix. */
export function sees(importer: Pick<Importer, "namespaces">, { namespaces }: Pick<Importer, "namespaces">): boolean {
  return namespaces?.declared.some((namespace) => importer.namespaces?.visible.includes(namespace)) ?? true;
}
