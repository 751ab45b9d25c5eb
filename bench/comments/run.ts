// Usage: npm run bench:comments -- FOLDER... [--sample N] [--list]
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import fc from "fast-check";
import { codeOf, dialectOf } from "../../src/languages";
import type { SyntaxNode } from "../../src/languages/syntax";
import type { Document } from "../../src/core/document";
import { oneLine, shorten } from "../../src/core/text";
import { placeCommentJob } from "../../src/host/commentJob";
import { parse } from "../../src/host/workers/parser";
import { syntaxOf } from "../../src/findings/fileSyntax";
import { readSources } from "../../src/workspace/walk";
import { Workspace } from "../../src/workspace/workspace";
import { printTable } from "../print";

const SEED = 1;
const HOLDS_STATEMENTS = /^(program|module|source_file|then|do_group)$|block$|body|compound_statement|statement_list/;
const PROGRAMS = new Set(["javascript", "python", "java", "go", "csharp", "php", "ruby", "shell"]);

/** Lines that begin with a statement, in a language that has statements and a grammar. */
async function statementLines(document: Document, syntax: string): Promise<number[]> {
  const grammar = syntax === "shell" ? "bash" : dialectOf(document)?.grammar;
  if (!grammar || !PROGRAMS.has(syntax)) return [];
  const beginsLine = ({ start }: SyntaxNode) =>
    document.text.slice(document.lineStart(document.lineAt(start)), start).trim() === "";
  const statementsIn = (node: SyntaxNode): SyntaxNode[] => [
    ...(HOLDS_STATEMENTS.test(node.type) && !node.type.startsWith("heredoc") ? node.children : []),
    ...node.children.flatMap(statementsIn),
  ];
  const { root } = await parse(grammar, codeOf(document));
  const statements = statementsIn(root).filter(({ type }) => !/^(php_tag|hash_bang_line|text)/.test(type));
  return statements.filter(beginsLine).map(({ start }) => document.lineAt(start));
}

function filledLines(document: Document): number[] {
  return document.text.split("\n").flatMap((text, index) => (/\w/.test(text) ? index + 1 : []));
}

/** Draws a file, and then one of its lines, so that no large file decides the result. */
async function refusedShare(
  documents: Document[],
  linesOf: (document: Document) => number[] | Promise<number[]>,
  options: { sample: number; list: boolean },
): Promise<string> {
  const draws = fc.sample(fc.noBias(fc.tuple(fc.nat(), fc.nat())), { seed: SEED, numRuns: options.sample });
  const tried = new Set<string>();
  let refused = 0;
  for (const [file, position] of draws) {
    const document = documents[file % documents.length] as Document;
    const lines = await linesOf(document);
    const line = lines[position % lines.length];
    const key = `${documents.indexOf(document)}:${line}`;
    if (line === undefined || tried.has(key)) continue;
    tried.add(key);
    const { path, text, extension } = document;
    const placement = await placeCommentJob({ path, text, extension, line, rule: "rule", reason: "reason" });
    if (!("refusal" in placement)) continue;
    refused += 1;
    const code = shorten(oneLine(document.lineText(line)), 60);
    if (options.list) console.log(`${path}:${line}  ${code}  (${placement.refusal})`);
  }
  return tried.size > 0 ? `${refused} of ${tried.size} (${((100 * refused) / tried.size).toFixed(1)}%)` : "-";
}

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { sample: { type: "string", default: "200" }, list: { type: "boolean", default: false } },
  });
  if (positionals.length === 0) throw new Error("Name a folder: npm run bench:comments -- FOLDER... [--list]");
  const options = { sample: Number(values.sample), list: values.list };
  const { signal } = new AbortController();
  const bySyntax = new Map<string, Document[]>();
  for (const folder of positionals) {
    const workspace = await Workspace.open({ folders: [{ absolutePath: resolve(folder) }] });
    for (const document of (await readSources(workspace, await workspace.resolve("."), signal)).documents) {
      const syntax = syntaxOf(document) ?? (document.extension === ".json" ? "json" : "other");
      const documents = bySyntax.get(syntax) ?? [];
      documents.push(document);
      bySyntax.set(syntax, documents);
    }
  }
  const rows = [];
  for (const [syntax, documents] of [...bySyntax].sort(([, a], [, b]) => b.length - a.length)) {
    const statements = await refusedShare(documents, (document) => statementLines(document, syntax), options);
    rows.push([syntax, documents.length, statements, await refusedShare(documents, filledLines, options)]);
  }
  printTable(["Kind of file", "Files", "Statements refused", "Any line refused"], rows);
}

main().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 2;
});
