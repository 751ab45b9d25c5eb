import { dialectOf, dialectOfPath, type Language } from "../languages";
import { Document } from "../core/document";
import { patientSignal } from "../core/work";
import { type FileFacts, indexed, loadFacts, type Readers } from "../host/index/fileFacts";
import { type Linkable, Linker } from "../host/index/linker";
import type { ServiceContext } from "../investigate/service";
import { likelyUsersOf } from "../program/mentions";
import { manifestPaths } from "../program/projectLayout";
import { isTestFile } from "../program/testFiles";
import { diskSnapshot } from "../workspace/git/snapshot";
import { readOwnSources } from "../workspace/walk";
import type { Entry } from "../workspace/workspace";

export const MAX_IMPORTERS = 40;

const MAX_DISTANCE = 3;
/** Of the files that only seem to import one, no more are parsed. */
const MAX_LOOKED_AT = 400;
const MIN_BATCH = 8;

export interface Importers {
  importers: Document[];
  isCapped: boolean;
}

/** The files that may call into one, directly or not, nearest first. Names tell which to parse, and their imports decide. */
export async function findImporters(
  document: Document,
  files: readonly Entry[],
  context: ServiceContext & Readers,
): Promise<Importers> {
  const { workspace } = context;
  const signal = patientSignal(context);
  const language = dialectOf(document)?.language;
  // What a test hands to the product counts for nothing, and tests would crowd out the real callers.
  const mayCall = (path: string) => path !== document.path && (isTestFile(document.path) || !isTestFile(path));
  const isCandidate = ({ path }: Entry) => mayCall(path) && dialectOfPath(path)?.language === language;
  const candidates = language ? await readOwnSources(workspace, files.filter(isCandidate), signal) : [];
  if (!language || likelyUsersOf([document], candidates).length === 0) return { importers: [], isCapped: false };

  const paths = [document.path, ...files.map(({ path }) => path)];
  const sources = [document, ...candidates].map(({ path }) => ({ path, language }));
  const manifests = await diskSnapshot(workspace, signal).readAll(manifestPaths(sources, paths));
  const linker = new Linker(
    paths,
    manifests.filter((result) => result instanceof Document),
    context.index,
  );
  const found = await new ImporterSearch(language, linker, context, context.signal).from(document, candidates);
  linker.keep();
  return found;
}

class ImporterSearch {
  /** A file that could not be parsed has none. */
  private readonly modules = new Map<Document, (NonNullable<FileFacts["lowered"]> & Linkable) | undefined>();

  constructor(
    private readonly language: Language,
    private readonly linker: Linker,
    private readonly readers: Readers,
    private readonly deadline: AbortSignal,
  ) {}

  async from(document: Document, candidates: readonly Document[]): Promise<Importers> {
    const importers: Document[] = [];
    for (let distance = 0, round = [document]; distance < MAX_DISTANCE && round.length > 0; distance += 1) {
      const likely = likelyUsersOf(round, candidates).filter((file) => !importers.includes(file));
      const before = importers.length;
      while (likely.length > 0) {
        if (this.modules.size > MAX_LOOKED_AT) return { importers, isCapped: true };
        const batch = likely.splice(0, Math.max(MAX_IMPORTERS + 1 - importers.length, MIN_BATCH));
        importers.push(...(await this.usersAmong(batch, round)));
        if (importers.length > MAX_IMPORTERS) return { importers: importers.slice(0, MAX_IMPORTERS), isCapped: true };
      }
      round = importers.slice(before);
    }
    return { importers, isCapped: false };
  }

  /** A class is also called through the interfaces that it implements. A file that cannot be parsed may import anything. */
  private async usersAmong(likely: Document[], used: Document[]): Promise<Document[]> {
    const { language, linker } = this;
    const { resolver } = linker;
    await this.read([...used, ...likely]);
    const ways = new Set(used.map(({ path }) => path));
    for (const module of used.flatMap((file) => this.modules.get(file) ?? [])) {
      for (const path of module.bases.flatMap((base) => resolver.resolve(language, base, module) ?? [])) ways.add(path);
    }
    return likely.filter((file) => {
      const module = this.modules.get(file);
      if (!module) return true;
      return resolver.usedBy(language, module, linker.targetsOf(module).filter(Boolean)).some((path) => ways.has(path));
    });
  }

  private async read(documents: Document[]): Promise<void> {
    const unread = documents.filter((document) => !this.modules.has(document)).map(indexed);
    const results = await loadFacts(unread, this.readers, { deadline: this.deadline });
    const modules = unread.flatMap(({ document, digest }, position) => {
      const facts = results[position];
      const lowered = facts && "lowered" in facts ? facts.lowered : undefined;
      const module = lowered && { ...lowered, path: document.path, language: this.language, digest };
      this.modules.set(document, module);
      return module ?? [];
    });
    this.linker.addProviders(modules);
  }
}
