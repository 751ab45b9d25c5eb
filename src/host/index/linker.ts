import type { Document } from "../../core/document";
import type { Language } from "../../languages";
import type { Importer } from "../../languages/language";
import { ImportResolver } from "../../program/importResolver";
import { digestOf, digestOfDocument, type Memo } from "../../workspace/memo";

export interface Linkable extends Importer {
  language: Language;
  digest: string;
  imports: readonly string[];
}

/** By path. `targets` are joined, which makes a table quick to read. */
type LinkTable = Map<string, { digest: string; targets: string }>;

const LINKS = "links";
/** Fewer files are linked again sooner than their table is written. */
const MIN_FILES_TO_KEEP = 20;

/** Resolves imports, and keeps the links for as long as the project's paths, manifests and providers stay the same. */
export class Linker {
  readonly resolver: ImportResolver;
  private key: string;
  private table?: LinkTable;
  private unkeptCount = 0;

  constructor(
    paths: readonly string[],
    manifests: readonly Document[],
    private readonly memo: Memo,
  ) {
    const distinct = new Set(paths);
    this.resolver = new ImportResolver(distinct, manifests);
    this.key = digestOf([[...distinct].sort().join("\0"), manifests.map(digestOfDocument)]);
  }

  addProviders(modules: readonly Linkable[]): void {
    for (const module of modules) this.resolver.addProvider(module.language, module);
    const provisions = modules.map((module) => ({ path: module.path, facts: Object.values(provisionOf(module)) }));
    const telling = provisions.filter(({ facts }) => facts.flat().some(Boolean));
    if (telling.length === 0) return;
    this.keep();
    this.key = digestOf([this.key, JSON.stringify(telling)]);
    this.table = undefined;
    this.unkeptCount = 0;
  }

  /** For each of its imports, the file, or an empty text. */
  targetsOf(module: Linkable): string[] {
    const { path, language, digest, imports } = module;
    const table: LinkTable = (this.table ??= this.memo.get<LinkTable>(LINKS, this.key) ?? new Map());
    const known = table.get(path);
    if (known?.digest === digest) return known.targets.split("\0");
    const targets = imports.map((specifier) => this.resolver.resolve(language, specifier, module) ?? "");
    table.set(path, { digest, targets: targets.join("\0") });
    this.unkeptCount += 1;
    return targets;
  }

  keep(): void {
    if (this.unkeptCount >= MIN_FILES_TO_KEEP) this.memo.put(LINKS, this.key, this.table);
  }
}

/** All that the resolver learns of a provider. */
function provisionOf({ provides, namespaces }: Importer): Record<Exclude<keyof Importer, "path">, unknown> {
  return { provides, namespaces: namespaces && { declared: namespaces.declared } };
}
