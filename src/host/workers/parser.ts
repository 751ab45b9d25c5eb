// Runs in workers only.
import { Language, type Node, Parser, type Tree } from "@vscode/tree-sitter-wasm";
import { UNKNOWN_CHARACTER } from "../../core/text";
import { LimitError } from "../../core/tooMuch";
import { SyntaxNode } from "../../languages/syntax";
import { builtFile } from "./assets";
import { TreeCursor, type WasmExports } from "./treeCursor";

/** The file would take too long to parse, or nests too deeply for code that walks it recursively. */
export class TooComplexError extends LimitError {}

const MAX_DEPTH = 2000;
const MAX_PARSE_MS = 10_000;
const CHUNK_LENGTH = 4096;
/** Outside strings and comments, a character that could not be decoded is most likely part of a name. */
const ANY_LETTER = "é";

export interface Parsed {
  root: SyntaxNode;
  hasErrors: boolean;
  errorCount: number;
  /** The brackets that are still open where the text ends, innermost first. */
  unclosed: { closer: string; start: number }[];
}

/**
 * A bracket that is never closed dissolves all that stands around it, so half-written code is completed first: as it
 * is, or else without the line that was being typed.
 */
export async function parseUnfinished(grammar: string, text: string): Promise<Parsed> {
  const parsed = await parse(grammar, text);
  if (parsed.unclosed.length === 0) return parsed;
  for (const end of [text.length, text.trimEnd().lastIndexOf("\n") + 1]) {
    const closers = parsed.unclosed.flatMap(({ closer, start }) => (start < end ? closer : []));
    const { root } = await parse(grammar, `${text.slice(0, end)}\n${closers.join("")}`);
    if (root.type !== "ERROR" && !root.childOfType("ERROR")) return { ...parsed, root };
  }
  return parsed;
}

/** Syntax that the grammar lacks becomes `ERROR` nodes, around which the rest of the tree is whole. */
export async function parse(grammar: string, text: string): Promise<Parsed> {
  const { parser, symbols, roles } = await load(grammar);
  const deadline = Date.now() + MAX_PARSE_MS;
  const code = text.replaceAll(UNKNOWN_CHARACTER, ANY_LETTER);
  const tree = parser.parse((offset) => code.slice(offset, offset + CHUNK_LENGTH), null, {
    progressCallback: () => Date.now() > deadline,
  });
  if (!tree) {
    parser.reset();
    throw new TooComplexError();
  }
  try {
    const root = copyTree(tree, text, symbols, roles);
    return {
      root,
      hasErrors: tree.rootNode.hasError,
      errorCount: countErrors(tree.rootNode),
      unclosed: unclosedIn(tree.rootNode),
    };
  } finally {
    tree.delete();
  }
}

/** For work that needs the comments and punctuation that `parse` leaves out. */
export async function withTree<Result>(
  grammar: string,
  code: string,
  read: (root: Node, code: string) => Result,
): Promise<Result> {
  const tree = (await load(grammar)).parser.parse(code);
  if (!tree) throw new TooComplexError();
  try {
    return read(tree.rootNode, code);
  } finally {
    tree.delete();
  }
}

interface Grammar {
  parser: Parser;
  symbols: GrammarSymbol[];
  roles: (string | undefined)[];
}

interface GrammarSymbol {
  type: string;
  kept: "node" | "token" | "nothing";
}

const ERROR_SYMBOL: GrammarSymbol = { type: "ERROR", kept: "node" };
const UNINTERESTING = /^([()[\]{},;."'`]|\$\{|(\w+_)?comment|line_continuation)$/;

const runtimeOptions = { locateFile: () => builtFile("grammars", "tree-sitter.wasm") };
let runtime: Promise<void> | undefined;
const grammars = new Map<string, Promise<Grammar>>();

export function loadRuntime(): Promise<void> {
  return (runtime ??= Parser.init(runtimeOptions));
}

function load(grammar: string): Promise<Grammar> {
  const loading = grammars.get(grammar) ?? loadGrammar(grammar);
  grammars.set(grammar, loading);
  return loading;
}

async function loadGrammar(grammar: string): Promise<Grammar> {
  await loadRuntime();
  const language = await Language.load(builtFile("grammars", `tree-sitter-${grammar}.wasm`));
  const symbols = Array.from({ length: language.nodeTypeCount }, (_, id): GrammarSymbol => {
    const type = intern(language.nodeTypeForId(id) ?? "");
    return { type, kept: UNINTERESTING.test(type) ? "nothing" : language.nodeTypeIsNamed(id) ? "node" : "token" };
  });
  const roles = language.fields.map((role) => (role ? intern(role) : undefined));
  return { parser: new Parser().setLanguage(language), symbols, roles };
}

/** The places where syntax is unknown or missing: those with an error and no smaller part to blame. */
function countErrors(node: Node): number {
  if (!node.hasError) return 0;
  const inside = node.children.reduce((sum, child) => sum + (child ? countErrors(child) : 0), 0);
  return Math.max(1, inside + Number(node.isError));
}

const CLOSERS = new Map(Object.entries({ "(": ")", "[": "]", "{": "}" }));

function unclosedIn(root: Node): Parsed["unclosed"] {
  const open: Parsed["unclosed"] = [];
  const broken = root.isError ? [root] : root.hasError ? root.children.filter((child) => child?.isError) : [];
  for (const token of broken.flatMap((node) => node?.children ?? [])) {
    const closer = token && CLOSERS.get(token.type);
    if (closer) open.push({ closer, start: token.startIndex });
    else if (token?.type === open.at(-1)?.closer) open.pop();
  }
  return open.reverse();
}

/** Property names compare by address, which makes every `switch` on a node's type quick. */
function intern(text: string): string {
  return Object.keys({ [text]: true })[0] ?? text;
}

function copyTree(tree: Tree, text: string, symbols: GrammarSymbol[], roles: Grammar["roles"]): SyntaxNode {
  const root = new SyntaxNode(tree.rootNode.type, undefined, 0, text.length, text);
  const cursor = new TreeCursor(runtimeOptions as unknown as WasmExports, tree);
  try {
    return copyInto(root, cursor, text, symbols, roles);
  } finally {
    cursor.delete();
  }
}

/** Each question to the cursor is a call into WebAssembly, so a node is asked only what is kept of it. */
function copyInto(
  root: SyntaxNode,
  cursor: TreeCursor,
  text: string,
  symbols: GrammarSymbol[],
  roles: Grammar["roles"],
): SyntaxNode {
  const ancestors: SyntaxNode[] = [];
  let parent: SyntaxNode | undefined = cursor.gotoFirstChild() ? root : undefined;
  while (parent) {
    const { type, kept } = symbols[cursor.nodeTypeId] ?? ERROR_SYMBOL;
    if (kept === "token") parent.tokens = [...parent.tokens, type];
    if (kept === "node") {
      const node: SyntaxNode = new SyntaxNode(
        type,
        roles[cursor.currentFieldId],
        cursor.startIndex,
        cursor.endIndex,
        text,
      );
      parent.children.push(node);
      if (type !== "identifier" && cursor.gotoFirstChild()) {
        if (ancestors.push(parent) > MAX_DEPTH) throw new TooComplexError();
        parent = node;
        continue;
      }
    }
    while (parent && !cursor.gotoNextSibling()) {
      cursor.gotoParent();
      parent = ancestors.pop();
    }
  }
  return root;
}
