import assert from "node:assert/strict";
import { arrange, neighbour, readArrangement } from "../../../src/store/arrange";
import { deliver, draft, reportOf, windowWith } from "./fixtures";
import { pathOf } from "./window";

const rulesIn = ({ store }) => store.entries.map(({ finding }) => finding.rule).sort();
const cleanScan = reportOf([], { analyzed: ["a.js"], status: "budget" });

describe("the window's findings", () => {
  it("go when a scan of their file no longer finds them, and no others do", async () => {
    const window = await windowWith(draft(), draft({ path: "b.js", rule: "xss" }));
    assert.deepEqual(rulesIn(await deliver(window, cleanScan)), ["xss"]);
  });

  it("stay after a report on a selection, or on another job", async () => {
    for (const call of [{ args: { startLine: 1 } }, { name: "review_run" }]) {
      assert.equal((await deliver(await windowWith(draft()), cleanScan, call)).store.entries.length, 1);
    }
  });

  it("keep what a model said when only analysis runs again", async () => {
    const verdict = { answer: "notReal", reason: "Checked above." };
    const judged = reportOf([draft({ verdict }), draft({ origin: "model", rule: "model" })], { readByModel: ["a.js"] });
    const window = await deliver(await deliver(await windowWith(), judged), reportOf([draft()]));
    assert.deepEqual(rulesIn(window), ["code-injection", "model"]);
    assert.deepEqual(
      window.store.entries.find(({ finding }) => finding.origin === "analysis").finding.verdict,
      verdict,
    );
  });

  it("lose a finding that its own run withdraws", async () => {
    const window = await windowWith(draft());
    const ticket = window.store.begin({
      name: "review_run",
      args: {},
      uriOf: () => window.store.entries[0].place.file,
    });
    const inputs = { digests: [], tools: [] };
    ticket.report({ report: reportOf([draft({ origin: "model", rule: "model" })], { readByModel: ["a.js"] }), inputs });
    await window.store.publish();
    assert.deepEqual(rulesIn(window), ["code-injection", "model"]);
    await ticket.end({
      envelope: { ok: true, data: { kind: "review", ...cleanScan }, type: "report-card" } as any,
      inputs,
    });
    assert.deepEqual(rulesIn(window), ["code-injection"]);
  });

  it("show a flaw once, as the scan saw it, when a review finds it too", async () => {
    const window = await deliver(await windowWith(draft()), reportOf([draft({ confidence: "medium" })]), {
      name: "review_run",
    });
    assert.deepEqual(
      window.store.entries.map(({ job, finding, hasThread }) => [job, finding.confidence, hasThread]),
      [["scan", "high", true]],
    );
  });
});

describe("the Findings view's order", () => {
  let entries;
  before(
    async () =>
      ({ entries } = (
        await windowWith(
          draft({ line: 1, severity: "low" }),
          draft({ line: 2, verdict: { answer: "notReal", reason: "" } }),
          draft({ line: 3, path: "b.js", severity: "critical" }),
          draft({ line: 4, severity: "critical", confidence: "low" }),
        )
      ).store),
  );
  const groupsFor = (change) => arrange(entries, { ...readArrangement(undefined), ...change });
  const shown = (change) =>
    groupsFor(change).map(
      ({ name, entries }) =>
        `${name.includes(":") ? pathOf(name) : name} ${entries.map(({ place }) => place.location.line)}`,
    );

  it("has the worst file first, and low confidence apart", () => {
    assert.deepEqual(shown({}), ["b.js 3", "a.js 1,2", "doubtful 4"]);
  });

  it("groups by severity", () => {
    assert.deepEqual(shown({ groupBy: "severity" }), ["critical 3", "high 2", "low 1", "doubtful 4"]);
  });

  it("filters by verdict and confidence", () => {
    assert.deepEqual(shown({ hidden: ["verdict:notReal", "confidence:low"] }), ["b.js 3", "a.js 1"]);
  });

  it("goes to the next and the previous finding round the ends", () => {
    const groups = groupsFor({});
    const first = neighbour(groups, undefined, 1);
    const lines = [first, neighbour(groups, first.key, 1), neighbour(groups, first.key, -1)];
    assert.deepEqual(
      lines.map(({ place }) => place.location.line),
      [3, 1, 4],
    );
  });

  it("starts afresh from a stored choice of another version", () => {
    assert.equal(readArrangement({ version: 1, groupBy: "severity", hidden: [] }).groupBy, "severity");
    assert.equal(readArrangement({ version: 2, groupBy: "severity", hidden: [] }).groupBy, "file");
  });
});
