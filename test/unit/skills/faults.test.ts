import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { afterThisTest } from "../../support/cleanup";
import { assayWith } from "../../support/runner";
import { sendJson } from "../../support/scriptedOllama";
import { withColdWorkers } from "../../support/workers";
import { claim, flawedRoute, isVerdictRequest, library, notesOf, places, replying, server } from "../scan/fixtures";
import { repositoryAt } from "../workspace/gitRepository";

const FILES = { "app.js": server(flawedRoute("a")), "ping.js": library("ping"), "a.prompt.md": "Greet the user." };
const FOLDER = { model: "auto", folder: "." };
const HELD_OPEN = /^(TCPSocketWrap|Timeout|ProcessWrap)$/;

/** The returned check waits until every socket, timer, child process and worker that started meanwhile has ended. */
function watchForLeftovers() {
  const held = () => process.getActiveResourcesInfo().filter((kind) => HELD_OPEN.test(kind));
  const [before, workers] = [held().length, new Set()];
  const track = (worker) => workers.add(worker.once("exit", () => workers.delete(worker)));
  process.on("worker", track);
  afterThisTest(() => process.off("worker", track));
  return async (when) => {
    const isClean = () => held().length <= before && workers.size === 0;
    for (let tries = 0; tries < 100 && !isClean(); tries += 1) await sleep(20);
    assert.ok(isClean(), `${when}: ${held().join(", ")} and ${workers.size} workers are left`);
  };
}

/** Calls back at each step that a user can see or that reaches Ollama, with a name that holds no number. */
function stepsOf({ ollama }, onStep) {
  // What Ollama says of a model is remembered, so each run gets a new one.
  ollama.models = [{ name: randomUUID() }];
  ollama.requests.push = (request) => onStep(`${request.path} ${Object.keys(request.body)}`);
  return {
    onProgress: ({ message }) => onStep(message.replace(ollama.models[0].name, "").replace(/\d+|\S+\.(js|md)/g, "")),
    onPartialReport: () => onStep("a partial report"),
  };
}

describe("cancelling", function () {
  withColdWorkers();
  this.timeout(180_000);

  const calls = [
    ["pentest_folder", FOLDER],
    ["pentest_folder", { ...FOLDER, changes: "uncommitted" }],
    ["review_run", { model: "auto", sourcePath: "ping.js" }],
    ["builder_score", { model: "auto", sourcePath: "a.prompt.md" }],
  ];
  for (const [name, args] of calls) {
    it(`ends ${name}${args.changes ? " of changes" : ""} in every phase, and leaves nothing behind`, async () => {
      const assay = await assayWith({ files: FILES, reply: replying(), settings: { rateLimitPerMinute: 100 } });
      repositoryAt(assay.root);
      const expectNothingLeft = watchForLeftovers();
      const phases = new Set();
      await assay.call(
        name,
        args,
        stepsOf(assay, (step) => phases.add(step)),
      );
      await expectNothingLeft("after a whole run");
      assert.ok(phases.size >= 5, [...phases].join("\n"));

      for (const phase of phases) {
        const controller = new AbortController();
        const listeners = stepsOf(assay, (step) => step === phase && controller.abort());
        const envelope = await assay.call(name, args, { ...listeners, signal: controller.signal });
        assert.deepEqual([phase, envelope.code, envelope.message], [phase, "TIMEOUT", "Cancelled."]);
        await expectNothingLeft(phase);
      }
    });
  }
});

describe("calls at the same time", function () {
  withColdWorkers();
  this.timeout(120_000);

  it("give ten callers each their own result, one request at a time, though one of them cancels", async () => {
    const names = Array.from({ length: 10 }, (_, index) => `route${index}`);
    const cancelled = new AbortController();
    let [running, mostAtOnce] = [0, 0];
    const reply = async (request) => {
      const [name] = /route\d/.exec(request.prompt);
      if (name === "route3") return void cancelled.abort();
      mostAtOnce = Math.max(mostAtOnce, (running += 1));
      await sleep(10);
      running -= 1;
      return replying({ claims: [claim(`app.get("/${name}"`)] })(request);
    };
    const files = Object.fromEntries(names.map((name) => [`${name}.js`, server(flawedRoute(name))]));
    const assay = await assayWith({ files, reply });
    const expectNothingLeft = watchForLeftovers();
    const results = await Promise.all(
      names.map(async (name) => {
        const args = { model: "auto", sourcePath: `${name}.js` };
        if (name === "route3") return (await assay.call("pentest_scan", args, { signal: cancelled.signal })).message;
        return places(await assay.report("pentest_scan", args));
      }),
    );
    const expected = names.map((name) => (name === "route3" ? "Cancelled." : [`${name}.js:4`, `${name}.js:5`]));
    assert.deepEqual([results, mostAtOnce, assay.log.length], [expected, 1, 20]);
    await expectNothingLeft("after ten calls");
  });

  it("let the review of one file pass a folder scan that is under way", async () => {
    const files = Object.fromEntries(Array.from({ length: 20 }, (_, index) => [`${index}.js`, `run(${index});`]));
    const assay = await assayWith({ files });
    const reviewIsWaiting = new EventTarget();
    const released = once(reviewIsWaiting, "ready");
    assay.ollama.reply = async (request) => {
      await released;
      return { text: replying()(request), delayMs: 50 };
    };
    const scanning = assay.report("pentest_folder", FOLDER);
    await assay.ollama.nextCompletion();
    const onPartialReport = () => reviewIsWaiting.dispatchEvent(new Event("ready"));
    const reviewing = assay.report("review_run", { code: "stop();", filename: "b.js" }, { onPartialReport });
    const first = await Promise.race([scanning, reviewing]);
    assert.equal(first.kind, "review");
    assert.equal((await scanning).coverage.readByModel.length, 20);
  });
});

describe("a model that is removed in mid-scan", () => {
  withColdWorkers();
  it("leaves a failed report with the finished work, and the way to get the model back", async () => {
    const reply = (request, response) =>
      isVerdictRequest(request) || request.prompt.includes("app.js")
        ? replying({ claims: [claim('app.get("/a"')] })(request)
        : sendJson(response, 404, { error: "model 'coder:7b' not found" });
    const report = await (await assayWith({ files: FILES, reply })).report("pentest_folder", FOLDER);
    assert.deepEqual([report.coverage.status, report.coverage.readByModel], ["failed", ["app.js"]]);
    assert.deepEqual(places(report), ["app.js:4", "app.js:5", "ping.js:3"]);
    assert.match(notesOf(report), /ollama pull/);
  });
});

describe("a worker that dies", function () {
  withColdWorkers();
  this.timeout(120_000);

  async function scanWhileKilling(amount) {
    const assay = await assayWith({ files: FILES });
    const expectNothingLeft = watchForLeftovers();
    let killed = 0;
    const kill = (worker) => killed++ < amount && worker.terminate();
    process.on("worker", kill);
    afterThisTest(() => process.off("worker", kill));
    const report = await assay.report("pentest_folder", { ...FOLDER, model: "none" });
    await expectNothingLeft("after the scan");
    return report;
  }

  it("once is replaced, and no finding is lost", async () => {
    const report = await scanWhileKilling(1);
    assert.deepEqual([places(report), report.coverage.status], [["app.js:5", "ping.js:3"], "complete"]);
  });

  it("every time leaves the files listed as unread, and no grade", async () => {
    const { envelope, overallGrade, coverage } = await scanWhileKilling(Infinity);
    assert.deepEqual([envelope.truncated, overallGrade, coverage.analyzed], [true, null, []]);
    assert.ok(["app.js", "ping.js"].every((path) => coverage.skipped.some((file) => file.path === path)));
  });
});
