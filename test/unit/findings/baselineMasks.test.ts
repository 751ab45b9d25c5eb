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
