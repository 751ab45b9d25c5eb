import assert from "node:assert/strict";
import { Document } from "../../../src/core/document";
import { CancelledError } from "../../../src/core/errors";
import { inspect, parsesAsWell } from "../../../src/host/inspect";

const { signal } = new AbortController();

describe("inspect", () => {
  it("inspects what it can parse, and says what was too complex", async () => {
    const sum = (terms) => `const total = ${Array(terms).fill("a").join(" + ")};\nok = b > b;`;
    const documents = [
      new Document("long.js", sum(1500)),
      new Document("endless.js", sum(20_000)),
      new Document("a.rs", "fn a() {}"),
    ];
    const { inspections, skipped } = await inspect(documents, signal);
    assert.deepEqual(
      inspections.map(({ document, drafts }) => [document.path, drafts.length]),
      [["long.js", 1]],
    );
    assert.deepEqual(skipped, [{ path: "endless.js", reason: "tooComplex" }]);
  });

  it("stops when it is cancelled", async () => {
    const controller = new AbortController();
    const running = inspect([new Document("a.js", "a();")], controller.signal);
    controller.abort();
    await assert.rejects(running, CancelledError);
  });

  it("tells whether an edit adds syntax errors, also in a file that has some", async () => {
    const broken = new Document("A.java", "class A { void a() { b() } void c() { d(); } }");
    assert.equal(await parsesAsWell(broken, broken.text.replace("d();", "e();"), signal), true);
    assert.equal(await parsesAsWell(broken, broken.text.replace("d();", "e()"), signal), false);
    assert.equal(await parsesAsWell(new Document("a.rs", ""), "fn", signal), undefined);
  });
});
