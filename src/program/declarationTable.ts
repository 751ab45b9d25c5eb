import type { Span } from "../core/document";
import type { Declaration } from "./symbols";

/** Where a name is declared: in a function, as a member, or with neither at the top level. */
export type Home = Pick<Declaration, "scope" | "holder">;

/** A file's declarations, by their home and name. */
export class DeclarationTable {
  private readonly byKey = new Map<string, Declaration[]>();

  constructor(readonly all: Declaration[] = []) {
    for (const declaration of all) this.index(declaration);
  }

  /** Several for overloads, and for a type and a value of one name. */
  named(home: Home, name: string): readonly Declaration[] {
    return this.byKey.get(keyOf(home, name)) ?? [];
  }

  add({ start, end }: Span, parts: Omit<Declaration, "id" | "start" | "end">): Declaration {
    const declaration = { ...parts, id: this.all.length, start, end };
    this.all.push(declaration);
    this.index(declaration);
    return declaration;
  }

  private index(declaration: Declaration): void {
    if (declaration.isAnonymous) return;
    const key = keyOf(declaration, declaration.boundAs ?? declaration.name);
    const namesakes = this.byKey.get(key);
    if (namesakes) namesakes.push(declaration);
    else this.byKey.set(key, [declaration]);
  }
}

function keyOf({ scope, holder }: Home, name: string): string {
  return holder === undefined ? `${scope ?? ""} ${name}` : `${holder}.${name}`;
}
