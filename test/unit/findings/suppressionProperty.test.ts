import assert from "node:assert/strict";
import fc from "fast-check";
import { Document } from "../../../src/core/document";
import { fingerprintOf } from "../../../src/findings/fingerprint";
import { addedSuppressions, suppressionsIn } from "../../../src/findings/suppressions";

const PIECES = [..."\"'`\\/*#-{!,: \n", "assay-ignore", "nosec", "// ", "/*", "rule", '\\"', "// nosec\n"];

describe("any text", () => {
  it("gives suppression comments that lie in it, none of them new against itself", () => {
    let found = 0;
    const holds = fc.property(fc.array(fc.constantFrom(...PIECES), { maxLength: 40, size: "max" }), (pieces) => {
      const document = new Document("a.js", pieces.join(""));
      const suppressions = suppressionsIn(document);
      found += suppressions.length;
      for (const { line, codeLine } of suppressions) {
        assert.match(document.lineText(line), /assay-ignore|nosec/);
        assert.ok(line <= codeLine && codeLine <= document.lineCount + 1);
      }
      assert.deepEqual(addedSuppressions(suppressions, suppressions), []);
    });
    fc.assert(holds, { seed: 1, numRuns: 2000 });
    assert.ok(found > 100);
  });

  it("is read for comments to its end, also when a few characters repeat up to the limit for a file", () => {
    const holds = fc.property(fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 3 }), (pieces) => {
      const unit = pieces.join("");
      const filler = unit.repeat(Math.ceil(200_000 / unit.length));
      const document = new Document("a.js", `${filler} nosec\n// assay-ignore last: reason`);
      assert.deepEqual(suppressionsIn(document).at(-1).rules, ["last"]);
      assert.match(fingerprintOf({ rule: "rule", location: document.locate(0, filler.length) }), /^\w{16}$/);
    });
    const examples = ['\\"', "*", "/*", " /*", "// nosec\n", "/", "/**//* nosec\n"].map((piece) => [[piece]]);
    fc.assert(holds, { seed: 1, numRuns: 20, examples });
  });
});
