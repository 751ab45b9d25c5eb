// Reads a file's declarations and references off its intermediate form.
import type { Document, Span } from "../core/document";
import { oneLine, shorten } from "../core/text";
import { FRONT_ENDS, type Language } from "../languages";
import { CONSTRUCTOR } from "../languages/ir";
import type { Assignment, Call, ClassDefinition, Entry, Expression, FunctionDefinition } from "../languages/ir";
import type { Module, Statement } from "../languages/ir";
import type { FrontEnd } from "../languages/language";
import { returnedIn, walkExpression, walkStatements } from "../languages/walk";
import { DeclarationTable, type Home } from "./declarationTable";
import { isMadeUp, isType, isVariable, lastNameOf } from "./symbols";
import type { Declaration, Decoration, FileSymbols, NameReference, Term } from "./symbols";
import { FileText } from "./fileText";
import { argumentShapeOf, callableOf } from "./shapes";

export interface LoweredFile {
  document: Document;
  language: Language;
  module: Module;
  hasSyntaxErrors: boolean;
}

export function extractSymbols({ document, language, module, hasSyntaxErrors }: LoweredFile): FileSymbols {
  const { imports, provides, namespaces } = module;
  const found = new SymbolExtractor(document, FRONT_ENDS[language]).extract(module);
  const packageName = module.package?.name;
  return { path: document.path, language, hasSyntaxErrors, imports, provides, namespaces, packageName, ...found };
}

/** The variables of one function. */
interface FunctionScope {
  id: number;
  variables: ReadonlySet<string>;
  outer: FunctionScope | undefined;
  isInNamedFunction: boolean;
}

/** A name that something is assigned to. */
interface Slot extends Home {
  name: string;
  at: Span;
}

const UNKNOWN: Term = { kind: "unknown" };
/** A longer chain of members and calls is taken as unknown, which bounds a term's size. */
const MAX_TERM_DEPTH = 12;
const MAX_CALLBACK_NAME_LENGTH = 80;

class SymbolExtractor {
  private readonly table = new DeclarationTable();
  private readonly references = new Map<string, NameReference | undefined>();
  private readonly text: FileText;
  /** The form may hold one expression in several places. */
  private readonly terms = new Map<Expression, Term>();
  private readonly depths = new Map<Term, number>();
  /** For a variable that is another name for something in this file: what a member assigned through it belongs to. */
  private readonly standsFor = new Map<Declaration, Declaration>();
  /** A body is read after the code around it, and so finds all that that code declares. */
  private readonly waitingBodies: (() => void)[] = [];
  private readonly importedVariables = new Set<Declaration>();
  private readonly definedNameStarts = new Set<number>();
  private scope: FunctionScope | undefined;
  private exports: Expression | undefined;

  constructor(
    private readonly document: Document,
    private readonly frontEnd: FrontEnd,
  ) {
    this.text = new FileText(document, frontEnd.lineComment);
  }

  extract(
    module: Module,
  ): Pick<
    FileSymbols,
    "declarations" | "references" | "exports" | "wildcards" | "passesOnUnnamed" | "statementStarts"
  > {
    this.exports = module.exports;
    this.readAll([...(module.package?.stages.flat() ?? []), ...module.body, ...module.declaredOnly]);
    const exported = module.exports && this.holderAt(module.exports);
    if (exported) (exported.bases ??= []).push(...module.reexports.map((node) => this.read(node)));
    for (const readBody of this.waitingBodies) readBody();
    this.scope = undefined;
    this.readTypeMentions(module);
    const isDefinedHere = ({ start, isCall }: NameReference) => !isCall && this.definedNameStarts.has(start);
    const references = [...this.references.values()].flatMap((one) => (one && !isDefinedHere(one) ? one : []));
    return {
      declarations: this.table.all,
      references: references.sort((a, b) => a.start - b.start || a.end - b.end),
      exports: module.exports && this.termOf(module.exports),
      wildcards: module.wildcards.map((node) => this.termOf(node)),
      passesOnUnnamed: (exported?.bases ?? module.wildcards).length > 0,
      statementStarts: module.statementStarts.map((start) => this.text.withComments(start)),
    };
  }

  private readAll(statements: readonly Statement[]): void {
    walkStatements(statements, (node) => (this.read(node), false));
  }

  /** Notes what the expression declares and refers to, and gives what it stands for. */
  private read(node: Expression): Term {
    if (this.terms.has(node)) return this.termOf(node);
    const term = this.termOf(node);
    const isOwnVariable = term.kind === "name" && term.scope !== undefined;
    if (isNamed(node) && (!isOwnVariable || this.isDefinedOrImported(term))) this.refer(node, { term });
    return term;
  }

  private isDefinedOrImported(term: Term): boolean {
    if (term.kind === "member") return this.isDefinedOrImported(term.of);
    if (term.kind !== "name") return term.kind === "import";
    return this.table.named(term, term.name).some((one) => !isVariable(one) || this.importedVariables.has(one));
  }

  /** As `read`, but the expression itself is not taken as a reference. */
  private termOf(node: Expression): Term {
    const term = this.terms.get(node) ?? this.reduce(node);
    this.terms.set(node, term);
    return term;
  }

  private reduce(node: Expression): Term {
    switch (node.kind) {
      case "literal":
        return { kind: "constant", value: node.value };
      case "name":
        return { kind: "name", name: node.name, scope: this.scopeOf(node.name) };
      case "import":
        return { kind: "import", choices: node.choices, orWhole: node.orWhole };
      case "member":
      case "index": {
        const [of, name] = [this.read(node.object), memberNameOf(node)];
        if (node.kind === "index") this.read(node.key);
        return name === undefined ? UNKNOWN : this.bounded({ kind: "member", of, name }, [of]);
      }
      case "call":
        return this.readCall(node);
      case "assign":
        return this.readAssignment(node);
      case "function":
        return termFor(this.declareFunction(node.definition));
      case "class":
        return termFor(this.declareClass(node.definition));
      case "object":
        return this.readLooseObject(node.entries);
      case "typed": {
        const terms = [this.instanceOf(this.read(node.type)), this.read(node.value)];
        return this.bounded({ kind: "firstOf", terms }, terms);
      }
      case "block":
        this.readAll(node.body);
        return this.read(node.result);
      default:
        walkExpression(node, (part) => part === node || (this.read(part), false));
        return this.combination(node);
    }
  }

  /** For an expression whose parts have been read. */
  private combination(node: Expression): Term {
    if (node.kind === "conditional" && node.test.kind === "unknown" && node.test.parts.length === 0) {
      const terms = [this.termOf(node.then), this.termOf(node.otherwise)];
      return this.bounded({ kind: "firstOf", terms }, terms);
    }
    const added = node.kind === "binary" && node.operator === "+" ? [node.left, node.right] : undefined;
    const parts = (node.kind === "template" ? node.parts : added)?.map((part) => this.termOf(part));
    if (!parts?.every((part) => part.kind === "constant" || part.kind === "sum" || lastNameOf(part))) return UNKNOWN;
    return this.bounded({ kind: "sum", parts: added ? parts : [{ kind: "constant", value: "" }, ...parts] }, parts);
  }

  private readCall(node: Call, statement: Span = node): Term {
    const { callee, receiver, args } = node;
    const self = receiver && this.read(receiver);
    // The body of a class, where that is a function which is called on the class.
    if (callee.kind === "function" && receiver && !this.terms.has(callee)) {
      const body = this.declareFunction(callee.definition, undefined, this.holderAt(receiver));
      this.terms.set(callee, termFor(body));
    }
    const term = this.termOf(callee);
    this.refer(node, { term, isCall: true, arguments: argumentShapeOf(node), hasOwnReceiver: self && true });
    if (isNamed(callee) && !this.references.has(keyOf(callee, term)))
      this.references.set(keyOf(callee, term), undefined);
    for (const { value } of args) {
      const given = withoutSetup(value);
      if (given.kind === "function" && !this.terms.has(given)) this.declareCallback(given, node, statement);
      // The attributes of markup are no object that the code names functions by.
      if (given.kind === "object" && node.isImplied) this.terms.set(given, this.readEntries(given.entries));
      this.read(value);
    }
    return this.bounded({ kind: "result", of: term }, [term]);
  }

  private readAssignment(node: Assignment): Term {
    const term = this.termOf(node.target);
    const slot = this.slotAt(node.target, node);
    if (!slot) return this.read(node.value);
    this.assign(slot, node.value);
    return term;
  }

  private assign(slot: Slot, written: Expression): void {
    const type = written.kind === "typed" ? this.read(written.type) : undefined;
    const value = withoutTemporary(withoutSetup(written.kind === "typed" ? written.value : written));
    const isNew = !this.terms.has(value);
    if (isNew && (value.kind === "function" || value.kind === "class")) {
      const declared =
        value.kind === "class"
          ? this.declareClass(value.definition, slot)
          : this.declareFunction(value.definition, slot);
      this.terms.set(value, termFor(declared));
      this.read(written);
      return;
    }
    const variable = this.variableAt(slot);
    const values = (variable.values ??= []);
    if (type) variable.type = !variable.type || lastNameOf(variable.type) === lastNameOf(type) ? type : UNKNOWN;
    if (isNew && value.kind === "object") this.terms.set(value, this.readEntries(value.entries, variable));
    else {
      if (isNew && value.kind === "call") this.terms.set(value, this.readCall(value, slot.at));
      values.push(this.read(written.kind === "typed" ? written.value : written));
      if (values.length === 1 && this.isDefinedOrImported(this.termOf(value))) this.importedVariables.add(variable);
      const other = values.length === 1 ? this.declaredAt(value) : undefined;
      if (other && other !== variable) this.standsFor.set(variable, other);
    }
    this.read(written);
  }

  /** An object that is not assigned to a name is worth a declaration only for the functions in it. */
  private readLooseObject(entries: readonly Entry[]): Term {
    const [first] = entries;
    const isWorthIt = first && holdsFunction(entries);
    const parts = { kind: "variable" as const, name: "", isAnonymous: true, scope: this.scope?.id, values: [] };
    return this.readEntries(entries, isWorthIt ? this.table.add(first, parts) : undefined);
  }

  private readEntries(entries: readonly Entry[], holder?: Declaration): Term {
    for (const entry of entries) {
      const name = entry.key && textOf(entry.key);
      if (entry.key) this.read(entry.key);
      if (holder && name !== undefined) this.assign({ holder: holder.id, name, at: entry }, entry.value);
      else if (holder && !entry.key) (holder.bases ??= []).push(this.read(entry.value));
      else this.read(entry.value);
    }
    return holder ? termFor(holder) : UNKNOWN;
  }

  private declareClass(definition: ClassDefinition, slot?: Slot): Declaration {
    const { bases, interfaces = [], methods, declaredOnly = [], fieldTypes, recordFields = [] } = definition;
    const declared = this.declare(definition, slot, definition.isType ? "type" : "class");
    declared.bases = [...bases, ...interfaces].map((base) => this.read(base));
    const holder = declared.id;
    for (const { name, type, decorators = [] } of fieldTypes) {
      const field = this.variableAt({ holder, name, at: "start" in type ? type : definition });
      field.type = type.kind === "unknown" ? undefined : this.read(type);
      if (decorators.length > 0) field.decorators = decorators.map((decorator) => this.readDecorator(decorator));
    }
    // Whoever makes an instance fills these.
    for (const name of recordFields) this.variableAt({ holder, name, at: definition }).values = [UNKNOWN];
    for (const method of [...methods, ...declaredOnly]) {
      this.declareFunction(method, { holder, name: method.name, at: method });
    }
    return declared;
  }

  private declareFunction(definition: FunctionDefinition, slot?: Slot, calledOn?: Declaration): Declaration {
    const holder = this.table.all[slot?.holder ?? -1];
    const isMethod =
      holder !== undefined && (isType(holder) ? !isMadeUp(holder.name) : this.ownerAt(slot) !== undefined);
    const kind = definition.name === CONSTRUCTOR ? "constructor" : isMethod ? "method" : "function";
    const declared = this.declare(definition, slot, kind);
    const code = declared.signature ? this.text.of(definition) : "";
    declared.callable = callableOf(definition, this.frontEnd.calling ?? {}, { code, path: this.document.path });
    declared.type = definition.resultType && this.read(definition.resultType);
    const { parameters, receiver, locals, body } = definition;
    const scope: FunctionScope = {
      id: declared.id,
      variables: new Set([...locals, ...parameters.map(({ name }) => name), ...(receiver ? [receiver] : [])]),
      outer: this.scope,
      isInNamedFunction: this.scope?.isInNamedFunction === true || declared.signature !== undefined,
    };
    for (const { name, type, fallback, decorators, rest, ...at } of parameters) {
      const parameter = this.table.add(at, { kind: "parameter", name, scope: scope.id, values: [UNKNOWN] });
      const declaredType = type && this.read(type);
      if (!rest) parameter.type = declaredType;
      if (decorators.length > 0) parameter.decorators = decorators.map((decorator) => this.readDecorator(decorator));
      if (fallback) this.read(fallback);
    }
    if (receiver)
      this.declareReceiver(
        definition,
        { scope: scope.id, name: receiver, at: definition },
        calledOn ?? holder ?? declared,
      );
    this.waitingBodies.push(() => {
      this.scope = scope;
      this.readAll(body);
      declared.values = definition.isGenerator ? [] : returnedIn(body).map((value) => this.termOf(value));
    });
    return declared;
  }

  private declareReceiver({ isStatic }: FunctionDefinition, slot: Slot, holder: Declaration): void {
    const receiver = this.variableAt(slot);
    receiver.values = [isStatic || isVariable(holder) ? termFor(holder) : this.instanceOf(termFor(holder))];
    this.standsFor.set(receiver, holder);
  }

  /** Outside any named function, a callback is a definition, which the call around it belongs to. */
  private declareCallback(node: Extract<Expression, { kind: "function" }>, call: Call, statement: Span): void {
    const declared = this.declareFunction(node.definition);
    this.terms.set(node, termFor(declared));
    const { header } = node.definition;
    if (!header || this.scope?.isInNamedFunction) return;
    const { callee, args } = call;
    const object = callee.kind === "member" && callee.object.kind === "name" ? callee.object : undefined;
    const prefix = object && callee.kind === "member" && object.end < callee.end ? `${this.text.of(object)}.` : "";
    const label = args[0] && textOf(args[0].value);
    const name = `${prefix}${lastNameOf(this.termOf(callee)) ?? ""}(${label === undefined ? "" : JSON.stringify(label)})`;
    Object.assign(declared, this.text.placeOf([statement, call], header));
    declared.name = shorten(oneLine(name), MAX_CALLBACK_NAME_LENGTH);
  }

  private declare(
    definition: FunctionDefinition | ClassDefinition,
    slot: Slot | undefined,
    kind: Declaration["kind"],
  ): Declaration {
    const { header } = definition;
    const owner = this.ownerAt(slot);
    const name = slot ? this.writtenName(definition, slot, owner) : definition.name;
    const declared = this.table.add(definition, {
      kind,
      name,
      boundAs: slot && slot.name !== name ? slot.name : undefined,
      scope: slot ? slot.scope : this.scope?.id,
      holder: slot?.holder,
      owner,
      isAnonymous: slot ? undefined : true,
      isDefaultExport: (slot && this.isDefaultExport(slot)) || undefined,
    });
    if (definition.decorators.length > 0)
      declared.decorators = definition.decorators.map((one) => this.readDecorator(one));
    if (header && name !== "") {
      Object.assign(
        declared,
        this.text.placeOf([definition, slot?.at ?? definition, ...definition.decorators], header),
      );
      this.definedNameStarts.add(header.start);
    }
    return declared;
  }

  /** A definition goes by the name that holds it, unless the language made that up or spells it otherwise. */
  private writtenName({ name, header }: FunctionDefinition | ClassDefinition, slot: Slot, owner = ""): string {
    if (name === CONSTRUCTOR) return (header && /^[\w$]+/.exec(this.text.of(header))?.[0]) ?? owner;
    if (this.isDefaultExport(slot)) return name || (this.frontEnd.fileModules?.defaultExport ?? slot.name);
    return isMadeUp(slot.name) || name.toLowerCase() === slot.name ? name : slot.name;
  }

  private ownerAt(slot: Slot | undefined): string | undefined {
    const holder = this.table.all[slot?.holder ?? -1];
    if (!slot || !holder || this.isDefaultExport(slot)) return undefined;
    const isNameless = holder.name === "" || isMadeUp(holder.name) || (isVariable(holder) && holder.isDefaultExport);
    return isNameless ? undefined : holder.name;
  }

  /** The whole of what the module exports, or the member that stands in for that. */
  private isDefaultExport({ holder, name }: Slot): boolean {
    const { exports } = this;
    if (exports?.kind !== "member" || holder === undefined) return false;
    if (name === this.frontEnd.fileModules?.defaultExport) return holder === this.declaredAt(exports)?.id;
    return name === exports.name && holder === this.declaredAt(exports.object)?.id;
  }

  private readDecorator(node: Call): Decoration {
    const callee = this.termOf(node.callee);
    // Without arguments, it may be written without a call.
    if (!this.terms.has(node))
      this.terms.set(node, this.readCall(node.args.length > 0 ? node : { ...node, isImplied: true }));
    const given = node.args.map(({ name, value }) => ({ name, value: this.termOf(value) }));
    return { callee, arguments: given, start: node.start, end: node.end };
  }

  /** A type inside another is not seen from the top level, where these were lowered. */
  private readTypeMentions({ typeMentions }: Module): void {
    const ownTypes = new Map(this.table.all.filter(isType).map((type) => [type.name, type]));
    for (const { type, length, starts } of typeMentions) {
      const term = this.termOf(type);
      const name = lastNameOf(term) ?? "";
      const own = term.kind === "import" ? ownTypes.get(name) : undefined;
      for (const start of starts) {
        const at = { start, end: start + length };
        if (!this.references.has(keyOf(at, term)))
          this.references.set(keyOf(at, term), { ...at, name, term: own ? termFor(own) : term });
      }
    }
  }

  private refer({ start, end }: Span, use: Omit<NameReference, "name" | "start" | "end">): void {
    const name = lastNameOf(use.term);
    const isInText = start < end && end <= this.document.text.length;
    if (!name || !isInText || (isMadeUp(name) && name !== CONSTRUCTOR)) return;
    const key = keyOf({ start, end }, use.term);
    const known = this.references.get(key);
    if (use.isCall || !this.references.has(key)) this.references.set(key, { ...use, name, start, end });
    // A front end that cannot tell what a name is lowers it in each way.
    else if (known && !known.isCall && known.term.kind !== use.term.kind)
      known.term = { kind: "firstOf", terms: [known.term, use.term] };
  }

  private slotAt(target: Expression, at: Span): Slot | undefined {
    if (target.kind === "name") return { scope: this.scopeOf(target.name), name: target.name, at };
    if (target.kind !== "member" && target.kind !== "index") return undefined;
    const name = memberNameOf(target);
    const holder = name === undefined ? undefined : this.holderAt(target.object);
    return name === undefined || !holder ? undefined : { holder: holder.id, name, at };
  }

  /** What gets the members that are assigned through the expression. It may be declared in another file. */
  private holderAt(node: Expression): Declaration | undefined {
    const declared = this.declaredAt(node);
    const slot = declared || !("start" in node) ? undefined : this.slotAt(node, node);
    return slot ? this.variableAt(slot) : declared;
  }

  private declaredAt(node: Expression): Declaration | undefined {
    if (node.kind === "assign") return this.declaredAt(node.target);
    const holder = node.kind === "member" ? this.declaredAt(node.object) : undefined;
    const home = node.kind === "name" ? { scope: this.scopeOf(node.name) } : holder && { holder: holder.id };
    const [declared] = home && "name" in node ? this.table.named(home, node.name) : [];
    return declared && (this.standsFor.get(declared) ?? declared);
  }

  private variableAt(slot: Slot): Declaration {
    const { scope, holder, name, at } = slot;
    const kind = holder === undefined ? "variable" : "field";
    return (
      this.table.named(slot, name).find(isVariable) ??
      this.table.add(at, {
        kind,
        name,
        scope,
        holder,
        owner: this.ownerAt(slot),
        isDefaultExport: this.isDefaultExport(slot) || undefined,
      })
    );
  }

  private scopeOf(name: string): number | undefined {
    let { scope } = this;
    while (scope && !scope.variables.has(name)) scope = scope.outer;
    return scope?.id;
  }

  private instanceOf(type: Term): Term {
    return this.bounded({ kind: "instance", of: type }, [type]);
  }

  /** A member of something unknown is still a use of its name. */
  private bounded(term: Term, parts: readonly Term[]): Term {
    const depth = 1 + parts.reduce((deepest, part) => Math.max(deepest, this.depths.get(part) ?? 0), 0);
    if (depth > MAX_TERM_DEPTH) return term.kind === "member" ? { ...term, of: UNKNOWN } : UNKNOWN;
    this.depths.set(term, depth);
    return term;
  }
}

function termFor({ id }: Declaration): Term {
  return { kind: "declaration", id };
}

function keyOf({ start, end }: Span, term: Term): string {
  return `${start} ${end} ${lastNameOf(term)}`;
}

function isNamed(node: Expression): node is Extract<Expression, { kind: "name" | "member" | "import" }> {
  return node.kind === "name" || node.kind === "member" || node.kind === "import";
}

function memberNameOf(node: Extract<Expression, { kind: "member" | "index" }>): string | undefined {
  return node.kind === "member" ? node.name : textOf(node.key);
}

function textOf(node: Expression): string | undefined {
  return node.kind === "literal" && typeof node.value === "string" ? node.value : undefined;
}

function holdsFunction(entries: readonly Entry[]): boolean {
  return entries.some(
    ({ value }) => value.kind === "function" || (value.kind === "object" && holdsFunction(value.entries)),
  );
}

/** A closure may come after statements that copy what it uses. */
function withoutSetup(node: Expression): Expression {
  return node.kind === "block" && node.result.kind === "function" ? node.result : node;
}

/** A function that calls itself by a name of its own is first put into a temporary. */
function withoutTemporary(node: Expression): Expression {
  const isHeld = node.kind === "assign" && node.target.kind === "name" && isMadeUp(node.target.name);
  return isHeld && node.value.kind === "function" ? node.value : node;
}
