import assert from "node:assert/strict";
import { withIds } from "../../../src/findings/identity";
import { bySameEdit, withSameEdits } from "../../../src/findings/sameEdit";
import { scanFiles } from "../flow/project";

describe("findings that one edit would mend", () => {
  it("are grouped by the input that needs a check, and keep their own ids", async () => {
    const { drafts } = await scanFiles({
      "app.js": `const fs = require("fs"), { exec } = require("child_process");
require("express")().post("/copy", (req) => {
  fs.writeFileSync("new/" + req.query.name, "");
  fs.unlinkSync("old/" + req.query.name);
  fs.unlinkSync("old/" + req.query.other);
  exec("touch " + req.query.name);
  exec("du " + req.query.name);
});`,
    });
    const findings = withSameEdits(withIds(drafts));
    const linesOf = (some) =>
      bySameEdit(some).map(({ finding, others }) => [finding, ...others].map(({ location }) => location.line));
    assert.deepEqual(linesOf(findings), [[3, 4], [5], [6], [7]]);
    assert.equal(new Set(findings.map(({ id }) => id)).size, 5);
    // As when a baseline has accepted the first.
    assert.deepEqual(linesOf(findings.slice(1)), [[4], [5], [6], [7]]);
  });
});
