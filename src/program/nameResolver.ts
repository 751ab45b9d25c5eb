// Follows a term to what it stands for, through scopes, imports, packages, bases and declared types. It never guesses.
import type { Constant, ImportChoice } from "../languages/ir";
import type { Home } from "./declarationTable";
import { type Declaration, type FileSymbols, isType, isVariable, lastNameOf, type Term } from "./symbols";
import { type LinkedFiles, tableOf } from "./linkedFiles";

export interface Declared {
  file: FileSymbols;
  declaration: Declaration;
}

export type Meaning =
  | ({ kind: "declared" | "instance" } & Declared)
  | { kind: "module"; file: FileSymbols }
  /** Each name is one that it may have. It `isImported` unless it was only made by a call, or is a global. */
  | { kind: "library"; names: string[]; isImported: boolean };

/** Bounds the work for one question, whatever the code is. */
const MAX_STEPS = 2000;

/** Make one for each question, and ask it one thing at a time. An empty answer means that nothing is known. */
export class NameResolver {
  private steps = 0;
  /** What is being worked out, so that code which goes round in a circle ends. */
  private readonly open = new Set<string>();

  constructor(private readonly linked: LinkedFiles) {}

  /** A variable that is only another name for something gives way to that. */
  async resolve(file: FileSymbols, term: Term): Promise<Meaning[]> {
    return preferDefinitions(await each(await this.meaningsOf(file, term), (meaning) => this.withoutAlias(meaning)));
  }

  async membersOf(meaning: Meaning, name: string): Promise<Meaning[]> {
    if (meaning.kind === "library") return [{ ...meaning, names: meaning.names.map((outer) => `${outer}.${name}`) }];
    if (meaning.kind === "module") return this.atTopLevel(meaning.file, name);
    return this.guarded(`member ${name}`, meaning, async () => {
      const own = await this.ownMembersOf(meaning, name);
      if (!own.every(isField)) return own;
      // To assign to a field through a variable declares nothing, where what the variable holds has that field.
      const { file, declaration } = meaning;
      const held = meaning.kind === "declared" ? await this.heldBy(meaning) : [];
      const inHeld = await each(held, (inner) => this.membersOf(inner, name));
      const isOfInstance = held.some(({ kind }) => kind === "instance");
      if (own.length > 0 && !(isOfInstance && inHeld.some(isField))) return own;
      if (inHeld.length > 0) return inHeld;
      for (const term of declaration.bases ?? []) {
        const bases = await this.resolve(file, term);
        const inherited = await each(meaning.kind === "instance" ? asInstances(bases) : bases, (base) =>
          this.membersOf(base, name),
        );
        if (inherited.some(isInProject)) return inherited;
      }
      return isType(declaration) ? this.membersInOtherParts(meaning, name) : [];
    });
  }

  /** What the term gives when it is read: for a variable, what that holds. */
  async valuesOf(file: FileSymbols, term: Term): Promise<Meaning[]> {
    return each(await this.resolve(file, term), async (meaning) => {
      if (meaning.kind !== "declared") return [meaning];
      const { declaration } = meaning;
      if (!isVariable(declaration) && !declaration.callable?.isGetter) return [meaning];
      const held = await this.heldBy(meaning);
      // An object that is written out is its own value.
      return held.length === 0 && declaration.values?.length === 0 && !declaration.type ? [meaning] : held;
    });
  }

  async constantOf(file: FileSymbols, term: Term): Promise<Constant | undefined> {
    if (term.kind === "constant") return term.value;
    if (term.kind === "sum") {
      const parts: (Constant | undefined)[] = [];
      for (const part of term.parts) parts.push(await this.constantOf(file, part));
      if (parts.every((part) => typeof part === "number")) return parts.reduce((sum, part) => sum + part, 0);
      const isText = parts.every((part) => typeof part === "string" || typeof part === "number");
      return isText ? parts.join("") : undefined;
    }
    const variables = (await this.resolve(file, term)).filter((meaning) => meaning.kind !== "instance");
    const [only, other] = variables;
    if (only?.kind !== "declared" || other || !isVariable(only.declaration)) return undefined;
    const [value, second] = only.declaration.values ?? [];
    if (!value || second) return undefined;
    const [constant] = await this.guarded("constant", only, async () => [await this.constantOf(only.file, value)]);
    return constant;
  }

  private async meaningsOf(file: FileSymbols, term: Term): Promise<Meaning[]> {
    if ((this.steps += 1) > MAX_STEPS) return [];
    switch (term.kind) {
      case "declaration":
        return declaredIn(file, file.declarations.slice(term.id, term.id + 1));
      case "name":
        if (term.scope !== undefined) return named(file, term, term.name);
        return this.orGlobal(file, term.name, await this.atTopLevel(file, term.name));
      case "import":
        return this.imported(file, term.choices, term.orWhole);
      case "member":
        return each(await this.meaningsOf(file, term.of), (object) => this.membersOf(object, term.name));
      case "instance":
        return asInstances(await this.resolve(file, term.of));
      case "result":
        return each(await this.valuesOf(file, term.of), (callee) => this.resultOf(callee));
      case "firstOf": {
        const answers: Meaning[][] = [];
        for (const option of term.terms) {
          const meanings = await this.meaningsOf(file, option);
          if (meanings.some(isInProject)) return meanings;
          answers.push(meanings);
        }
        return answers.find((meanings) => meanings.length > 0) ?? [];
      }
      default:
        return [];
    }
  }

  /** In the file, its package, or what it imports with a wildcard. */
  private async atTopLevel(file: FileSymbols, name: string): Promise<Meaning[]> {
    const declaredBy = (part: FileSymbols) => declaredIn(part, tableOf(part).named({}, name).filter(isReallyDeclared));
    const own = declaredBy(file);
    if (own.length > 0) return own;
    const inPackage = (await this.linked.packageOf(file)).flatMap(declaredBy);
    if (inPackage.length > 0) return inPackage;
    return this.guarded(`wildcard ${name}`, { file }, async () => {
      for (const wildcard of file.wildcards) {
        const found = await each(await this.meaningsOf(file, wildcard), (opened) => this.membersOf(opened, name));
        if (found.some(isInProject)) return found;
      }
      return [];
    });
  }

  private orGlobal(file: FileSymbols, name: string, found: Meaning[]): Meaning[] {
    if (found.length > 0) return found;
    const extended = named(file, {}, name);
    return extended.length > 0 ? extended : [{ kind: "library", names: [name], isImported: false }];
  }

  private async imported(importer: FileSymbols, choices: ImportChoice[], orWhole = false): Promise<Meaning[]> {
    const { file, member } = (await this.linked.choose(importer, choices)) ?? {};
    if (!file) {
      const names = choices.filter(({ isOwn }) => !isOwn).map((choice) => libraryNameOf(choice, orWhole));
      return [{ kind: "library", names: [...new Set(names)], isImported: true }];
    }
    const hiding =
      member === undefined && choices.some((choice) => choice.member) ? await this.hidingMember(importer, choices) : [];
    if (hiding.length > 0) return hiding;
    const whole: Meaning[] = file.exports ? await this.meaningsOf(file, file.exports) : [{ kind: "module", file }];
    const members = member === undefined ? whole : await each(whole, (module) => this.membersOf(module, member));
    return orWhole && !members.some(isInProject) ? whole : members;
  }

  /** What a package itself defines under a name hides its submodule of that name. */
  private async hidingMember(importer: FileSymbols, choices: ImportChoice[]): Promise<Meaning[]> {
    const ofPackage = choices.filter(({ member }) => member !== undefined);
    const members = await this.imported(importer, ofPackage);
    return (await each(members, (meaning) => this.withoutAlias(meaning))).filter(({ kind }) => kind === "declared");
  }

  /** Any file of its package may add members to a type. */
  private async ownMembersOf({ kind, file, declaration }: Meaning & Declared, name: string): Promise<Meaning[]> {
    const isShared = isType(declaration) && declaration.scope === undefined && declaration.holder === undefined;
    const others = isShared ? (await this.linked.packageOf(file)).slice(1) : [];
    const own = named(file, { holder: declaration.id }, name);
    const members = [...own, ...others.flatMap((part) => membersOfNamesake(part, declaration, name))];
    const isOnlyAssigned = (member: Declared) => isVariable(member.declaration) && !member.declaration.type;
    const declared = members.filter((member) => !isOnlyAssigned(member));
    if (declared.length === 0) return members;
    // Through the class, its own method comes before one of its instances. Through an instance, it may be an overload.
    const statics = declared.filter((member) => member.declaration.callable?.isStatic);
    const ofInstances = declared.filter((member) => !statics.includes(member));
    return kind === "declared" && statics.length > 0 ? statics : [...ofInstances, ...statics];
  }

  private async membersInOtherParts({ file, declaration }: Declared, name: string): Promise<Meaning[]> {
    const parts = await this.linked.otherPartsOf(file, declaration.name);
    return parts.flatMap((part) => membersOfNamesake(part, declaration, name));
  }

  /** What a variable holds, or a getter gives. */
  private async heldBy(holder: Declared): Promise<Meaning[]> {
    return isVariable(holder.declaration) || holder.declaration.callable?.isGetter ? this.givenBy(holder) : [];
  }

  private async resultOf(callee: Meaning): Promise<Meaning[]> {
    if (callee.kind === "library") return [{ ...callee, isImported: false }];
    if (callee.kind !== "declared") return [];
    const { declaration } = callee;
    const makesInstances =
      isType(declaration) || (declaration.kind === "function" && declaration.values?.length === 0 && !declaration.type);
    return makesInstances ? asInstances([callee]) : this.givenBy(callee);
  }

  /** The declared type, or else the one thing that all the values agree on. */
  private givenBy(giver: Declared): Promise<Meaning[]> {
    const { file, declaration } = giver;
    return this.guarded("value", giver, async () => {
      if (declaration.type) return asInstances(await this.resolve(file, declaration.type));
      return agreed(givenValues(declaration), (value) => this.valuesOf(file, value));
    });
  }

  private async withoutAlias(meaning: Meaning): Promise<Meaning[]> {
    if (meaning.kind !== "declared" || !isAlias(meaning.declaration)) return [meaning];
    const follow = () => agreed(givenValues(meaning.declaration), (value) => this.resolve(meaning.file, value));
    const meant = await this.guarded("alias", meaning, follow);
    // What is given a member of something unknown is still a variable, but a broken import is nothing.
    return meant.length > 0 || meaning.declaration.values?.[0]?.kind === "import" ? meant : [meaning];
  }

  private async guarded<Answer>(
    question: string,
    { file, declaration }: { file: FileSymbols; declaration?: Declaration },
    answer: () => Promise<Answer[]>,
  ): Promise<Answer[]> {
    const key = `${question} ${declaration?.id} ${file.path}`;
    if (this.open.has(key) || (this.steps += 1) > MAX_STEPS) return [];
    this.open.add(key);
    const found = await answer();
    this.open.delete(key);
    return found;
  }
}

/** A variable that is only ever given other names. */
export function isAlias(declaration: Declaration): boolean {
  if (!isVariable(declaration) || declaration.type) return false;
  const values = givenValues(declaration);
  return values.length > 0 && values.every((term) => term.kind === "import" || lastNameOf(term) !== undefined);
}

export function keyOfDeclared({ file, declaration }: Declared): string {
  return `${declaration.id} ${file.path}`;
}

/** Null says nothing of what a variable is for. */
function givenValues({ values = [] }: Declaration): Term[] {
  return values.filter((term) => term.kind !== "constant" || term.value !== null);
}

async function agreed(terms: readonly Term[], meaningsOf: (term: Term) => Promise<Meaning[]>): Promise<Meaning[]> {
  let first: Meaning[] | undefined;
  for (const term of terms) {
    const meanings = await meaningsOf(term);
    first ??= meanings;
    if (meanings.length === 0 || keyOfAll(meanings) !== keyOfAll(first)) return [];
  }
  return first ?? [];
}

function keyOfAll(meanings: readonly Meaning[]): string {
  return meanings.map(keyOfMeaning).join();
}

function keyOfMeaning(meaning: Meaning): string {
  if (meaning.kind === "library") return meaning.names.join();
  return meaning.kind === "module" ? meaning.file.path : `${meaning.kind} ${keyOfDeclared(meaning)}`;
}

/** One after the other, and with no meaning twice. */
async function each(meanings: readonly Meaning[], next: (meaning: Meaning) => Promise<Meaning[]>): Promise<Meaning[]> {
  const all = new Map<string, Meaning>();
  for (const meaning of meanings) for (const found of await next(meaning)) all.set(keyOfMeaning(found), found);
  return [...all.values()];
}

/** Beside a function or class, a variable of the same name is what holds it, binds it or goes with it. */
function preferDefinitions(meanings: Meaning[]): Meaning[] {
  const definitions = meanings.filter((meaning) => meaning.kind === "declared" && !isVariable(meaning.declaration));
  return definitions.length > 0 ? definitions : meanings;
}

function asInstances(types: readonly Meaning[]): Meaning[] {
  return types.flatMap((type): Meaning[] => {
    if (type.kind === "library") return [{ ...type, isImported: true }];
    return type.kind === "declared" && !isVariable(type.declaration) ? [{ ...type, kind: "instance" }] : [];
  });
}

function membersOfNamesake(file: FileSymbols, type: Declaration, name: string): (Meaning & Declared)[] {
  return tableOf(file)
    .named({}, type.name)
    .flatMap(({ id }) => named(file, { holder: id }, name));
}

function named(file: FileSymbols, home: Home, name: string): (Meaning & Declared)[] {
  return declaredIn(file, tableOf(file).named(home, name));
}

function declaredIn(file: FileSymbols, declarations: readonly Declaration[]): (Meaning & Declared)[] {
  return declarations.map((declaration) => ({ kind: "declared", file, declaration }));
}

/** Otherwise the file only adds members to something of that name. */
function isReallyDeclared(declaration: Declaration): boolean {
  return !isVariable(declaration) || declaration.values !== undefined;
}

function isField(member: Meaning): boolean {
  return member.kind === "declared" && isVariable(member.declaration);
}

function isInProject({ kind }: Meaning): boolean {
  return kind !== "library";
}

function libraryNameOf({ specifier, member, isQualified }: ImportChoice, orWhole: boolean): string {
  return (member && !isQualified && !orWhole ? `${specifier}.${member}` : specifier).replace(/\.$/, "");
}
