import type { Node } from "@vscode/tree-sitter-wasm";
import fc from "fast-check";
import type { Document } from "../../src/core/document";
import { dialectOfPath } from "../../src/languages";
import { isTestFile } from "../../src/program/testFiles";
import { loadParser } from "../bareParsing";

export interface OneLineEdit {
  path: string;
  /** The whole file after the edit. */
  text: string;
}

const SEED = 1;
const FUNCTION = /function|method/;
const BODY_TYPES = ["statement_block", "block", "compound_statement", "body_statement"];
const WITHOUT_SEMICOLONS = ["python", "ruby", "go"];

/** Each adds a call before a random statement of a function, in a random file that is no test. */
export async function oneLineEdits(documents: readonly Document[], amount: number): Promise<OneLineEdit[]> {
  const candidates = documents.filter(({ path }) => dialectOfPath(path) && !isTestFile(path));
  const [shuffled] = fc.sample(fc.shuffledSubarray(candidates, { minLength: candidates.length }), {
    seed: SEED,
    numRuns: 1,
  });
  const edits: OneLineEdit[] = [];
  for (const document of shuffled) {
    if (edits.length === amount) break;
    const { path, text } = document;
    const { grammar, language } = dialectOfPath(path);
    const tree = (await loadParser(grammar)).parse(text);
    const indentationAt = (start: number) => text.slice(document.lineStart(document.lineAt(start)), start);
    const starts = statementsOfFunctions(tree.rootNode)
      .map(({ startIndex }) => startIndex)
      .filter((start) => !indentationAt(start).trim());
    tree.delete();
    if (starts.length === 0) continue;
    const [start] = fc.sample(fc.constantFrom(...starts), { seed: SEED + edits.length, numRuns: 1 });
    const call = `traceEdit(1)${WITHOUT_SEMICOLONS.includes(language) ? "" : ";"}\n${indentationAt(start)}`;
    edits.push({ path, text: text.slice(0, start) + call + text.slice(start) });
  }
  return edits;
}

function statementsOfFunctions(root: Node): Node[] {
  return root
    .descendantsOfType(BODY_TYPES)
    .filter((body) => FUNCTION.test(body.parent.type))
    .flatMap((body) => body.namedChildren)
    .flatMap((child) => (child.type === "statement_list" ? child.namedChildren : child))
    .filter(({ type }) => !/comment|rescue|ensure|else|constructor_invocation/.test(type));
}
