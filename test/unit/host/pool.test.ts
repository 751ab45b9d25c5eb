import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { basename } from "node:path";
import type { Worker } from "node:worker_threads";
import { CancelledError } from "../../../src/core/errors";
import { builtFile } from "../../../src/host/workers/assets";
import { keepWorkersWarm, withPool } from "../../../src/host/workers/pool";
import { withColdWorkers } from "../../support/workers";

const never = new AbortController().signal;
const files = (...texts) => texts.map((text) => ({ grammar: "javascript", text }));

describe("the pool of workers", () => {
  withColdWorkers();
  let workers: Worker[];
  const note = (worker) => workers.push(worker);
  const running = () => workers.filter(({ threadId }) => threadId !== -1).length;
  beforeEach(() => {
    workers = [];
    process.on("worker", note);
  });
  afterEach(() => process.off("worker", note));

  it("redoes the work of a worker that died, and leaves none behind", async () => {
    process.once("worker", (worker) => void worker.terminate());
    const outcomes = await withPool(never, (pool) => pool.map("countSyntaxErrors", files("a;", "a = ;")));
    assert.deepEqual(outcomes, [{ output: 0 }, { output: 1 }]);
    assert.deepEqual([workers.length, running()], [2, 0]);
  });

  it("reports the one input that fails, and keeps the others' results", async () => {
    const inputs = [{ grammar: "missing", text: "" }, ...files("a;")];
    const [failed, kept] = await withPool(never, (pool) => pool.map("countSyntaxErrors", inputs));
    assert.deepEqual([(failed as any).failure, kept], ["internalError", { output: 0 }]);
  });

  it("gives up on an input that takes too long, and ends its worker", async () => {
    const [outcome] = await withPool(never, (pool) => pool.map("countSyntaxErrors", files("a;"), { timeoutMs: 1 }));
    assert.deepEqual([(outcome as any).failure, running()], ["tooComplex", 0]);
  });

  it("ends every worker when it is cancelled, even in a host that keeps one warm", async () => {
    const letGo = keepWorkersWarm();
    const controller = new AbortController();
    process.once("worker", () => controller.abort());
    const inputs = files(...Array(100).fill("a;"));
    const call = withPool(controller.signal, (pool) => pool.map("countSyntaxErrors", inputs));
    await assert.rejects(call, CancelledError);
    assert.ok(workers.length > 0);
    assert.equal(running(), 0);
    await letGo();
  });

  it("starts a worker with no library but the parser", () => {
    const listLoaded = "require(process.argv[1]); JSON.stringify(Object.keys(require.cache))";
    const loaded = JSON.parse(String(execFileSync(process.execPath, ["-p", listLoaded, builtFile("jobs.js")])));
    assert.deepEqual(
      loaded.map((path) => basename(path)),
      ["jobs.js", "vscode-tree-sitter-wasm.js"],
    );
  });

  it("uses one warm worker for call after call, until it is let go", async () => {
    const letGo = keepWorkersWarm();
    for (const text of ["a;", "b;"]) await withPool(never, (pool) => pool.map("countSyntaxErrors", files(text)));
    assert.deepEqual([workers.length, running()], [1, 1]);
    await letGo();
    assert.equal(running(), 0);
  });
});
