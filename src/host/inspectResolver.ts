import { posix } from "node:path";
import { isCallable } from "../checks/tree/definitions";
import { splitQualified } from "../languages/description";
import { reviewDialectOf } from "../languages/descriptions";
import { type Call, contains, type Definition, definitionsAround } from "../languages/outline";
import type { Span } from "../core/document";
import type { Inspection } from "./inspect";
import type { ProjectFiles } from "./inspectFiles";
import { pathsBeside, pathsNamedFor, pathsOfModule } from "./inspectModules";

export interface Resolved {
  file: Inspection;
  definition: Definition;
}

const MAX_HOPS = 5;
const IMPORTS_BY_NAMESPACE = new Set(["java", "csharp", "php", "ruby"]);

/** Follows a name to what it stands for, through scopes, imports and base classes. It never guesses. */
export class Resolver {
  constructor(
    private readonly files: ProjectFiles,
    /** Stands in for the file of its path, and is searched for classes whatever that file is called. */
    private readonly focus: Inspection,
  ) {}

  /** Several for overloads. For a class without a constructor, the class. */
  async targetsOf(file: Inspection, call: Call): Promise<Resolved[]> {
    const found = await this.calleesOf(file, call);
    const type = found.find(({ definition }) => !isCallable(definition));
    const constructors = type ? await this.membersOf(type, ({ kind }) => kind === "constructor") : [];
    return constructors.length > 0 ? constructors : found;
  }

  /** A function or class, by the name that the file uses for it at `at`. It may be qualified by a module's alias. */
  async named(file: Inspection, name: string, at: Span, hops = MAX_HOPS): Promise<Resolved[]> {
    const { definitions, imports, language } = file.outline;
    const own = definitions.filter((definition) => {
      const parent = definitions[definition.parent ?? -1];
      const isInScope = !parent || !isCallable(parent) || contains(parent, at);
      return definition.name === name && isInScope && (definition.owner === undefined || !isCallable(definition));
    });
    const innermost = Math.max(...own.map(({ parent }) => parent ?? -1));
    if (own.length > 0) return resolved(file, own, ({ parent = -1 }) => parent === innermost);
    if (hops === 0) return [];

    if (IMPORTS_BY_NAMESPACE.has(language)) {
      const found = await this.inNamespace(file, name);
      if (found.length > 0) return found;
    }
    const imported = imports.find(({ alias }) => alias === name);
    if (imported) return this.exportedBy(file, imported.specifier, imported.name ?? "default", hops - 1);
    for (const { specifier } of imports.filter((entry) => entry.name === "*")) {
      const found = await this.exportedBy(file, specifier, name, hops - 1);
      if (found.length > 0) return found;
    }
    return language === "go" ? topLevel(await this.packageOf(file), name) : [];
  }

  /** What `alias.name` is, where `alias` is an imported module. */
  async inModule(file: Inspection, alias: string, name: string): Promise<Resolved[]> {
    const imported = file.outline.imports.find((entry) => entry.alias === alias);
    if (!imported) return [];
    const { specifier, name: part = "default" } = imported;
    if (part === "default") return this.exportedBy(file, specifier, name, MAX_HOPS);
    if (file.outline.language !== "python") return [];
    return this.exportedBy(file, `${specifier.replace(/(?<!\.)$/, ".")}${part}`, name, MAX_HOPS);
  }

  async importedBy(file: Inspection): Promise<Inspection[]> {
    const specifiers = new Set(file.outline.imports.map(({ specifier }) => specifier));
    const paths = await Promise.all([...specifiers].map((specifier) => pathsOfModule(this.files, file, specifier)));
    return [...(await this.load(paths.flat())), ...(file.outline.language === "go" ? await this.packageOf(file) : [])];
  }

  private async calleesOf(file: Inspection, call: Call): Promise<Resolved[]> {
    const { name, receiver, receiverType } = call;
    const description = reviewDialectOf(file.document)?.description;
    const isMethod = (definition: Definition) => definition.name === name && definition.kind === "method";
    const onSelf = receiver === undefined ? description?.hasImplicitReceiver : description?.self.test(receiver);
    if (onSelf && !call.isConstruction && !call.isThroughLocal) {
      const owner = definitionsAround(file.outline, call).find((around) => around.owner || !isCallable(around));
      const ownerName = owner && (isCallable(owner) ? owner.owner : owner.name);
      const found = ownerName ? await this.membersOfNamed(file, ownerName, call, isMethod) : [];
      if (found.length > 0 || receiver !== undefined) return found;
    }
    if (receiver !== undefined && /^(super(\(\))?|parent|base)$/.test(receiver) && !call.isThroughLocal) {
      const base = definitionsAround(file.outline, call).find(({ bases }) => bases)?.bases?.[0];
      return base ? this.membersOfNamed(file, base, call, (definition) => definition.name === name) : [];
    }
    if (receiverType) return this.membersOfNamed(file, receiverType, call, isMethod);
    if (call.isThroughLocal) return [];
    if (receiver === undefined) return this.named(file, name, call);
    const inModule = await this.inModule(file, receiver, name);
    if (inModule.length > 0) return inModule;
    const owner =
      IMPORTS_BY_NAMESPACE.has(file.outline.language) && /^[\w:\\]+$/.test(receiver)
        ? splitQualified(receiver).name
        : receiver;
    return this.membersOfNamed(file, owner, call, isMethod);
  }

  private async membersOfNamed(file: Inspection, owner: string, at: Span, wanted: Wanted): Promise<Resolved[]> {
    const found = await this.named(file, owner, at);
    const type = found[0] ?? (await this.qualifiedType(file, owner));
    if (type) return this.membersOf(type, wanted);
    // A plain object with functions in it.
    return resolved(file, file.outline.definitions, (definition) => definition.owner === owner && wanted(definition));
  }

  /** A variable's type is known without its module, so the file's own text must say which module that is. */
  async qualifiedType(file: Inspection, name: string): Promise<Resolved | undefined> {
    for (const { alias } of file.outline.imports) {
      const isWritten = alias && [name, `New${name}`].some((last) => file.document.text.includes(`${alias}.${last}`));
      const [type] = isWritten ? await this.inModule(file, alias, name) : [];
      if (type && !isCallable(type.definition)) return type;
    }
    return undefined;
  }

  private async membersOf({ file, definition }: Resolved, wanted: Wanted, hops = MAX_HOPS): Promise<Resolved[]> {
    const homes = file.outline.language === "go" ? await this.packageOf(file) : [file];
    const own = homes.flatMap((home) =>
      resolved(home, home.outline.definitions, (member) => {
        const parent = home.outline.definitions[member.parent ?? -1];
        const isOfNamesake = parent !== undefined && parent.name === definition.name && parent !== definition;
        return member.owner === definition.name && !isOfNamesake && wanted(member);
      }),
    );
    if (own.length > 0 || hops === 0) return own;
    for (const name of definition.bases ?? []) {
      const [base] = await this.named(file, name, definition);
      const inherited = base ? await this.membersOf(base, wanted, hops - 1) : [];
      if (inherited.length > 0) return inherited;
    }
    return [];
  }

  private async exportedBy(importer: Inspection, specifier: string, name: string, hops: number): Promise<Resolved[]> {
    const modules = await this.load(await pathsOfModule(this.files, importer, specifier));
    const [module] = modules;
    if (!module || module.outline.language === "go") return topLevel(modules, name);
    const { exports, definitions } = module.outline;
    const local = exports.find((entry) => entry.name === name)?.local ?? name;
    // Ruby and PHP files bring in whole chains of others, which need not be followed to the end.
    const reach = IMPORTS_BY_NAMESPACE.has(module.outline.language) ? 0 : hops;
    const found = await this.named(module, local, { start: -1, end: -1 }, reach);
    const whole = exports.find((entry) => entry.name === "default")?.local;
    if (found.length > 0 || !whole) return found;
    return resolved(module, definitions, (definition) => definition.owner === whole && definition.name === name);
  }

  private async inNamespace(file: Inspection, usedName: string): Promise<Resolved[]> {
    const { imports, namespace = "", language } = file.outline;
    const imported = imports.find(({ alias }) => alias === usedName);
    const name = imported?.name ?? usedName;
    const opened = imports.filter((entry) => entry.name === "*").map(({ specifier }) => specifier);
    const isVisible = ({ outline: { namespace: other = "" } }: Inspection) =>
      imported
        ? other === imported.specifier
        : other === namespace ||
          opened.includes(other) ||
          (language === "csharp" && (!other || namespace.startsWith(`${other}.`)));
    const conventional = /^[A-Z]/.test(name) ? await this.load(await pathsNamedFor(this.files, file, name)) : [];
    const homes = [...new Set([...conventional, this.focus])].filter(isVisible);
    const found = topLevel(homes, name).filter(({ definition }) => !isCallable(definition) || language === "php");
    if (found.length === 0 && language === "java" && imported) return this.staticImport(file, imported.specifier, name);
    const folder = posix.dirname(file.document.path);
    const nearby = found.filter(({ file: home }) => posix.dirname(home.document.path) === folder);
    return found.length <= 1 ? found : nearby.length === 1 ? nearby : [];
  }

  private async staticImport(file: Inspection, qualifiedClass: string, name: string): Promise<Resolved[]> {
    const { qualifier, name: owner } = splitQualified(qualifiedClass);
    const homes = await this.load(await pathsNamedFor(this.files, file, owner));
    const home = homes.find(({ outline }) => outline.namespace === qualifier);
    return home
      ? resolved(home, home.outline.definitions, (member) => member.owner === owner && member.name === name)
      : [];
  }

  private async packageOf(file: Inspection): Promise<Inspection[]> {
    const beside = await this.load(await pathsBeside(this.files, file.document.path));
    const others = beside.filter(({ document }) => document.path !== file.document.path);
    return [file, ...others.filter(({ outline }) => outline.namespace === file.outline.namespace)];
  }

  private async load(paths: string[]): Promise<Inspection[]> {
    const loaded = await this.files.load(paths);
    return loaded.map((file) => (file.document.path === this.focus.document.path ? this.focus : file));
  }
}

type Wanted = (definition: Definition) => boolean;

export function resolved(file: Inspection, definitions: readonly Definition[], wanted: Wanted): Resolved[] {
  return definitions.filter(wanted).map((definition) => ({ file, definition }));
}

function topLevel(files: readonly Inspection[], name: string): Resolved[] {
  const isTopLevel = (definition: Definition) =>
    !isCallable(definition) || (!definition.owner && definition.parent === undefined);
  return files.flatMap((file) =>
    resolved(file, file.outline.definitions, (other) => other.name === name && isTopLevel(other)),
  );
}
