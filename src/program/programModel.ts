// The one model of a program that every feature asks. It reads nothing itself: its host loads the files that it needs.
import { contains, type Span } from "../core/document";
import { CONSTRUCTOR, type Constant } from "../languages/ir";
import {
  type Declaration,
  type FileSymbols,
  isDefinition,
  isType,
  lastNameOf,
  type NameReference,
  type Term,
} from "./symbols";
import { LinkedFiles, type ProgramFiles } from "./linkedFiles";
import { type Declared, isAlias, keyOfDeclared, type Meaning, NameResolver } from "./nameResolver";

export type { Declared, ProgramFiles };

/** A type or a decorator, which may be the project's or a library's. */
export interface Referent {
  /** Its own name in the project, or else each qualified name that it may have in a library. */
  names: string[];
  declared?: Declared;
}

export interface ResolvedDecorator extends Referent, Span {
  /** The value is absent where it is no constant. */
  arguments: { name?: string; value?: Constant }[];
}

export interface Use {
  file: FileSymbols;
  reference: NameReference;
}

/** What a member is taken from. Of an `unknown` one, only a guess by name can say more. */
export type ReceiverKind = "class" | "known" | "unknown";

/** It sees the files as they were when they were loaded, so make one for each request. */
export class ProgramModel {
  private readonly linked: LinkedFiles;
  private readonly imports = new Map<FileSymbols, Promise<FileSymbols[]>>();

  constructor(private readonly files: ProgramFiles) {
    this.linked = new LinkedFiles(files);
  }

  /** The project's files that it imports, and the others of its package. */
  importsOf(file: FileSymbols): Promise<FileSymbols[]> {
    const imported = this.imports.get(file) ?? this.findImports(file);
    this.imports.set(file, imported);
    return imported;
  }

  async importersOf(file: FileSymbols): Promise<FileSymbols[]> {
    const likely = await this.files.symbolsAt(await this.files.mayImport(file));
    return filterAll(likely, (other) => this.linked.imports(other, file));
  }

  /** Several for overloads, and none for what is a library's or is not known. */
  async declarationsOf({ file, reference }: Use): Promise<Declared[]> {
    return declaredAmong(await this.resolver().resolve(file, reference.term));
  }

  /** Each qualified name that it may have in a library. A call's result goes by the name of what was called. */
  async libraryNamesOf({ file, reference }: Use): Promise<string[]> {
    return libraryNamesAmong(await this.resolver().resolve(file, reference.term));
  }

  /** As `declarationsOf`, but a call of a class means its constructors, if it has any. */
  async calleesOf(call: Use): Promise<Declared[]> {
    const declared = await this.declarationsOf(call);
    const type = declared.find(({ declaration }) => declaration.kind === "class");
    const constructors = type ? await this.membersOf(type, CONSTRUCTOR) : [];
    return constructors.length > 0 ? constructors : declared;
  }

  /** Nothing for a reference that names no member. */
  async receiverOf({ file, reference: { term } }: Use): Promise<ReceiverKind | undefined> {
    if (term.kind !== "member") return undefined;
    const [receiver] = await this.resolver().valuesOf(file, term.of);
    if (!receiver || (receiver.kind === "library" && !receiver.isImported)) return "unknown";
    if (receiver.kind !== "instance")
      return receiver.kind === "declared" && isType(receiver.declaration) ? "class" : "known";
    // A base that a call makes may have any method.
    return receiver.declaration.bases?.some(({ kind }) => kind === "result") ? "unknown" : "known";
  }

  /** What a name means at the file's top level. */
  async declarationsNamed(file: FileSymbols, name: string): Promise<Declared[]> {
    // Where a class is used with no import statement, only a use of it says where it comes from.
    const isImported = ({ term }: NameReference) => term.kind === "import" || term.kind === "firstOf";
    const written = file.references.find((reference) => reference.name === name && isImported(reference));
    return declaredAmong(await this.resolver().resolve(file, written?.term ?? { kind: "name", name }));
  }

  /** The class's own members of that name, or else those that it inherits. */
  async membersOf(type: Declared, name: string): Promise<Declared[]> {
    return declaredAmong(await this.resolver().membersOf({ ...type, kind: "instance" }, name));
  }

  /** In every file, and under any name that imports give it. Those of a constructor are the calls that run it. */
  async referencesTo(target: Declared): Promise<Use[]> {
    const { file, declaration } = target;
    const holder = declaration.kind === "constructor" ? file.declarations[declaration.holder ?? -1] : undefined;
    const { files, names } = await this.reachOf(holder ? { file, declaration: holder } : target);
    if (holder) names.add(CONSTRUCTOR);
    const isLikely = ({ name, isCall }: NameReference) => names.has(name) && (isCall === true || !holder);
    const uses = files.flatMap((file) => file.references.filter(isLikely).map((reference) => ({ file, reference })));
    return filterAll(uses, async (use) =>
      includes(await (holder ? this.calleesOf(use) : this.declarationsOf(use)), target),
    );
  }

  /** What a class extends, implements or mixes in. */
  async basesOf(type: Declared): Promise<Referent[]> {
    const bases = await Promise.all((type.declaration.bases ?? []).map((term) => this.referentOf(type.file, term)));
    const isWritten = ({ declared }: Referent) =>
      !declared || (isDefinition(declared.declaration) && !includes([declared], type));
    return bases.filter((base) => base !== undefined).filter(isWritten);
  }

  /** Those that name it as a base. */
  async subclassesOf(type: Declared): Promise<Declared[]> {
    const { files, names } = await this.reachOf(type);
    const isLikely = (other: Declaration) =>
      isType(other) && other.bases?.some((base) => names.has(lastNameOf(base) ?? ""));
    const types = files.flatMap((file) =>
      file.declarations.filter(isLikely).map((declaration) => ({ file, declaration })),
    );
    return filterAll(types, async (other) =>
      includes(
        (await this.basesOf(other)).flatMap(({ declared }) => declared ?? []),
        type,
      ),
    );
  }

  /** The named type that the code declares for a parameter, a variable, a field or a function's result. */
  async typeOf({ file, declaration: { type } }: Declared): Promise<Referent | undefined> {
    return type && this.referentOf(file, type);
  }

  /** Also annotations and attributes. */
  async decoratorsOf({ file, declaration: { decorators = [] } }: Declared): Promise<ResolvedDecorator[]> {
    return Promise.all(
      decorators.map(async ({ callee, start, end, arguments: given }) => {
        const constants = given.map(async ({ name, value }) => ({
          name,
          value: await this.resolver().constantOf(file, value),
        }));
        const referent = (await this.referentOf(file, callee)) ?? { names: [] };
        return { ...referent, start, end, arguments: await Promise.all(constants) };
      }),
    );
  }

  /** The value of a variable or field that its file gives one constant, and nothing else. */
  constantOf({ file, declaration: { id } }: Declared): Promise<Constant | undefined> {
    return this.resolver().constantOf(file, { kind: "declaration", id });
  }

  private async findImports(file: FileSymbols): Promise<FileSymbols[]> {
    const imported = await Promise.all(file.imports.map((specifier) => this.linked.fileAt(file, specifier)));
    const packages = await Promise.all([file, ...imported].flatMap((one) => (one ? this.linked.packageOf(one) : [])));
    return [...new Set(packages.flat())].filter(({ path }) => path !== file.path);
  }

  private async referentOf(file: FileSymbols, term: Term): Promise<Referent | undefined> {
    const meanings = await this.resolver().resolve(file, term);
    const [declared] = declaredAmong(meanings);
    if (declared) return { names: [declared.declaration.name], declared };
    const names = libraryNamesAmong(meanings);
    return names.length > 0 ? { names } : undefined;
  }

  /** The files that may refer to a declaration, and the names by which they may do so. */
  private async reachOf(target: Declared): Promise<{ files: FileSymbols[]; names: Set<string> }> {
    const { file: home, declaration } = target;
    const names = new Set([declaration.name, declaration.boundAs ?? declaration.name]);
    const isNamedElsewhere = declaration.scope === undefined && !declaration.isDefaultExport;
    const mentioning = isNamedElsewhere ? await this.files.mentioning([declaration.name], home) : [];
    const files = new Set([home, ...(await this.files.symbolsAt(mentioning.filter((path) => path !== home.path)))]);
    // These pass it on under another name, or as the whole module, so their importers need not mention it.
    const renamers = new Set(declaration.isDefaultExport ? [home] : []);
    const followed = new Set<FileSymbols>();
    for (let round = [...files], importers = new Set<FileSymbols>(); round.length > 0; round = [...importers]) {
      const aliases = await Promise.all(round.map((file) => this.aliasesIn(file, target, names, importers.has(file))));
      for (const { file, declaration: alias } of aliases.flat()) {
        const isExported = alias.scope === undefined && (alias.holder !== undefined || !file.exports);
        if (isExported && alias.name !== declaration.name) renamers.add(file);
        names.add(alias.name);
      }
      const unfollowed = [...renamers].filter((file) => !followed.has(file));
      for (const file of unfollowed) followed.add(file);
      importers = new Set((await Promise.all(unfollowed.map((file) => this.importersOf(file)))).flat());
      for (const file of importers) files.add(file);
    }
    return { files: [...files], names };
  }

  private aliasesIn(
    file: FileSymbols,
    target: Declared,
    names: ReadonlySet<string>,
    orAnyImport: boolean,
  ): Promise<Declared[]> {
    const likelyNames = new Set(names);
    const isLikely = (term: Term) => (orAnyImport && term.kind === "import") || likelyNames.has(lastNameOf(term) ?? "");
    const likely: Declared[] = [];
    for (const declaration of file.declarations) {
      if (!declaration.values?.some(isLikely) || !isAlias(declaration)) continue;
      likely.push({ file, declaration });
      likelyNames.add(declaration.name);
    }
    return filterAll(likely, async ({ declaration: { id } }) => {
      return includes(declaredAmong(await this.resolver().resolve(file, { kind: "declaration", id })), target);
    });
  }

  private resolver(): NameResolver {
    return new NameResolver(this.linked);
  }
}

/** Whether the declaration stands within the span of that file. */
export function isDeclaredIn({ file, declaration }: Declared, home: FileSymbols, span: Span): boolean {
  return file.path === home.path && contains(span, declaration);
}

function declaredAmong(meanings: readonly Meaning[]): Declared[] {
  return meanings.flatMap((one) => (one.kind === "declared" ? { file: one.file, declaration: one.declaration } : []));
}

function libraryNamesAmong(meanings: readonly Meaning[]): string[] {
  return meanings.flatMap((meaning) => (meaning.kind === "library" ? meaning.names : []));
}

function includes(all: readonly Declared[], wanted: Declared): boolean {
  return all.some((one) => keyOfDeclared(one) === keyOfDeclared(wanted));
}

/** All at once, so that the host can load what they need together. */
async function filterAll<Item>(items: readonly Item[], isWanted: (item: Item) => Promise<boolean>): Promise<Item[]> {
  const answers = await Promise.all(items.map(isWanted));
  return items.filter((_, position) => answers[position]);
}
