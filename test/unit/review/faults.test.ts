import assert from "node:assert/strict";
import { chmodSync, mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { mock } from "node:test";
import { afterThisTest } from "../../support/cleanup";
import { assayWith } from "../../support/runner";
import { findings, sendJson } from "../../support/scriptedOllama";
import { claimOf, placesOf, questionOf, reviewer } from "./scripts";

const codeOf = (name) => `export function ${name}(items) {\n  return items.slice(1);\n}\n`;
const filesNamed = (...names) => Object.fromEntries(names.map((name) => [`${name}.js`, codeOf(name)]));
const findsTheBug = reviewer({ claims: [claimOf("items.slice(1)")] });

describe("a review whose cache folder", () => {
  async function reviewedTwice(spoil) {
    const assay = await assayWith({ files: filesNamed("a"), reply: findsTheBug, useCache: true });
    const review = () => assay.report("review_run", { sourcePath: "a.js" });
    await spoil(assay.storage.cacheFolder, review);
    assay.ollama.requests.length = 0;
    const { findings, coverage } = await review();
    assert.deepEqual([placesOf(findings), coverage.status], [["a.js:2"], "complete"]);
    assert.equal(assay.ollama.completions.length, 2);
    return assay.storage.cacheFolder;
  }
  const entriesIn = (folder) =>
    readdirSync(join(folder, "replies"), { recursive: true })
      .map((name) => join(folder, "replies", name))
      .filter((path) => statSync(path).isFile());

  it("is on a full disk asks the model, and leaves no part of an entry behind", async () => {
    const fs = createRequire(__filename)("node:fs");
    const noSpace = Object.assign(new Error("no space left on device"), { code: "ENOSPC" });
    let write;
    const folder = await reviewedTwice(async (_folder, review) => {
      write = mock.method(fs, "write", (...args) => args.at(-1)(noSpace));
      afterThisTest(() => write.mock.restore());
      await review();
    });
    assert.ok(write.mock.callCount() > 0);
    assert.deepEqual(entriesIn(folder), []);
  });

  it("is locked asks the model", async () => {
    await reviewedTwice(async (folder, review) => {
      // Permissions do not stop a test that runs as root, and a file in the folder's place does.
      writeFileSync(join(folder, "replies"), "");
      chmodSync(folder, 0o500);
      afterThisTest(() => chmodSync(folder, 0o700));
      await review();
    });
  });

  it("is corrupt asks the model", async () => {
    await reviewedTwice(async (folder, review) => {
      await review();
      const [first, ...others] = entriesIn(folder);
      rmSync(first);
      mkdirSync(first);
      for (const path of others) writeFileSync(path, Buffer.from([0, 255, 123, 34]));
    });
  });
});

describe("a review under way", () => {
  it("keeps its finished work when the model is removed, and lists the rest as unread", async () => {
    const reply = (request, response) =>
      request.prompt.includes('"a.js"') ? findsTheBug(request) : sendJson(response, 404, { error: "model not found" });
    const assay = await assayWith({ files: filesNamed(..."abcdefgh"), reply });
    const { findings, coverage, envelope } = await assay.report("review_run", { sourcePath: "." });
    assert.deepEqual(
      [placesOf(findings), coverage.readByModel, coverage.status, envelope.truncated],
      [["a.js:2"], ["a.js"], "failed", true],
    );
    assert.deepEqual(
      coverage.skipped.map(({ reason }) => reason),
      Array(7).fill("modelFailed"),
    );
    assert.match(coverage.notes[0], /ollama pull/);
    assert.ok(assay.ollama.completions.length <= 5);
  });

  it("reports on the text that it read when the file changes, and says so", async () => {
    const assay = await assayWith({ files: filesNamed("a", "b") });
    assay.ollama.reply = (request) => {
      writeFileSync(join(assay.root, "a.js"), `// A new first line.\n${codeOf("a")}`);
      return findsTheBug(request);
    };
    const { findings, coverage } = await assay.report("review_run", { sourcePath: "." });
    assert.deepEqual(placesOf(findings), ["a.js:2", "b.js:2"]);
    assert.ok(coverage.notes.includes("a.js changed meanwhile. This report is about the earlier text."));
  });

  it("of one file does not wait behind a whole folder scan", async function () {
    this.timeout(120_000);
    const files = filesNamed(...Array.from({ length: 30 }, (_, index) => `part${index}`));
    const assay = await assayWith({ files });
    let scanned = 0;
    let isReviewed = false;
    assay.ollama.reply = (request) => {
      const isReview = request.prompt.includes("alone.js");
      isReviewed ||= isReview && questionOf(request) === "findings";
      scanned += Number(!isReviewed);
      return { text: findings(), delayMs: isReviewed ? 0 : 2000 };
    };
    const scan = assay.report("pentest_folder", { folder: "." });
    await assay.ollama.nextCompletion();
    const review = await assay.report("review_run", { code: codeOf("alone"), filename: "alone.js" });
    assert.deepEqual(review.coverage.readByModel, ["alone.js"]);
    assert.equal((await scan).coverage.readByModel.length, 30);
    assert.ok(scanned < 30, `the review came after ${scanned} of the scan's 30 requests`);
  });
});

describe("a review in which nothing read a file", () => {
  const files = { "main.rs": "fn main() {}\n", "lib.js": codeOf("lib"), "app.json": "{}\n", "docs/a.md": "Hello\n" };
  const reviewOf = async (sourcePath) =>
    (await assayWith({ files })).report("review_run", { model: "none", sourcePath });

  it("has no grade, and names the file", async () => {
    const { overallGrade, coverage } = await reviewOf("main.rs");
    assert.equal(overallGrade, null);
    assert.match(coverage.notes.join("\n"), /Nothing looked for bugs in main\.rs/);
  });

  it("names it beside the files that were read", async () => {
    assert.match((await reviewOf(".")).coverage.notes.join("\n"), /Nothing looked for bugs in main\.rs:/);
  });

  it("says so when a folder holds no source", async () => {
    const { overallGrade, coverage } = await reviewOf("docs");
    assert.deepEqual([overallGrade, coverage.notes], [null, ["There is no source file to review here."]]);
  });
});
