import { posix } from "node:path";
import type { LanguageName } from "../languages/description";
import { reviewDialectOf } from "../languages/descriptions";
import { Document } from "../core/document";
import { AssayError, throwIfAborted } from "../core/errors";
import { compareText } from "../core/text";
import { reasonToSkipContent, reasonToSkipName } from "../workspace/fileKinds";
import { diskSnapshot, type Snapshot } from "../workspace/git/snapshot";
import type { MaskedView } from "../workspace/maskedView";
import { walk } from "../workspace/walk";
import type { Workspace } from "../workspace/workspace";
import { inspect, type Inspection } from "./inspect";

export interface GoModule {
  name: string;
  folder: string;
}

const FILES_PER_READ = 500;
const MAX_FILES_FOR_A_NAME = 1000;

/** The workspace's source files, listed, read and outlined when first needed. What a walk leaves out is not there. */
export class ProjectFiles {
  /** What could not be looked at, for the report. */
  readonly notes = new Set<string>();
  private readonly given = new Map<string, Inspection>();
  private readonly documents = new Map<string, Promise<Document | undefined>>();
  private readonly outlined = new Map<string, Promise<Inspection | undefined>>();
  private readonly listings = new Map<LanguageName, Promise<string[]>>();
  private knownGoModules?: Promise<GoModule[]>;
  private walked?: Promise<Set<string>>;

  constructor(
    private readonly workspace: Workspace | undefined,
    inspections: readonly Inspection[],
    private readonly signal: AbortSignal,
    private readonly view: MaskedView,
    private readonly recorded?: Snapshot,
  ) {
    for (const inspection of inspections) this.given.set(inspection.document.path, inspection);
  }

  /** In order of path. */
  pathsIn(language: LanguageName): Promise<string[]> {
    const listing = this.listings.get(language) ?? this.list(language);
    this.listings.set(language, listing);
    return listing;
  }

  async has(path: string): Promise<boolean> {
    return this.given.has(path) || (await this.paths()).has(path);
  }

  /** Longest name first, so that a module inside another is found before it. */
  goModules(): Promise<GoModule[]> {
    return (this.knownGoModules ??= this.readGoModules());
  }

  /** The outline of this very text, whatever the disk holds under its path. */
  async outlineOf(document: Document): Promise<Inspection | undefined> {
    const known = this.given.get(document.path) ?? (await this.outlined.get(document.path));
    if (known?.document.text === document.text) return known;
    return (await this.outline([document]))[0];
  }

  async load(paths: readonly string[]): Promise<Inspection[]> {
    const missing = [...new Set(paths)].filter((path) => !this.given.has(path) && !this.outlined.has(path));
    if (missing.length > 0) {
      const batch = this.read(missing).then(async (documents) => {
        const inspections = await this.outline(documents);
        return new Map(inspections.map((inspection) => [inspection.document.path, inspection]));
      });
      for (const path of missing)
        this.outlined.set(
          path,
          batch.then((byPath) => byPath.get(path)),
        );
    }
    const loaded = await Promise.all(paths.map(async (path) => this.given.get(path) ?? this.outlined.get(path)));
    return loaded.filter((inspection) => inspection !== undefined);
  }

  /** The files that hold one of the words. Only those are parsed, the ones nearest to `near` first. */
  async mentioning(words: readonly string[], languages: readonly LanguageName[], near = ""): Promise<Inspection[]> {
    const paths = (await Promise.all(languages.map((language) => this.pathsIn(language)))).flat();
    const escaped = words.map((word) => word.replace(/[^\w\P{ASCII}]/gu, "\\$&"));
    const pattern = new RegExp(`(?<!\\w)(${escaped.join("|")})(?!\\w)`);
    const matching = (await this.read(paths)).filter(({ text }) => pattern.test(text)).map(({ path }) => path);
    if (matching.length > MAX_FILES_FOR_A_NAME) {
      this.notes.add(
        `${words[0]} stands in too many files, so only the nearest ${MAX_FILES_FOR_A_NAME} were searched for it.`,
      );
    }
    const distance = (path: string) => posix.relative(`/${posix.dirname(near)}`, `/${path}`).split("/").length;
    return this.load(matching.sort((a, b) => distance(a) - distance(b)).slice(0, MAX_FILES_FOR_A_NAME));
  }

  private async outline(documents: readonly Document[]): Promise<Inspection[]> {
    if (this.workspace) this.view.include(documents);
    return (await inspect(documents, this.signal, { only: "outline", view: this.view })).inspections;
  }

  private async list(language: LanguageName): Promise<string[]> {
    const isInLanguage = (path: string) => reviewDialectOf(new Document(path, ""))?.description.language === language;
    const onDisk = [...(await this.paths())].filter(isInLanguage);
    const given = [...this.given].flatMap(([path, { outline }]) => (outline.language === language ? [path] : []));
    return [...new Set([...onDisk, ...given])].sort(compareText);
  }

  private async read(paths: readonly string[]): Promise<Document[]> {
    const listed = await this.paths();
    for (let next = 0; next < paths.length; next += FILES_PER_READ) {
      throwIfAborted(this.signal);
      const missing = paths
        .slice(next, next + FILES_PER_READ)
        .filter((path) => listed.has(path) && !this.given.has(path) && !this.documents.has(path));
      if (missing.length === 0) continue;
      const batch = this.readAll(missing);
      for (const [position, path] of missing.entries())
        this.documents.set(
          path,
          batch.then((read) => read[position]),
        );
      await Promise.all(missing.map(async (path) => this.documents.get(path)));
    }
    const documents = await Promise.all(
      paths.map(async (path) => this.given.get(path)?.document ?? this.documents.get(path)),
    );
    return documents.filter((document) => document !== undefined);
  }

  private async readAll(paths: readonly string[]): Promise<(Document | undefined)[]> {
    const snapshot = this.recorded ?? (this.workspace && diskSnapshot(this.workspace, this.signal));
    const isWrittenByHand = (document: Document) =>
      isGoManifest(document.path) || !(reasonToSkipName(document.path) ?? reasonToSkipContent(document));
    const results = (await snapshot?.readAll(paths)) ?? [];
    return results.map((result) => (result instanceof Document && isWrittenByHand(result) ? result : undefined));
  }

  private async readGoModules(): Promise<GoModule[]> {
    const manifests = await this.read([...(await this.paths())].filter(isGoManifest));
    const modules = manifests.flatMap(({ path, text }) => {
      const name = /^module\s+"?([^\s"]+)/m.exec(text)?.[1];
      return name ? [{ name, folder: posix.dirname(path) }] : [];
    });
    return modules.sort((a, b) => b.name.length - a.name.length);
  }

  private paths(): Promise<Set<string>> {
    return (this.walked ??= this.walkFolders().catch((error: unknown) => {
      if (!(error instanceof AssayError) || error.code !== "INVALID_ARGS") throw error;
      this.notes.add(`${error.message} Definitions and callers in other files were not looked up.`);
      return new Set();
    }));
  }

  private async walkFolders(): Promise<Set<string>> {
    const [met, leftOut] = [new Set<string>(), new Set<string>()];
    for (const { absolutePath } of this.workspace?.folders ?? []) {
      const folder = await this.workspace?.find(absolutePath);
      if (!this.workspace || !folder) continue;
      const { files, skipped } = await walk(this.workspace, folder, this.signal);
      for (const { path } of files) met.add(path);
      for (const { path } of skipped) leftOut.add(path.replace(/\/$/, ""));
    }
    // Git also records files that the ignore rules keep from the model.
    const isLeftOut = (path: string): boolean => path !== "." && (leftOut.has(path) || isLeftOut(posix.dirname(path)));
    return this.recorded ? new Set((await this.recorded.list()).filter((path) => !isLeftOut(path))) : met;
  }
}

function isGoManifest(path: string): boolean {
  return posix.basename(path) === "go.mod";
}
