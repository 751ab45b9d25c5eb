import assert from "node:assert/strict";
import { exportResult } from "../../../src/findings/export/formats";
import { assayWith } from "../../support/runner";
import { findings } from "../../support/scriptedOllama";

const ADD = { "add.js": "function add(a, b) {\n  return a - b;\n}\n" };
const [REVIEW, SCAN] = [
  ["review_run", { sourcePath: "add.js" }],
  ["pentest_folder", { folder: "." }],
] as const;

async function reportOf([tool, args]: readonly [string, object], options: any = {}) {
  const assay = await assayWith({ files: ADD, ...options });
  if (options.isServerStopped) await assay.ollama.close();
  const report = await assay.report(tool, { model: options.model ?? "auto", ...args });
  const graded = Object.entries<any>(report.categories).flatMap(([name, { grade }]) => (grade === "A" ? name : []));
  return { ...report, graded };
}

const BY_ANALYSIS = { review: ["security", "readability"], scan: ["dataProtection", "injection", "configuration"] };

describe("an A", () => {
  const silences = {
    "no model": [{ model: "none" }, /^Analysis found nothing\. No grade for .*: no model read it\./],
    "a model that was never checked": [{}, /has not been checked.*assay models --check coder:7b/],
    "a model that failed the check": [{ check: "failed" }, /failed Assay's check.*stronger model/],
    "a model whose claims were misshapen": [
      { check: "passed", reply: () => findings({ quote: "a - b" }) },
      /1 claim by the model could not be used/,
    ],
  };
  for (const [reader, [options, why]] of Object.entries<any>(silences)) {
    it(`is given only where analysis can earn it, after ${reader}`, async () => {
      for (const call of [REVIEW, SCAN]) {
        const { kind, graded, overallGrade, cleanBillOfHealth, summary } = await reportOf(call, options);
        assert.deepEqual([graded, overallGrade, cleanBillOfHealth], [BY_ANALYSIS[kind], null, false]);
        assert.match(summary, why);
      }
    });
  }

  it("is given throughout after a model that passed the check has read everything", async () => {
    for (const call of [REVIEW, SCAN]) {
      const { overallGrade, cleanBillOfHealth, summary } = await reportOf(call, { check: "passed" });
      assert.deepEqual([overallGrade, cleanBillOfHealth, summary], ["A", true, "No findings."]);
    }
  });

  it("is not given for what that model did not reach", async () => {
    const options = { check: "passed", files: { ...ADD, "b.js": "1;" }, settings: { folderMaxFiles: 1 } };
    const { graded, overallGrade } = await reportOf(SCAN, options);
    assert.deepEqual([graded, overallGrade], [BY_ANALYSIS.scan, null]);
  });

  it("is not given to a scan whose server is stopped, which says so first, with the next step", async () => {
    const { graded, overallGrade, summary, envelope } = await reportOf(SCAN, {
      check: "passed",
      isServerStopped: true,
    });
    assert.deepEqual([graded, overallGrade], [BY_ANALYSIS.scan, null]);
    assert.match(summary, /^Cannot reach Ollama .*ollama serve/);
    assert.match(
      exportResult("markdown", envelope),
      /^## Assay: security scan of the whole project, 1 file: did not finish\n\nCannot reach/,
    );
  });

  it("is not given to a scan whose server hangs", async () => {
    const options = { check: "passed", reply: () => ({ ending: "hang" }), settings: { timeoutSeconds: 4 } };
    const { categories, overallGrade } = await reportOf(SCAN, options);
    assert.deepEqual([categories.accessControl.grade, overallGrade], [null, null]);
  });

  it("is not given to code for which there are no rules, and is for the rest", async () => {
    const terraform = { "main.tf": 'resource "aws_s3_bucket" "b" {}' };
    const gradedIn = async (files) => (await reportOf(SCAN, { model: "none", files })).graded;
    assert.deepEqual(await gradedIn(terraform), []);
    assert.deepEqual(await gradedIn({ ...ADD, ...terraform }), ["injection"]);
    assert.deepEqual(await gradedIn({ ...ADD, "run.sh": "ls $1" }), []);
    assert.deepEqual(await gradedIn({ ...ADD, "broken.js": "if (" }), []);
    assert.deepEqual(await gradedIn({ ...ADD, "package.json": "{}", "README.md": "Hello" }), BY_ANALYSIS.scan);
  });
});

describe("a report's scope", () => {
  it("says what was read, in every export that has words", async () => {
    const { scope, envelope } = await reportOf(["review_run", { sourcePath: "add.js", startLine: 1, endLine: 2 }], {
      model: "none",
    });
    assert.equal(scope, "add.js, lines 1 to 2");
    for (const format of ["markdown", "html", "sarif"] as const)
      assert.match(exportResult(format, envelope), /lines 1 to 2: not graded/);
  });
});
