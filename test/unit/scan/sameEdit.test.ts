import assert from "node:assert/strict";
import { exportResult } from "../../../src/findings/export/formats";
import { assayWith } from "../../support/runner";

const APP = `const fs = require("fs");
const app = require("express")();
app.post("/move", (req, res) => {
  const file = "/srv/" + req.query.name;
  fs.writeFileSync(file, "");
  fs.readFileSync("/srv/" + req.query.other);
  fs.unlinkSync(file + ".bak");
});
`;

describe("findings that one edit would mend", () => {
  it("keep their own ids, and stand together in a report", async () => {
    const { report } = await assayWith({ files: { "app.js": APP } });
    const { findings, envelope } = await report("pentest_folder", { model: "none", folder: "." });
    const followers = findings.filter(({ mendedWith }) => mendedWith);
    assert.deepEqual(
      followers.map(({ location, mendedWith }) => [location.line, mendedWith]),
      [[7, findings[0].id]],
    );
    for (const format of ["html", "markdown"] as const) {
      assert.match(exportResult(format, envelope, {}), /unlinkSync[^]*mends this one too[^]*readFileSync/);
    }
  });
});
