import assert from "node:assert/strict";
import { Document } from "../../../src/core/document";
import { CancelledError } from "../../../src/core/errors";
import { analyze } from "../../../src/host/analyze";
import { AnalysisIndex } from "../../../src/host/index/analysisIndex";
import { inspect, parsesAsWell } from "../../../src/host/inspect";
import { loadSymbols } from "../../../src/host/inspectSymbols";
import { withPool, WorkerPool } from "../../../src/host/workers/pool";

const { signal } = new AbortController();

/** The jobs that workers are given while `work` runs. */
async function jobsDuring(work) {
  const jobs = [];
  const { map } = WorkerPool.prototype;
  WorkerPool.prototype.map = function (job, inputs, options) {
    if (inputs.length > 0) jobs.push(job);
    return map.call(this, job, inputs, options);
  };
  try {
    await work();
  } finally {
    WorkerPool.prototype.map = map;
  }
  return jobs;
}

describe("inspect", () => {
  const documents = [new Document("a.js", "export function run(a) { return a > a; }")];
  const follow = (index) => analyze({ documents }, { signal, index, onProgress() {} });

  it("parses a file once for its checks, its symbols and its flows, and not again while it stays the same", async () => {
    const index = new AnalysisIndex();
    const review = async () => {
      const [{ drafts, symbols }] = (await inspect(documents, signal, { index })).inspections;
      assert.deepEqual([drafts.length, symbols.path], [1, "a.js"]);
      await follow(index);
    };
    assert.deepEqual(await jobsDuring(review), ["inspect", "symbols", "analyze"]);
    assert.deepEqual(await jobsDuring(review), []);
  });

  it("leaves symbols out of a scan, and later works them out from what the scan kept", async () => {
    const index = new AnalysisIndex();
    assert.deepEqual(await jobsDuring(() => follow(index)), ["readFile", "analyze"]);
    const lookUp = () => withPool(signal, (pool) => loadSymbols(documents, { pool, index }));
    assert.deepEqual(await jobsDuring(lookUp), ["symbols"]);
  });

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
