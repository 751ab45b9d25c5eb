import { Language, Parser } from "@vscode/tree-sitter-wasm";
import type { Document } from "../src/core/document";
import { builtFile } from "../src/host/workers/assets";
import { dialectOf } from "../src/languages";

/** Loads the grammars and parses each file, and does nothing with the trees. */
export async function parsingSeconds(documents: readonly Document[]): Promise<number> {
  const startedAt = performance.now();
  const parsers = new Map<string, Parser>();
  for (const document of documents) {
    const grammar = dialectOf(document)?.grammar;
    if (!grammar) continue;
    if (!parsers.has(grammar)) parsers.set(grammar, await loadParser(grammar));
    parsers.get(grammar).parse(document.text).delete();
  }
  return (performance.now() - startedAt) / 1000;
}

let runtime: Promise<void> | undefined;

export async function loadParser(grammar: string): Promise<Parser> {
  await (runtime ??= Parser.init({ locateFile: () => builtFile("grammars", "tree-sitter.wasm") }));
  return new Parser().setLanguage(await Language.load(builtFile("grammars", `tree-sitter-${grammar}.wasm`)));
}
