import type { Document, Span } from "../../core/document";
import { oneLine, shorten } from "../../core/text";
import type { SyntaxNode } from "../../languages/syntax";
import type { Language } from "../../languages";
import type { Description, Kind } from "../../languages/description";

const MAX_SHOWN_LENGTH = 60;

/** A parsed file, seen through its language's description. */
export class SourceTree {
  readonly language: Language;
  /** Every node, parents first. */
  readonly nodes: SyntaxNode[];
  private readonly places = new Map<SyntaxNode, { parent?: SyntaxNode; position: number; kind?: Kind }>();

  constructor(
    readonly root: SyntaxNode,
    readonly description: Description,
    /** With its secrets masked. A node's own text is not, so whatever is shown must come from here. */
    readonly masked: Document,
  ) {
    this.language = description.language;
    this.nodes = descendants(root);
    const kinds = kindsByType(description);
    this.places.set(root, { position: 0, kind: kinds.get(root.type) });
    for (const parent of this.nodes) {
      for (const [position, node] of parent.children.entries()) {
        this.places.set(node, { parent, position, kind: description.refineKind?.(node) ?? kinds.get(node.type) });
      }
    }
  }

  kindOf(node: SyntaxNode | undefined): Kind | undefined {
    return node && this.places.get(node)?.kind;
  }

  is(node: SyntaxNode | undefined, ...kinds: Kind[]): boolean {
    const kind = this.kindOf(node);
    return kind !== undefined && kinds.includes(kind);
  }

  parentOf(node: SyntaxNode | undefined): SyntaxNode | undefined {
    return node && this.places.get(node)?.parent;
  }

  siblingOf(node: SyntaxNode, offset: number): SyntaxNode | undefined {
    const place = this.places.get(node);
    return place?.parent?.children[place.position + offset];
  }

  /** Innermost first. */
  ancestorsOf(node: SyntaxNode): SyntaxNode[] {
    const ancestors: SyntaxNode[] = [];
    for (let next = this.parentOf(node); next; next = this.parentOf(next)) ancestors.push(next);
    return ancestors;
  }

  enclosing(node: SyntaxNode, ...kinds: Kind[]): SyntaxNode | undefined {
    let next = this.parentOf(node);
    while (next && !this.is(next, ...kinds)) next = this.parentOf(next);
    return next;
  }

  /** The node and what is inside it, without the insides of nested functions. */
  ownNodesOf(node: SyntaxNode): SyntaxNode[] {
    return descendants(node, (inner) => inner === node || !this.is(inner, "function"));
  }

  /** What stands inside the node's parentheses. */
  unwrap<Node extends SyntaxNode | undefined>(node: Node): Node | SyntaxNode {
    let inner: Node | SyntaxNode = node;
    while (this.is(inner, "wrapper") && inner?.children.length === 1) inner = inner.children[0] as SyntaxNode;
    return inner;
  }

  /** The node with the parentheses around it. */
  wrapped(node: SyntaxNode): SyntaxNode {
    let outer = node;
    for (let next = this.parentOf(node); next && this.unwrap(next) === this.unwrap(node); next = this.parentOf(next)) {
      outer = next;
    }
    return outer;
  }

  /** The code as a message may quote it. */
  show(span: Span): string {
    return `\`${shorten(oneLine(this.masked.text.slice(span.start, span.end)), MAX_SHOWN_LENGTH)}\``;
  }

  firstLineOf({ start, end }: Span): Span {
    return { start, end: Math.min(end, this.masked.lineEnd(this.masked.lineAt(start))) };
  }
}

/** The node and what is inside it, parents first. */
export function descendants(root: SyntaxNode, enters: (node: SyntaxNode) => boolean = () => true): SyntaxNode[] {
  const found: SyntaxNode[] = [];
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    found.push(node);
    if (!enters(node)) continue;
    for (let position = node.children.length - 1; position >= 0; position -= 1) {
      pending.push(node.children[position] as SyntaxNode);
    }
  }
  return found;
}

const knownKinds = new Map<Description, Map<string, Kind>>();

function kindsByType(description: Description): Map<string, Kind> {
  const kinds =
    knownKinds.get(description) ??
    new Map(
      Object.entries(description.kinds).flatMap(([kind, types]) =>
        types.split(/\s+/).map((type) => [type, kind as Kind] as const),
      ),
    );
  knownKinds.set(description, kinds);
  return kinds;
}
