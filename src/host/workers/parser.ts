// Runs in workers only.
import { Language, type Node, Parser } from "@vscode/tree-sitter-wasm";
import { UNKNOWN_CHARACTER } from "../../core/text";
import { LimitError } from "../../core/tooMuch";
import type { SyntaxNode } from "../../languages/syntax";
import { builtFile } from "./assets";
import { type ParserMemory, TreeCopier } from "./treeCopier";

const MAX_PARSE_MS = 10_000;
const CHUNK_LENGTH = 4096;
/** Outside strings and comments, a character that could not be decoded is most likely part of a name. */
const ANY_LETTER = "é";
/** In Shift JIS, GBK and Big5, the second byte of a letter may look like a backslash or a bracket. */
const TWO_BYTE_LETTER = /\uFFFD[@[-^`{-~]/g;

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
export async function parseUnfinished(grammar: string, text: string, asWritten?: Parsed): Promise<Parsed> {
  const parsed = asWritten ?? (await parse(grammar, text));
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
  const code = text.replaceAll(UNKNOWN_CHARACTER, ANY_LETTER);
  const parsed = await parseAs(grammar, code, text);
  if (!parsed.hasErrors || code === text) return parsed;
  const other = await parseAs(
    grammar,
    text.replace(TWO_BYTE_LETTER, ANY_LETTER.repeat(2)).replaceAll(UNKNOWN_CHARACTER, ANY_LETTER),
    text,
  );
  return other.errorCount < parsed.errorCount ? other : parsed;
}

/** The grammar reads `code`, and the nodes show the `text` at the same offsets. */
async function parseAs(grammar: string, code: string, text: string): Promise<Parsed> {
  const { parser, copier } = await load(grammar);
  const deadline = Date.now() + MAX_PARSE_MS;
  const tree = parser.parse((offset) => code.slice(offset, offset + CHUNK_LENGTH), null, {
    progressCallback: () => Date.now() > deadline,
  });
  if (!tree) {
    parser.reset();
    throw new LimitError();
  }
  try {
    const { rootNode } = tree;
    const errorCount = countErrors(rootNode);
    return { root: copier.copy(tree, text), hasErrors: errorCount > 0, errorCount, unclosed: unclosedIn(rootNode) };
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
  if (!tree) throw new LimitError();
  try {
    return read(tree.rootNode, code);
  } finally {
    tree.delete();
  }
}

interface Grammar {
  parser: Parser;
  copier: TreeCopier;
}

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
  const copier = new TreeCopier(runtimeOptions as unknown as ParserMemory, language);
  return { parser: new Parser().setLanguage(language), copier };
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
