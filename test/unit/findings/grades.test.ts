import assert from "node:assert/strict";
import fc from "fast-check";
import { gradeOf } from "../../../src/findings/grades";
import { CONFIDENCES, SEVERITIES } from "../../../src/findings/levels";

const graded = (severities, rest = {}) =>
  gradeOf(severities.map((severity) => ({ severity, confidence: "high", origin: "analysis", ...rest })));

describe("grades", () => {
  it("follow the worst finding, and drop a step at three of its severity", () => {
    assert.deepEqual(
      SEVERITIES.map((severity) => graded([severity])),
      ["F", "D", "C", "B", "A"],
    );
    assert.deepEqual(
      SEVERITIES.map((severity) => graded(Array(3).fill(severity))),
      ["F", "D", "D", "C", "A"],
    );
  });

  it("ignore low confidence, and reach F only with a critical finding of high confidence", () => {
    assert.equal(graded(["critical"], { confidence: "low" }), "A");
    assert.equal(graded(["critical", "critical", "critical"], { confidence: "medium" }), "D");
  });

  it("never improve with one more finding", () => {
    const finding = fc.record({
      severity: fc.constantFrom(...SEVERITIES),
      confidence: fc.constantFrom(...CONFIDENCES),
      origin: fc.constantFrom("analysis", "model", "imported"),
    });
    const holds = fc.property(
      fc.array(finding),
      finding,
      (others, one) => gradeOf([...others, one]) >= gradeOf(others),
    );
    fc.assert(holds, { seed: 1, numRuns: 2000 });
  });
});
