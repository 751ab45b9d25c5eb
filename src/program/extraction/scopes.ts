import type { Span } from "../../core/document";
import type { Expression } from "../../languages/ir";
import type { FileModules } from "../../languages/language";
import { DeclarationTable, type Home } from "../declarationTable";
import { type Declaration, isMadeUp, isVariable, type Term } from "../symbols";
import { memberNameOf } from "./expressions";

/** The variables of one function. */
export interface FunctionScope {
  id: number;
  variables: ReadonlySet<string>;
  outer: FunctionScope | undefined;
  isInNamedFunction: boolean;
}

/** A name that something is assigned to. */
export interface Slot extends Home {
  name: string;
  at: Span;
}

/** Says which of a file's declarations a name or a member means, at the place that is being read. */
export class Scopes {
  readonly table = new DeclarationTable();
  current: FunctionScope | undefined;
  /** For a variable that is another name for something in this file: what a member assigned through it belongs to. */
  private readonly standsFor = new Map<Declaration, Declaration>();
  private readonly importedVariables = new Set<Declaration>();

  constructor(
    private readonly exports: Expression | undefined,
    private readonly defaultExport: FileModules["defaultExport"],
  ) {}

  noteFirstValue(variable: Declaration, value: Expression, term: Term): void {
    if (this.isDefinedOrImported(term)) this.importedVariables.add(variable);
    const other = this.declaredAt(value);
    if (other && other !== variable) this.standsFor.set(variable, other);
  }

  noteReceiver(receiver: Declaration, holder: Declaration): void {
    this.standsFor.set(receiver, holder);
  }

  isDefinedOrImported(term: Term): boolean {
    if (term.kind === "member") return this.isDefinedOrImported(term.of);
    if (term.kind !== "name") return term.kind === "import";
    return this.table.named(term, term.name).some((one) => !isVariable(one) || this.importedVariables.has(one));
  }

  slotAt(target: Expression, at: Span): Slot | undefined {
    if (target.kind === "name") return { scope: this.scopeOf(target.name), name: target.name, at };
    if (target.kind !== "member" && target.kind !== "index") return undefined;
    const name = memberNameOf(target);
    const holder = name === undefined ? undefined : this.holderAt(target.object);
    return name === undefined || !holder ? undefined : { holder: holder.id, name, at };
  }

  /** What gets the members that are assigned through the expression. It may be declared in another file. */
  holderAt(node: Expression): Declaration | undefined {
    const declared = this.declaredAt(node);
    const slot = declared || !("start" in node) ? undefined : this.slotAt(node, node);
    return slot ? this.variableAt(slot) : declared;
  }

  declaredAt(node: Expression): Declaration | undefined {
    if (node.kind === "assign") return this.declaredAt(node.target);
    const holder = node.kind === "member" ? this.declaredAt(node.object) : undefined;
    const home = node.kind === "name" ? { scope: this.scopeOf(node.name) } : holder && { holder: holder.id };
    const [declared] = home && "name" in node ? this.table.named(home, node.name) : [];
    return declared && (this.standsFor.get(declared) ?? declared);
  }

  variableAt(slot: Slot): Declaration {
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

  scopeOf(name: string): number | undefined {
    let scope = this.current;
    while (scope && !scope.variables.has(name)) scope = scope.outer;
    return scope?.id;
  }

  ownerAt(slot: Slot | undefined): string | undefined {
    const holder = this.table.all[slot?.holder ?? -1];
    if (!slot || !holder || this.isDefaultExport(slot)) return undefined;
    const isNameless = holder.name === "" || isMadeUp(holder.name) || (isVariable(holder) && holder.isDefaultExport);
    return isNameless ? undefined : holder.name;
  }

  /** The whole of what the module exports, or the member that stands in for that. */
  isDefaultExport({ holder, name }: Slot): boolean {
    const { exports } = this;
    if (exports?.kind !== "member" || holder === undefined) return false;
    if (name === this.defaultExport) return holder === this.declaredAt(exports)?.id;
    return name === exports.name && holder === this.declaredAt(exports.object)?.id;
  }
}
