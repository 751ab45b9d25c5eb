import assert from "node:assert/strict";
import { assayWith } from "../../support/runner";
import { notesOf, places } from "../scan/fixtures";

/** As version 1 wrote it. */
const ENTRY = {
  path: "a.js",
  rule: "hardcoded-secret",
  fingerprint: "41a201380ff441d5",
  code: `const url = "${"*".repeat(52)}`,
  foundBy: "scan",
};

describe("a baseline that masked all of an address", () => {
  it("still accepts its password, and no other", async () => {
    const address = "postgres://depot:kw7Qz2Bd9x@db.depot.io:5432/depot";
    const files = {
      "a.js": `const other = "${address}";\nconst url = "${address}";\n`,
      "assay.baseline.json": JSON.stringify({ version: 1, findings: [ENTRY] }),
    };
    const scan = await (await assayWith({ files })).report("pentest_folder", { model: "none", folder: "." });
    assert.deepEqual(places(scan), ["a.js:1"]);
    assert.doesNotMatch(notesOf(scan), /stale/);
  });
});

describe("a baseline that quotes the letters of a Windows code page", () => {
  it("still accepts that line, and no other", async () => {
    const line = (words) => `os.system("${words} " + request.args["a"])`;
    const text = ["import os", "from flask import request", line("prêt"), line("vérifie déjà")].join("\n");
    const entry = { path: "a.py", rule: "command-injection", fingerprint: "b55191de48789667", foundBy: "scan" };
    const files = {
      "a.py": Buffer.from(text, "latin1"),
      "assay.baseline.json": JSON.stringify({ version: 1, findings: [{ ...entry, code: line("vérifie déjà") }] }),
    };
    const scan = await (await assayWith({ files })).report("pentest_folder", { model: "none", folder: "." });
    assert.deepEqual(places(scan), ["a.py:3"]);
    assert.doesNotMatch(notesOf(scan), /stale/);
  });
});
