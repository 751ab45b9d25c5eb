import assert from "node:assert/strict";
import { fingerprintOf, partialFingerprints, remember } from "../../../src/findings/fingerprint";
import { matchRemembered } from "../../../src/findings/matchRemembered";

const finding = (quote, { path = "a.js", line = 1, rule = "sql-injection" } = {}) => ({
  id: `${path}:${line}`,
  rule,
  location: { path, line, endLine: line, quote },
});

describe("fingerprints", () => {
  const original = finding(`db.query("SELECT 'a' -- // b" + id, done => done())`);

  it("survive a move, a new file name and a formatter", () => {
    const quote = `db\n  .query(\n    'SELECT \\'a\\' -- // b' + id, // why\n    (done) => done(),\n  );`;
    assert.equal(fingerprintOf(finding(quote, { path: "b.js", line: 9 })), fingerprintOf(original));
  });

  it("change with the code and with the rule", () => {
    const { quote } = original.location;
    assert.notEqual(fingerprintOf(finding(quote.replace("id", "name"))), fingerprintOf(original));
    assert.notEqual(fingerprintOf(finding(quote, { rule: "xss" })), fingerprintOf(original));
  });

  it("number equal code within each file", () => {
    const numbered = partialFingerprints([
      finding("f(x)", { line: 5 }),
      finding("f(x)"),
      finding("f(x)", { path: "b" }),
    ]);
    const numbers = [...numbered].map(([id, value]) => `${id} ${value.split(":")[1]}`);
    assert.deepEqual(numbers, ["a.js:1 1", "a.js:5 2", "b:1 1"]);
  });

  it("match a finding in another file only once it has left its own", () => {
    const [here, there] = [finding("f(x)"), finding("f(x)", { path: "b.js" })];
    const matched = (findings, hasLeft) => {
      const known = findings.map((each) => ({ ...remember(each), each }));
      return [...matchRemembered(known, [remember(here)], { hasLeftFile: () => hasLeft }).keys()].map(
        ({ each }) => each,
      );
    };
    assert.deepEqual(matched([there], true), [there]);
    assert.deepEqual(matched([there], false), []);
    assert.deepEqual(matched([there, here], true), [here]);
  });
});
