import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fromPieces, toPieces } from "../../../src/store/pieces";
import { Storage } from "../../../src/store/storage";
import { folderWith, textsUnder } from "../../support/files";
import { deliver, draft, reportOf, scriptedWindow } from "./fixtures";
import { windowOn } from "./realWindow";
import { ROOT, uriOf } from "./window";

const stored = (path) => readFileSync(`test/fixtures/version1/${path}`, "utf8");
const FILES = { "app.js": stored("project/app.js"), "helpers.js": stored("project/helpers.js") };
const dismissedLines = ({ store }) =>
  store.entries.flatMap(({ state, place }) => (state === "dismissed" ? place.location.line : []));

describe("the store's file", () => {
  it("holds a report whole, with fields that this version does not know", async () => {
    const drafts = Array.from({ length: 50 }, (_, index) => draft({ line: index + 1, later: [index] }));
    const window = await deliver(await scriptedWindow(), { ...reportOf(drafts), later: { field: 1 } });
    const [folder, before] = [folderWith(), await window.listed()];
    const { report } = window.store.state;
    await new Storage(folder).save(window.store.state);
    await window.start(await new Storage(folder).load());
    assert.deepEqual(window.store.state.report, JSON.parse(JSON.stringify(report)));
    assert.deepEqual(await window.listed(), before);
  });

  it("holds no secret, and no code that a finding does not quote", async () => {
    const window = await windowOn({ "a.py": 'unquoted = 1\npassword = "Zr8kq2-Lm40xTb7w"\n' });
    await window.run("scan");
    const folder = folderWith();
    await new Storage(folder).save(window.store.state);
    const [[, text]] = textsUnder(folder);
    assert.match(text, /hardcoded-secret/);
    assert.doesNotMatch(text, /Zr8kq2|unquoted/);
  });

  it("is as good as none when damaged, and is left alone when a newer version wrote it", async () => {
    for (const [text, isReplaced] of [
      ['{"version":1,"cl', true],
      ['{"version":2}\n', false],
    ] as const) {
      const folder = folderWith();
      writeFileSync(join(folder, "findings.jsonl"), text);
      const storage = new Storage(folder);
      const state = await storage.load();
      assert.deepEqual([...state.files], []);
      await storage.save(state);
      assert.equal(textsUnder(folder)[0][1] !== text, isReplaced);
    }
  });

  it("is written in pieces that give the same value again", async () => {
    const long = Array.from({ length: 45 }, (_, index) => ({ index, text: "a\nb\u2028" }));
    const value = { short: [{ long }, null], long };
    const pieces = await toPieces(value);
    assert.equal(pieces.length, 7);
    assert.deepEqual(await fromPieces(pieces), value);
  });
});

describe("what the editor stored in version 1", () => {
  it("opens as the last report, with its findings and grades, and is then kept current", async () => {
    const window = await windowOn({ ...FILES, "app.js": `\n${FILES["app.js"]}` });
    const { subject, envelope } = JSON.parse(stored("last-report.json"));
    const storage = new Storage(folderWith({ "last-report.json": stored("last-report.json") }));
    await storage.load();
    await storage.importEarlierReport(window.store, async () => (path) => (path ? uriOf(path) : ROOT));
    const coverage = { ...envelope.data.coverage, gaps: [] };
    assert.deepEqual((window.store.state.report.envelope as any).data, { ...envelope.data, scope: subject, coverage });
    const listed = ["app.js:15 command-injection", "app.js:19 command-injection", "helpers.js:6 sql-injection"];
    assert.deepEqual(await window.listed(), listed);
    assert.deepEqual(Object.values(await window.card()), ["open", "open", "open"]);
    window.replace("app.js", 'exec("ping " + req.query.host)', "res.end()");
    await window.settle();
    assert.equal((await window.listed(({ finding }) => finding.rule === "command-injection")).length, 1);
  });

  it("dismisses the same twin, and the flaws that stood on the dismissed sink, before and after it is saved anew", async () => {
    const window = await windowOn(FILES);
    window.memory.value = JSON.parse(stored("dismissals.json").replaceAll("file://", ROOT));
    for (const stage of ["as it was stored", "saved anew"]) {
      await window.start();
      await window.run("scan");
      assert.deepEqual([dismissedLines(window), window.memory.value.version], [[6, 10, 18], 3], stage);
    }
    await window.store.restore([window.entryAt("app.js", 6)]);
    assert.deepEqual(dismissedLines(window), [18]);
  });
});
