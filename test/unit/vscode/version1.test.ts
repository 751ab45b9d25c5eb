import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { findingsOf } from "../../../src/findings/order";
import { Dismissals } from "../../../src/vscode/findings/dismissals";
import { Ledger } from "../../../src/vscode/findings/ledger";
import { parseStoredReport } from "../../../src/vscode/report/storedReport";
import { assayWith } from "../../support/runner";
import { deliver } from "./fixtures";

const stored = (path) => readFileSync(`test/fixtures/version1/${path}`, "utf8");
const files = { "app.js": stored("project/app.js"), "helpers.js": stored("project/helpers.js") };

async function scanOf(changed = {}) {
  const { report } = await assayWith({ files: { ...files, ...changed } });
  return report("pentest_folder", { model: "none", folder: "." });
}

function dismissalsIn(value) {
  const memory = { value, get: () => memory.value, update: async (_key, next) => void (memory.value = next) };
  return { memory, dismissals: new Dismissals(memory, () => true) };
}

const linesOf = (entries) => [...entries].map(({ place }) => place.location.line).sort((a, b) => a - b);

describe("what the editor stored in version 1", () => {
  it("opens as the last report, with its findings and grades", () => {
    const text = stored("last-report.json");
    const { subject, envelope } = JSON.parse(text);
    const { data } = parseStoredReport(text).envelope as any;
    assert.equal(findingsOf(data).length, 3);
    assert.deepEqual(data, { ...envelope.data, scope: subject, coverage: { ...envelope.data.coverage, gaps: [] } });
  });

  it("dismisses the same twin, and the flaws that stood on the dismissed sink, before and after it is saved anew", async () => {
    const { entries } = deliver(new Ledger(), await scanOf());
    const { memory, dismissals } = dismissalsIn(JSON.parse(stored("dismissals.json")));
    assert.deepEqual(linesOf(dismissals.among(entries)), [6, 10, 18]);
    await dismissals.refresh(entries);
    assert.equal(memory.value.version, 2);
    assert.deepEqual(linesOf(dismissalsIn(memory.value).dismissals.among(entries)), [6, 10, 18]);
  });
});

describe("a dismissed finding with a twin", () => {
  it("stays dismissed when another route with the same line is pasted above it", async () => {
    const { memory, dismissals } = dismissalsIn(undefined);
    await dismissals.add(deliver(new Ledger(), await scanOf()).entries.find(({ place }) => place.location.line === 14));
    const pasted = 'app.get("/new", (req, res) => {\n  exec("ping " + req.query.host);\n});\napp.get("/ping"';
    const { entries } = deliver(
      new Ledger(),
      await scanOf({ "app.js": files["app.js"].replace('app.get("/ping"', pasted) }),
    );
    assert.deepEqual(linesOf(dismissalsIn(memory.value).dismissals.among(entries)), [17]);
  });
});
