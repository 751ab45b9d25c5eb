import type { SyntaxNode } from "../../languages/syntax";
import { typeNameOf } from "./expressions";
import type { SourceTree } from "./source";

export interface Naming {
  name: string;
  /** The class, type or object that it belongs to. */
  owner?: string;
}

const EXPORTS = /^(module\.)?exports$/;

/** A function or class has its own name, or that of what holds it. A callback has none. */
export function namingOf(source: SourceTree, node: SyntaxNode): Naming | undefined {
  const outer = source.wrapped(node);
  const holder = source.parentOf(outer);
  const isHeld = source.is(holder, "declarator", "assignment", "pair") && holder?.children.at(-1) === outer;
  const target = source.unwrap(isHeld ? holder?.children.find((part) => !source.is(part, "decorator")) : undefined);
  const ownName = node.field("name");
  if (target && (EXPORTS.test(target.text) || source.is(target, "index"))) return { name: ownName?.text ?? "default" };
  if (target && source.is(target, "member")) {
    const owner = target.children[0]?.text.replace(/\.prototype$/, "") ?? "";
    const name = target.children.at(-1)?.text ?? "";
    if (source.description.self.test(owner)) return { name, owner: classNameAround(source, node) };
    return { name, owner: EXPORTS.test(owner) ? undefined : owner };
  }
  const name = target ? (holder?.field("name") ?? holder?.field("key") ?? target) : ownName;
  if (name) {
    const shown = source.masked.text.slice(name.start, name.end).replace(/^["']|["']$|^.*::/g, "");
    return { name: shown, owner: ownerOf(source, target && holder ? holder : node) };
  }
  if (holder?.tokens.includes("default")) return { name: "default" };
  const property = node.type === "accessor_declaration" && node.field("body") && source.enclosing(node, "declarator");
  if (!property) return undefined;
  return { name: `${property.field("name")?.text}.${node.tokens[0]}`, owner: ownerOf(source, property) };
}

function ownerOf(source: SourceTree, node: SyntaxNode): string | undefined {
  const receiver = node.field("receiver")?.children[0];
  if (receiver) return typeNameOf(receiver.field("type"));
  const container = source.enclosing(node, "function", "class", "type", "map");
  if (!container || source.is(container, "function")) return undefined;
  if (!source.is(container, "map")) return namingOf(source, container)?.name;
  const holder = source.parentOf(container);
  if (!source.is(holder, "declarator", "assignment", "pair")) return undefined;
  const name = holder?.children[0]?.text ?? "";
  return EXPORTS.test(name) ? undefined : name;
}

function classNameAround(source: SourceTree, node: SyntaxNode): string | undefined {
  const around = source.enclosing(node, "class") ?? source.enclosing(node, "function");
  return around?.field("name")?.text;
}
