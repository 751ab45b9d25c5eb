import assert from "node:assert/strict";
import type { TreeCursor } from "@vscode/tree-sitter-wasm";
import { allExamples } from "../../../scripts/generateRuleDocs";
import { parse, withTree } from "../../../src/host/workers/parser";
import { withPool } from "../../../src/host/workers/pool";
import { dialectOfPath, FRONT_ENDS } from "../../../src/languages";
import type { SyntaxNode } from "../../../src/languages/syntax";

const LEFT_OUT = /^([()[\]{},;."'`]|\$\{|(\w+_)?comment|line_continuation)$/;

function partsOfCopy({ children, tokens }: SyntaxNode) {
  const nodes = children.map((node) => [node.type, node.role, node.start, node.end, partsOfCopy(node)]);
  return { nodes, tokens };
}

function partsByLibrary(cursor: TreeCursor) {
  const parts = { nodes: [], tokens: [] };
  if (cursor.nodeType === "identifier" || !cursor.gotoFirstChild()) return parts;
  do {
    const { nodeType, nodeIsNamed, currentFieldName, startIndex, endIndex } = cursor;
    if (LEFT_OUT.test(nodeType)) continue;
    if (!nodeIsNamed) parts.tokens.push(nodeType);
    else parts.nodes.push([nodeType, currentFieldName ?? undefined, startIndex, endIndex, partsByLibrary(cursor)]);
  } while (cursor.gotoNextSibling());
  cursor.gotoParent();
  return parts;
}

describe("a tree that is copied out of the parser's memory", () => {
  for (const [language, { grammars }] of Object.entries(FRONT_ENDS)) {
    for (const grammar of new Set(Object.values(grammars))) {
      it(`is what the library's own cursor shows, in ${grammar}`, async () => {
        const examples = allExamples().filter(({ file }) => dialectOfPath(file)?.language === language);
        assert.ok(examples.length > 0);
        const whole = examples.map(({ setup = "", vulnerable }) => `${setup}\n${vulnerable}`);
        const broken = whole.map((text) => `${text.slice(0, -20)} é😀 ${" ".repeat(300)}${text.slice(-12)}`);
        for (const text of ["", ...whole, ...broken]) {
          const expected = await withTree(grammar, text, (root) => partsByLibrary(root.walk()));
          assert.deepEqual(partsOfCopy((await parse(grammar, text)).root), expected, text);
        }
      });
    }
  }

  it("is refused when it nests too deeply to walk", async () => {
    const inputs = [1900, 2100].map((depth) => ({
      grammar: "javascript",
      text: "[".repeat(depth) + "]".repeat(depth),
    }));
    const [kept, refused] = await withPool(new AbortController().signal, (pool) =>
      pool.map("countSyntaxErrors", inputs),
    );
    assert.deepEqual([kept, (refused as any).failure], [{ output: 0 }, "tooComplex"]);
  });
});
