import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { checkPages } from "../../../scripts/generateCheckDocs";
import { ruleOf } from "../../../src/checks/check";
import { CHECKS } from "../../../src/checks/bugs";
import { Document } from "../../../src/core/document";
import { AnalysisIndex } from "../../../src/host/index/analysisIndex";
import { inspectJob } from "../../../src/host/inspectJob";
import { confirmSuspicions } from "../../../src/host/inspectSuspicions";
import { EXAMPLES } from "./examples";
import { asFile } from "./examples/example";

const inspectText = (path, text, options = {}) => inspectJob({ path, text, options, alsoReads: true });

async function findingsIn(extension, text) {
  const document = new Document(`src/example.${extension}`, text);
  const { read, drafts, suspicions } = await inspectText(document.path, text);
  assert.equal(read.lowered.hasErrors, false, `does not parse:\n${text}`);
  const sources = { workspace: undefined, index: new AnalysisIndex(), signal: new AbortController().signal };
  const confirmed = await confirmSuspicions([{ document, drafts, suspicions }], sources);
  return [...drafts, ...confirmed.drafts];
}

describe("review checks", () => {
  for (const check of CHECKS) {
    describe(check.name, () => {
      const { reported, accepted } = EXAMPLES[check.name];

      for (const example of reported) {
        const [extension, code, replacement] = example;
        it(`reports ${extension}: ${JSON.stringify(code.slice(0, 60))}`, async () => {
          const [before, quote, after] = asFile(example).split(/[«»]/);
          const drafts = await findingsIn(extension, before + quote + after);
          assert.deepEqual(
            drafts.map(({ rule, location, fix }) => [rule, location.line, location.quote, fix.replacement]),
            [[ruleOf(check), before.split("\n").length, quote, replacement]],
          );
          if (replacement) assert.deepEqual(await findingsIn(extension, before + replacement + after), []);
        });
      }

      for (const example of accepted) {
        it(`accepts ${example[0]}: ${JSON.stringify(example[1].slice(0, 60))}`, async () => {
          assert.deepEqual(await findingsIn(example[0], asFile(example)), []);
        });
      }
    });
  }

  it("has a current page for each check (npm run generate)", async () => {
    const onDisk = readdirSync("docs/checks").map((name) => [
      name,
      readFileSync(`docs/checks/${name}`, "utf8").replaceAll("\r\n", "\n"),
    ]);
    assert.deepEqual(Object.fromEntries(onDisk), await checkPages());
  });

  it("shows no secret in a quote, an explanation or a fix", async () => {
    const secret = ["sk", "live", "a1B2".repeat(6)].join("_");
    const text = `function pay(key = "${secret}") {\n  if (key = "${secret}") charge();\n}`;
    const result = await inspectText("pay.js", text);
    assert.equal(result.drafts.length, 1);
    assert.ok(!JSON.stringify(result.drafts).includes(secret));
  });

  it("leaves tests their deliberate oddities", async () => {
    const text = "assert price == price\n";
    assert.equal((await inspectText("shop/price.py", text)).drafts.length, 1);
    assert.equal((await inspectText("shop/test_price.py", text)).drafts.length, 0);
  });

  it("checks the rest of a file with a syntax error", async () => {
    const text = "function broken() { a > a; let = = 1; }\nfunction whole() { return b > b; }\n";
    const { read, drafts } = await inspectText("a.js", text);
    assert.ok(read.lowered.hasErrors);
    assert.deepEqual(
      drafts.map(({ location }) => location.quote),
      ["b > b"],
    );
  });

  it("takes a notebook cell's last value as shown, and counts lines within the cell", async () => {
    const regions = [
      { textLine: 1, line: 1, cell: 1 },
      { textLine: 2, line: 1, cell: 3 },
    ];
    const { drafts } = await inspectText("a.ipynb", "name.strip()\nok = a > a", { regions, extension: ".py" });
    assert.deepEqual(
      drafts.map(({ location }) => [location.cell, location.line]),
      [[3, 1]],
    );
  });
});
