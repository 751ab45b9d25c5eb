// Copies a tree out of the parser's memory. The library's cursor costs five calls into WebAssembly for each node, and
// a third as long as parsing, so this reads the C structures themselves. A test compares the two for every grammar.
import type { Language, Tree } from "@vscode/tree-sitter-wasm";
import { LimitError } from "../../core/tooMuch";
import { SyntaxNode } from "../../languages/syntax";

/** What `Parser.init` adds to the options that it is given. The view is replaced whenever the memory grows. */
export interface ParserMemory {
  HEAP_DATA_VIEW: DataView;
}

/** Code that walks a tree recursively can rely on this. */
const MAX_DEPTH = 2000;
const UNINTERESTING = /^([()[\]{},;."'`]|\$\{|(\w+_)?comment|line_continuation)$/;

// Offsets in tree-sitter's structures, as compiled for 32 bits.
const enum InLanguage {
  ProductionCount = 28,
  MaxAliases = 36,
  FieldSlices = 64,
  FieldEntries = 68,
  Aliases = 84,
}

/** A `Subtree` is a small leaf itself, if its lowest bit is set, and otherwise points to `SubtreeHeapData`. */
const enum InSubtree {
  Symbol = 1,
  Padding = 6,
  Size = 7,
  End = 8,
}

/** The subtrees of the children lie directly before it. */
const enum InHeapData {
  Padding = 4,
  Size = 16,
  ChildCount = 36,
  Symbol = 40,
  Flags = 44,
  Production = 66,
}

const IS_VISIBLE = 0b001;
/** It may stand anywhere, as a comment does, and has no place in its parent's production. */
const IS_EXTRA = 0b100;
const BYTES_PER_CHARACTER = 2;

interface GrammarSymbol {
  type: string;
  kept: "node" | "token" | "nothing";
}

/** By a child's place: the symbol that it takes in place of its own, if not 0, and its role. */
interface Production {
  aliases: number[];
  roles: (string | undefined)[];
}

const ERROR_SYMBOL: GrammarSymbol = { type: "ERROR", kept: "node" };

/** For the trees of one grammar. */
export class TreeCopier {
  private readonly symbols: GrammarSymbol[];
  private readonly productions: Production[];

  constructor(
    private readonly memory: ParserMemory,
    language: Language,
  ) {
    this.symbols = Array.from({ length: language.nodeTypeCount }, (_, id) => symbolOf(language, id));
    this.productions = productionsOf(language, memory.HEAP_DATA_VIEW);
  }

  copy(tree: Tree, text: string): SyntaxNode {
    const root = new SyntaxNode(tree.rootNode.type, undefined, 0, text.length, text);
    const view = this.memory.HEAP_DATA_VIEW;
    const { symbols, productions } = this;

    /** A hidden node's children belong to its parent, and have its role unless they have their own. */
    const copyChildren = (
      data: number,
      offset: number,
      parent: SyntaxNode,
      role: string | undefined,
      depth: number,
    ): void => {
      const count = view.getUint32(data + InHeapData.ChildCount, true);
      if (count === 0) return;
      if (depth > MAX_DEPTH) throw new LimitError();
      const { aliases, roles } = productions[view.getUint16(data + InHeapData.Production, true)] as Production;
      for (let place = 0, child = data - count * InSubtree.End; child < data; child += InSubtree.End) {
        const word = view.getUint32(child, true);
        const isLeaf = (word & 1) === 1;
        const flags = isLeaf ? word >> 1 : view.getUint8(word + InHeapData.Flags);
        const before = offset;
        const start =
          before +
          (isLeaf ? view.getUint8(child + InSubtree.Padding) : view.getUint32(word + InHeapData.Padding, true));
        offset =
          start + (isLeaf ? view.getUint8(child + InSubtree.Size) : view.getUint32(word + InHeapData.Size, true));
        const alias = flags & IS_EXTRA ? 0 : (aliases[place] ?? 0);
        const ownRole = flags & IS_EXTRA ? undefined : (roles[place++] ?? role);
        if (alias === 0 && !(flags & IS_VISIBLE)) {
          if (!isLeaf) copyChildren(word, before, parent, ownRole, depth);
          continue;
        }
        const symbol =
          alias || (isLeaf ? view.getUint8(child + InSubtree.Symbol) : view.getUint16(word + InHeapData.Symbol, true));
        const { type, kept } = symbols[symbol] ?? ERROR_SYMBOL;
        if (kept === "token") parent.tokens = [...parent.tokens, type];
        if (kept !== "node") continue;
        const node = new SyntaxNode(type, ownRole, start / BYTES_PER_CHARACTER, offset / BYTES_PER_CHARACTER, text);
        parent.children.push(node);
        if (!isLeaf && type !== "identifier") copyChildren(word, before, node, undefined, depth + 1);
      }
    };

    // A tree begins with its root's subtree.
    const rootWord = view.getUint32(addressOf(tree), true);
    if ((rootWord & 1) === 0) copyChildren(rootWord, 0, root, undefined, 0);
    return root;
  }
}

function symbolOf(language: Language, id: number): GrammarSymbol {
  const type = intern(language.nodeTypeForId(id) ?? "");
  return { type, kept: UNINTERESTING.test(type) ? "nothing" : language.nodeTypeIsNamed(id) ? "node" : "token" };
}

function productionsOf(language: Language, view: DataView): Production[] {
  const wordAt = (offset: InLanguage): number => view.getUint32(addressOf(language) + offset, true);
  const halfAt = (table: InLanguage, index: number): number => view.getUint16(wordAt(table) + 2 * index, true);
  const length = view.getUint16(addressOf(language) + InLanguage.MaxAliases, true);
  const roleNames = language.fields.map((role) => (role ? intern(role) : undefined));
  return Array.from({ length: wordAt(InLanguage.ProductionCount) }, (_, id) => {
    const production: Production = { aliases: [], roles: [] };
    for (let place = 0; place < length; place++) {
      production.aliases.push(halfAt(InLanguage.Aliases, id * length + place));
      production.roles.push(undefined);
    }
    // A slice is a start and a length. An entry is a field, and then a byte each for a place and for being inherited.
    const first = halfAt(InLanguage.FieldSlices, 2 * id);
    for (let entry = first; entry < first + halfAt(InLanguage.FieldSlices, 2 * id + 1); entry++) {
      const place = halfAt(InLanguage.FieldEntries, 2 * entry + 1);
      const isInherited = place > 0xff;
      if (!isInherited) production.roles[place] ??= roleNames[halfAt(InLanguage.FieldEntries, 2 * entry)];
    }
    return production;
  });
}

function addressOf(handle: Tree | Language): number {
  return (handle as unknown as [number])[0];
}

/** Property names compare by address, which makes every `switch` on a node's type quick. */
function intern(text: string): string {
  return Object.keys({ [text]: true })[0] ?? text;
}
