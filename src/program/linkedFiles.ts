import type { Language } from "../languages";
import type { ImportChoice } from "../languages/ir";
import { DeclarationTable } from "./declarationTable";
import type { FileSymbols } from "./symbols";
import { type ImportResolver, sees } from "./importResolver";

/** All that the model needs from its host, which does the reading and parsing. */
export interface ProgramFiles {
  resolverFor(language: Language): Promise<ImportResolver>;
  /** One path always gives the same object. Files that cannot be read or parsed are left out. */
  symbolsAt(paths: readonly string[]): Promise<FileSymbols[]>;
  /** The files of that language whose text holds one of the words. */
  mentioning(words: readonly string[], near: FileSymbols): Promise<string[]>;
  /** The files whose text looks as if it provided the name. */
  providing(name: string, near: FileSymbols): Promise<string[]>;
  /** The files whose text looks as if it imported this one. */
  mayImport(file: FileSymbols): Promise<string[]>;
}

const tables = new WeakMap<FileSymbols, DeclarationTable>();

export function tableOf(file: FileSymbols): DeclarationTable {
  const table = tables.get(file) ?? new DeclarationTable(file.declarations);
  tables.set(file, table);
  return table;
}

/** Leads from a file to others, which it loads as they are needed. */
export class LinkedFiles {
  private readonly imported = new Map<FileSymbols, Map<string, Promise<FileSymbols | undefined>>>();
  private readonly packages = new Map<FileSymbols, Promise<FileSymbols[]>>();

  constructor(private readonly files: ProgramFiles) {}

  /** The first choice that is a file of the project. */
  async choose(
    importer: FileSymbols,
    choices: readonly ImportChoice[],
  ): Promise<{ file: FileSymbols; member?: string } | undefined> {
    for (const { specifier, member } of choices) {
      const file = await this.fileAt(importer, specifier);
      if (file) return { file, member };
    }
    return undefined;
  }

  fileAt(importer: FileSymbols, specifier: string): Promise<FileSymbols | undefined> {
    const known = this.imported.get(importer) ?? new Map<string, Promise<FileSymbols | undefined>>();
    const file = known.get(specifier) ?? this.find(importer, specifier);
    this.imported.set(importer, known.set(specifier, file));
    return file;
  }

  /** Loads only the files that could be taken for the imported one. */
  async imports(importer: FileSymbols, imported: FileSymbols): Promise<boolean> {
    if (importer.path === imported.path) return false;
    const resolver = await this.files.resolverFor(importer.language);
    const parts = new Set((await this.packageOf(imported)).map(({ path }) => path));
    if (parts.has(importer.path)) return true;
    const mayLeadThere = (specifier: string) =>
      imported.provides.includes(specifier) ||
      resolver.atItsPath(importer.language, specifier, importer).some((path) => parts.has(path));
    const files = await Promise.all(
      importer.imports.filter(mayLeadThere).map((specifier) => this.fileAt(importer, specifier)),
    );
    return files.some((file) => file && parts.has(file.path));
  }

  /** The file, and then the others of its package. */
  packageOf(file: FileSymbols): Promise<FileSymbols[]> {
    const parts = this.packages.get(file) ?? this.findPackage(file);
    this.packages.set(file, parts);
    return parts;
  }

  /** The other files that declare a part of a class, as a partial or reopened one has. */
  async otherPartsOf(file: FileSymbols, className: string): Promise<FileSymbols[]> {
    const specifier = file.provides.find((provided) => lastPartOf(provided) === className);
    const providers = specifier ? await this.providersOf(file, specifier) : [];
    const namespaceOf = ({ namespaces }: FileSymbols) => namespaces?.declared.at(-1);
    return providers.filter((other) => other.path !== file.path && namespaceOf(other) === namespaceOf(file));
  }

  private async find(importer: FileSymbols, specifier: string): Promise<FileSymbols | undefined> {
    const { language } = importer;
    const resolver = await this.files.resolverFor(language);
    const [likeliest] = await this.files.symbolsAt(resolver.atItsPath(language, specifier, importer).slice(0, 1));
    if (likeliest) resolver.addProvider(language, likeliest);
    const isSettled =
      likeliest && (!importer.namespaces || (likeliest.provides.includes(specifier) && sees(importer, likeliest)));
    const providers = isSettled ? [] : await this.providersOf(importer, specifier);
    const path = resolver.resolve(language, specifier, importer);
    const [file] = await this.files.symbolsAt(path ? [path] : []);
    // Between namesakes that are all out of sight, the resolver has only taken the nearest.
    return file && (providers.length < 2 || sees(importer, file)) ? file : undefined;
  }

  private async providersOf(importer: FileSymbols, specifier: string): Promise<FileSymbols[]> {
    const resolver = await this.files.resolverFor(importer.language);
    const likely = await this.files.symbolsAt(await this.files.providing(lastPartOf(specifier), importer));
    for (const file of likely) resolver.addProvider(file.language, file);
    return this.files.symbolsAt(resolver.providersOf(importer.language, specifier, importer));
  }

  private async findPackage(file: FileSymbols): Promise<FileSymbols[]> {
    if (file.packageName === undefined) return [file];
    const beside = (await this.files.resolverFor(file.language)).companions(file.language, file);
    const others = await this.files.symbolsAt(beside.filter((path) => path !== file.path));
    return [file, ...others.filter(({ packageName }) => packageName === file.packageName)];
  }
}

function lastPartOf(specifier: string): string {
  return specifier.slice(specifier.lastIndexOf(".") + 1);
}
