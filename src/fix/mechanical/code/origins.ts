// Where a value comes from, as a dotted name such as `pg.Pool.connect`. As in the rules, a call keeps the name.
import { matchesPattern } from "../../../rules/pattern";
import type { SyntaxNode } from "../../../languages/syntax";
import { ANY_KEY, type ValueOrigin } from "./definitions";
import { alternativesOf, type CallSyntax, callOf, literalText, memberOf, NOTHING, unwrapped } from "./expressions";
import type { ParsedFile } from "./parsedFile";
import { definitionsOf, functionNamed, isVariable, resultsOf } from "./variables";

/** Begins the name of what the file uses and never defines. */
export const GLOBAL = "<global>";
/** Begins the name of a parameter that has no known type. The parameter's own name follows. */
export const PARAMETER = "<parameter>";
const UNKNOWN = "<unknown>";

/** Whether the file shows that the expression can only ever come from a name that matches. */
export function comesFrom(file: ParsedFile, node: SyntaxNode | undefined, pattern: string): boolean {
  const origins = node ? new Tracer(file).originsOf(node) : [];
  return origins.length > 0 && origins.every((origin) => matchesPattern(pattern, origin));
}

class Tracer {
  private readonly known = new Map<SyntaxNode, string[]>();

  constructor(private readonly file: ParsedFile) {}

  originsOf(node: SyntaxNode): string[] {
    const known = this.known.get(node);
    if (known) return known;
    // What depends on itself is not known.
    this.known.set(node, [UNKNOWN]);
    const origins = [...new Set(this.trace(unwrapped(node)))];
    this.known.set(node, origins);
    return origins;
  }

  private trace(node: SyntaxNode): string[] {
    if (NOTHING.test(node.type)) return [];
    const alternatives = node.type.startsWith("assignment") ? node.fields("right") : alternativesOf(node);
    if (alternatives) return alternatives.flatMap((alternative) => this.originsOf(alternative));
    const call = callOf(node);
    if (call) return this.ofResult(call);
    const member = memberOf(node);
    if (!member && !isVariable(this.file, node)) return [UNKNOWN];
    const definitions = definitionsOf(this.file, node);
    if (definitions.length > 0) return definitions.flatMap((definition) => this.ofDefinition(definition));
    return member ? extended(this.originsOf(member.object), [member.key ?? ANY_KEY]) : [`${GLOBAL}.${node.text}`];
  }

  private ofResult({ callee, args }: CallSyntax): string[] {
    const local = functionNamed(this.file, callee);
    if (local) {
      const results = resultsOf(this.file, local);
      return results.length > 0 ? results.flatMap((result) => this.originsOf(result)) : [UNKNOWN];
    }
    const module = callee.text === "require" ? literalText(args[0]) : undefined;
    return module ? [withoutScheme(module)] : this.originsOf(callee);
  }

  private ofDefinition(definition: ValueOrigin): string[] {
    switch (definition.kind) {
      case "import":
        return [withoutScheme(definition.path)];
      case "value":
        return extended(this.originsOf(definition.value), definition.keys);
      case "parameter":
        return extended(this.ofParameter(definition), definition.keys);
      case "empty":
        return [];
      default:
        return [UNKNOWN];
    }
  }

  private ofParameter({ owner, index, name, type }: ValueOrigin & { kind: "parameter" }): string[] {
    if (type) return this.originsOf(type);
    const taker = callOf(this.file.parentOf(this.file.parentOf(owner)));
    const isResolved = taker?.name.text === "then" && taker.args[0] === owner && index === 0;
    if (isResolved && taker.receiver) return this.originsOf(taker.receiver);
    const followsError = index === 1 && /^(err|error|e|_)\w*$/.test(owner.field("parameters")?.children[0]?.text ?? "");
    return taker && followsError ? this.originsOf(taker.callee) : [`${PARAMETER}.${name}`];
  }
}

function extended(origins: string[], keys: string[]): string[] {
  return origins.map((origin) => [origin, ...keys].join("."));
}

function withoutScheme(module: string): string {
  return module.replace(/^node:/, "");
}
