// Reads a file's declarations and references off its intermediate form.
import type { Document, Span } from "../../core/document";
import { oneLine, shorten } from "../../core/text";
import { FRONT_ENDS, type Language } from "../../languages";
import { CONSTRUCTOR } from "../../languages/ir";
import type {
  Assignment,
  Call,
  ClassDefinition,
  ObjectEntry,
  Expression,
  FunctionDefinition,
} from "../../languages/ir";
import type { Module, Statement } from "../../languages/ir";
import type { FrontEnd } from "../../languages/language";
import { returnedIn, walkExpression, walkStatements } from "../../languages/walk";
import {
  type Declaration,
  type Decoration,
  type FileSymbols,
  isMadeUp,
  isType,
  isVariable,
  lastNameOf,
  type Term,
} from "../symbols";
import { holdsFunction, isNamed, memberNameOf, textOf, withoutSetup, withoutTemporary } from "./expressions";
import { FileText } from "./fileText";
import { isAsync, nullReturnOf } from "./nullReturns";
import { ReferenceList } from "./referenceList";
import { type FunctionScope, Scopes, type Slot } from "./scopes";
import { argumentShapeOf, callableOf } from "./shapes";
import { firstOf, instanceOf, memberOf, resultOf, sumOf, termFor, UNKNOWN_TERM } from "./terms";

export interface LoweredFile {
  document: Document;
  language: Language;
  module: Module;
  hasSyntaxErrors: boolean;
}

export function extractSymbols({ document, language, module, hasSyntaxErrors }: LoweredFile): FileSymbols {
  const { imports, provides, namespaces } = module;
  const found = new SymbolExtractor(document, module, FRONT_ENDS[language]).extract();
  const packageName = module.package?.name;
  return { path: document.path, language, hasSyntaxErrors, imports, provides, namespaces, packageName, ...found };
}

type Extracted = Omit<FileSymbols, "path" | "language" | "hasSyntaxErrors" | "imports" | "provides">;

const MAX_CALLBACK_NAME_LENGTH = 80;

class SymbolExtractor {
  private readonly scopes: Scopes;
  private readonly references: ReferenceList;
  private readonly text: FileText;
  /** The form may hold one expression in several places. */
  private readonly terms = new Map<Expression, Term>();
  /** A body is read after the code around it, and so finds all that that code declares. */
  private readonly waitingBodies: (() => void)[] = [];

  constructor(
    private readonly document: Document,
    private readonly module: Module,
    private readonly frontEnd: FrontEnd,
  ) {
    this.scopes = new Scopes(module.exports, frontEnd.fileModules?.defaultExport);
    this.references = new ReferenceList(document.text.length);
    this.text = new FileText(document, frontEnd.lineComment);
  }

  extract(): Extracted {
    const { module, scopes } = this;
    this.readAll([...(module.package?.stages.flat() ?? []), ...module.body, ...module.declaredOnly]);
    const exported = module.exports && scopes.holderAt(module.exports);
    if (exported) (exported.bases ??= []).push(...module.reexports.map((node) => this.read(node)));
    for (const readBody of this.waitingBodies) readBody();
    scopes.current = undefined;
    this.readTypeMentions();
    return {
      declarations: scopes.table.all,
      references: this.references.inOrder(),
      exports: module.exports && this.termOf(module.exports),
      wildcards: module.wildcards.map((node) => this.termOf(node)),
      passesOnUnnamed: (exported?.bases ?? module.wildcards).length > 0,
      statementStarts: module.statementStarts.map((start) => this.text.withComments(start)),
    };
  }

  /** A type inside another is not seen from the top level, where these were lowered. */
  private readTypeMentions(): void {
    const ownTypes = new Map(this.scopes.table.all.filter(isType).map((type) => [type.name, type]));
    for (const { type, length, starts } of this.module.typeMentions) {
      const term = this.termOf(type);
      const name = lastNameOf(term) ?? "";
      const own = term.kind === "import" ? ownTypes.get(name) : undefined;
      for (const start of starts)
        this.references.addMention({ start, end: start + length }, name, own ? termFor(own) : term);
    }
  }

  private readAll(statements: readonly Statement[]): void {
    walkStatements(statements, (node) => (this.read(node), false));
  }

  /** Notes what the expression declares and refers to, and gives what it stands for. */
  private read(node: Expression): Term {
    if (this.terms.has(node)) return this.termOf(node);
    const term = this.termOf(node);
    const isOwnVariable = term.kind === "name" && term.scope !== undefined;
    if (isNamed(node) && (!isOwnVariable || this.scopes.isDefinedOrImported(term))) this.references.add(node, { term });
    return term;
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
        return { kind: "name", name: node.name, scope: this.scopes.scopeOf(node.name) };
      case "import":
        return { kind: "import", choices: node.choices, orWhole: node.orWhole };
      case "member":
      case "index": {
        const [of, name] = [this.read(node.object), memberNameOf(node)];
        if (node.kind === "index") this.read(node.key);
        return name === undefined ? UNKNOWN_TERM : memberOf(of, name);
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
      case "typed":
        return firstOf(instanceOf(this.read(node.type)), this.read(node.value));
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
    const isEither = node.kind === "conditional" && node.test.kind === "unknown" && node.test.parts.length === 0;
    if (isEither) return firstOf(this.termOf(node.then), this.termOf(node.otherwise));
    if (node.kind === "binary" && node.operator === "+")
      return sumOf([this.termOf(node.left), this.termOf(node.right)]);
    if (node.kind !== "template") return UNKNOWN_TERM;
    return sumOf([{ kind: "constant", value: "" }, ...node.parts.map((part) => this.termOf(part))]);
  }

  private readCall(node: Call, statement: Span = node): Term {
    const { callee, receiver, args } = node;
    const self = receiver && this.read(receiver);
    // The body of a class, where that is a function which is called on the class.
    if (callee.kind === "function" && receiver && !this.terms.has(callee)) {
      const body = this.declareFunction(callee.definition, undefined, this.scopes.holderAt(receiver));
      this.terms.set(callee, termFor(body));
    }
    const term = this.termOf(callee);
    this.references.add(node, { term, isCall: true, arguments: argumentShapeOf(node), hasOwnReceiver: self && true });
    if (isNamed(callee)) this.references.noteCallee(callee, term);
    for (const { value } of args) {
      const given = withoutSetup(value);
      if (given.kind === "function" && !this.terms.has(given)) this.declareCallback(given, node, statement);
      // The attributes of markup are no object that the code names functions by.
      if (given.kind === "object" && node.isImplied) this.terms.set(given, this.readEntries(given.entries));
      this.read(value);
    }
    return resultOf(term);
  }

  private readAssignment(node: Assignment): Term {
    const isFirstMention = node.target.kind === "name" && !this.scopes.declaredAt(node.target);
    const isDefinition = node.value.kind === "function" || node.value.kind === "class";
    const term = isFirstMention || isDefinition ? this.termOf(node.target) : this.read(node.target);
    const slot = this.scopes.slotAt(node.target, node);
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
    const variable = this.scopes.variableAt(slot);
    const values = (variable.values ??= []);
    if (type) variable.type = !variable.type || lastNameOf(variable.type) === lastNameOf(type) ? type : UNKNOWN_TERM;
    if (isNew && value.kind === "object") this.terms.set(value, this.readEntries(value.entries, variable));
    else {
      if (isNew && value.kind === "call") this.terms.set(value, this.readCall(value, slot.at));
      values.push(this.read(written.kind === "typed" ? written.value : written));
      if (values.length === 1) this.scopes.noteFirstValue(variable, value, this.termOf(value));
    }
    this.read(written);
  }

  /** An object that is not assigned to a name is worth a declaration only for the functions in it. */
  private readLooseObject(entries: readonly ObjectEntry[]): Term {
    const [first] = entries;
    const isWorthIt = first && holdsFunction(entries);
    const parts = {
      kind: "variable" as const,
      name: "",
      isAnonymous: true,
      scope: this.scopes.current?.id,
      values: [],
    };
    return this.readEntries(entries, isWorthIt ? this.scopes.table.add(first, parts) : undefined);
  }

  private readEntries(entries: readonly ObjectEntry[], holder?: Declaration): Term {
    for (const entry of entries) {
      const name = entry.key && textOf(entry.key);
      if (entry.key) this.read(entry.key);
      if (holder && name !== undefined) this.assign({ holder: holder.id, name, at: entry }, entry.value);
      else if (holder && !entry.key) (holder.bases ??= []).push(this.read(entry.value));
      else this.read(entry.value);
    }
    return holder ? termFor(holder) : UNKNOWN_TERM;
  }

  private declareClass(definition: ClassDefinition, slot?: Slot): Declaration {
    const { bases, interfaces = [], methods, declaredOnly = [], fieldTypes, recordFields = [] } = definition;
    const declared = this.declare(definition, slot, definition.isType ? "type" : "class");
    declared.bases = [...bases, ...interfaces].map((base) => this.read(base));
    const holder = declared.id;
    for (const { name, type, decorators = [] } of fieldTypes) {
      const field = this.scopes.variableAt({ holder, name, at: "start" in type ? type : definition });
      field.type = type.kind === "unknown" ? undefined : this.read(type);
      if (decorators.length > 0) field.decorators = decorators.map((decorator) => this.readDecorator(decorator));
    }
    // Whoever makes an instance fills these.
    for (const name of recordFields) this.scopes.variableAt({ holder, name, at: definition }).values = [UNKNOWN_TERM];
    for (const method of [...methods, ...declaredOnly]) {
      this.declareFunction(method, { holder, name: method.name, at: method });
    }
    return declared;
  }

  private declareFunction(definition: FunctionDefinition, slot?: Slot, calledOn?: Declaration): Declaration {
    const holder = this.scopes.table.all[slot?.holder ?? -1];
    const isMethod =
      holder !== undefined && (isType(holder) ? !isMadeUp(holder.name) : this.scopes.ownerAt(slot) !== undefined);
    const kind = definition.name === CONSTRUCTOR ? "constructor" : isMethod ? "method" : "function";
    const declared = this.declare(definition, slot, kind);
    const code = declared.signature ? this.text.of(definition) : "";
    declared.callable = callableOf(definition, this.frontEnd.calling ?? {}, { code, path: this.document.path });
    const nullReturn = declared.signature && nullReturnOf(definition, this.text);
    if (nullReturn) Object.assign(declared.callable, { nullReturn, isAsync: isAsync(definition, this.text) });
    declared.type = definition.resultType && this.read(definition.resultType);
    const { parameters, receiver, locals, body } = definition;
    const scope: FunctionScope = {
      id: declared.id,
      variables: new Set([...locals, ...parameters.map(({ name }) => name), ...(receiver ? [receiver] : [])]),
      outer: this.scopes.current,
      isInNamedFunction: this.scopes.current?.isInNamedFunction === true || declared.signature !== undefined,
    };
    for (const { name, type, fallback, decorators, rest, ...at } of parameters) {
      const parameter = this.scopes.table.add(at, { kind: "parameter", name, scope: scope.id, values: [UNKNOWN_TERM] });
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
      this.scopes.current = scope;
      this.readAll(body);
      declared.values = definition.isGenerator ? [] : returnedIn(body).map((value) => this.termOf(value));
    });
    return declared;
  }

  private declareReceiver({ isStatic }: FunctionDefinition, slot: Slot, holder: Declaration): void {
    const receiver = this.scopes.variableAt(slot);
    receiver.values = [isStatic || isVariable(holder) ? termFor(holder) : instanceOf(termFor(holder))];
    this.scopes.noteReceiver(receiver, holder);
  }

  /** Outside any named function, a callback is a definition, which the call around it belongs to. */
  private declareCallback(node: Extract<Expression, { kind: "function" }>, call: Call, statement: Span): void {
    const declared = this.declareFunction(node.definition);
    this.terms.set(node, termFor(declared));
    const { header } = node.definition;
    if (!header || this.scopes.current?.isInNamedFunction) return;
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
    const owner = this.scopes.ownerAt(slot);
    const name = slot ? this.writtenName(definition, slot, owner) : definition.name;
    const declared = this.scopes.table.add(definition, {
      kind,
      name,
      boundAs: slot && slot.name !== name ? slot.name : undefined,
      scope: slot ? slot.scope : this.scopes.current?.id,
      holder: slot?.holder,
      owner,
      isAnonymous: slot ? undefined : true,
      isDefaultExport: (slot && this.scopes.isDefaultExport(slot)) || undefined,
    });
    if (definition.decorators.length > 0)
      declared.decorators = definition.decorators.map((one) => this.readDecorator(one));
    if (header && name !== "") {
      Object.assign(
        declared,
        this.text.placeOf([definition, slot?.at ?? definition, ...definition.decorators], header),
      );
      this.references.noteDefinedName(header.start);
    }
    return declared;
  }

  /** A definition goes by the name that holds it, unless the language made that up or spells it otherwise. */
  private writtenName({ name, header }: FunctionDefinition | ClassDefinition, slot: Slot, owner = ""): string {
    if (name === CONSTRUCTOR) return (header && /^[\w$]+/.exec(this.text.of(header))?.[0]) ?? owner;
    if (this.scopes.isDefaultExport(slot)) return name || (this.frontEnd.fileModules?.defaultExport ?? slot.name);
    return isMadeUp(slot.name) || name.toLowerCase() === slot.name ? name : slot.name;
  }

  private readDecorator(node: Call): Decoration {
    const callee = this.termOf(node.callee);
    // Without arguments, it may be written without a call.
    if (!this.terms.has(node))
      this.terms.set(node, this.readCall(node.args.length > 0 ? node : { ...node, isImplied: true }));
    const given = node.args.map(({ name, value }) => ({ name, value: this.termOf(value) }));
    return { callee, arguments: given, start: node.start, end: node.end };
  }
}
