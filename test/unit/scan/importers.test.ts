import assert from "node:assert/strict";
import { Document } from "../../../src/core/document";
import { AnalysisIndex } from "../../../src/host/index/analysisIndex";
import { withPool } from "../../../src/host/workers/pool";
import { findImporters, MAX_IMPORTERS } from "../../../src/scan/importers";
import { walk } from "../../../src/workspace/walk";
import { workspaceWith } from "../../support/files";
import { SHOPS } from "../program/shops";

const { signal } = new AbortController();

async function importersOf(path, texts) {
  const workspace = await workspaceWith(texts);
  const { files } = await walk(workspace, await workspace.find(workspace.folders[0].absolutePath), signal);
  const context: any = { workspace, signal, index: new AnalysisIndex() };
  const document = new Document(path, texts[path]);
  const { importers, isCapped } = await withPool(signal, (pool) =>
    findImporters(document, files, { ...context, pool }),
  );
  return { paths: importers.map((importer) => importer.path), isCapped };
}

const many = (amount, text) =>
  Object.fromEntries(Array.from({ length: amount }, (_, number) => [`many/${number}.js`, text]));

describe("the importers of a scanned file", () => {
  for (const [language, shop] of Object.entries(SHOPS)) {
    it(`are those whose imports lead there, in ${language}`, async () => {
      const pathOf = (pattern) => Object.keys(shop).find((path) => pattern.test(path));
      const { paths } = await importersOf(pathOf(/shop\/cart/i), shop);
      assert.deepEqual(
        paths.filter((path) => !path.startsWith("shop/")),
        [pathOf(/page/i)],
      );
    });
  }

  it("include the users of an interface that it implements", async () => {
    const files = {
      "Disk.java": "class Disk implements Store {}",
      "Page.java": "class Page { Store store; }",
      "Store.java": "interface Store {}",
    };
    assert.deepEqual((await importersOf("Disk.java", files)).paths, ["Page.java"]);
  });

  it("are not crowded out by files that import a namesake", async () => {
    const files = {
      "run.js": "",
      "many/run.js": "",
      ...many(MAX_IMPORTERS + 5, 'require("./run");'),
      "z.js": 'require("./run");',
    };
    assert.deepEqual(await importersOf("run.js", files), { paths: ["z.js"], isCapped: false });
    assert.equal((await importersOf("many/run.js", files)).isCapped, true);
  });
});
