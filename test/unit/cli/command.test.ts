import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { findingsOf } from "../../../src/findings/order";
import { envelopeSchema } from "../../../src/skills/envelope";
import { runCli, startCli } from "../../support/cli";
import { folderWith } from "../../support/files";
import { scriptedOllama } from "../../support/model";
import { findings } from "../../support/scriptedOllama";
import { repositoryAt } from "../workspace/gitRepository";

const FILES = { "orders.js": "export function orderOf(orders, id) {\n  return orders.get(id);\n}\n" };
const CLAIM = findings({
  quote: "orders.get(id)",
  line: 2,
  explanation: "Anyone can read any order.\x1b[2J",
  title: "No ownership check",
  category: "accessControl",
  severity: "high",
  advice: "Compare the order's owner with the user.",
});

describe("the assay command", function () {
  this.timeout(120_000);

  it("prints exactly the envelope, writes every export, and exits 1 at --fail-on", async () => {
    const ollama = await scriptedOllama({ reply: () => CLAIM });
    const { root, write } = repositoryAt(folderWith());
    write({
      "api/orders.js": FILES["orders.js"],
      "api/last.html": "<!doctype html><title>Assay: Security scan</title>",
    });
    const files = { sarif: "out/a.sarif", gitlab: "a.json", markdown: "a.md", html: "api/last.html", text: "a.txt" };
    const outputs = Object.entries(files).flatMap(([format, file]) => ["--output", `${format}=${file}`]);
    const env = { OLLAMA_API_KEY: "team-key", ASSAY_HEADERS: "X-Team: web" };
    const args = ["scan", "--root", "api", "--format", "json", "--fail-on", "high", "--log", "audit.log", ...outputs];
    const { status, stdout, stderr } = await runCli(args, { cwd: root, ollama, env });

    assert.equal(status, 1, stderr);
    assert.match(stderr, /1 finding at or above high/);
    const envelope = JSON.parse(stdout);
    assert.deepEqual(envelopeSchema.parse(envelope), envelope);
    assert.equal(findingsOf(envelope.data)[0].location.path, "orders.js");
    assert.deepEqual(envelope.data.coverage.readByModel, ["orders.js"]);

    const read = (file) => readFileSync(join(root, file), "utf8");
    for (const file of Object.values(files)) assert.match(read(file), /No ownership check/);
    for (const file of [files.sarif, files.gitlab]) assert.match(read(file), /"api\/orders\.js"/);
    assert.match(read(files.text), /> 2 \| {3}return orders\.get\(id\);/);
    assert.match(read("audit.log"), /^.*\[SKILL_AUDIT\].*pentest_folder.*\n.*\[SKILL_AUDIT\].*"ok":true.*\n$/);
    for (const { headers } of ollama.requests) {
      assert.deepEqual([headers.authorization, headers["x-team"]], ["Bearer team-key", "web"]);
    }
  });

  it("does not fail on low confidence, and prints plain text in a pipe", async () => {
    const ollama = await scriptedOllama({ models: [{ parameters: 1e9 }], reply: () => CLAIM });
    const home = folderWith();
    const run = await runCli(["scan", "orders.js", "--fail-on", "info"], { cwd: folderWith(FILES), ollama, home });
    assert.equal(run.status, 0, run.stderr);
    assert.match(run.stdout, /Low confidence, not counted:\n\nhigh {2}No ownership check/);
    assert.ok(!(run.stdout + run.stderr).includes("\x1b"));
    if (process.platform === "linux") assert.ok(existsSync(join(home, "state/assay/app.log")));
  });

  it("exits 2 under --fail-on when the model gives only prose", async () => {
    const ollama = await scriptedOllama({ reply: () => "It all looks fine to me." });
    const args = ["scan", "orders.js", "--fail-on", "high", "--format", "json"];
    const { status, stdout } = await runCli(args, { cwd: folderWith(FILES), ollama });
    assert.deepEqual([status, JSON.parse(stdout).type], [2, "summary"]);
  });

  it("exits 2 under --fail-on when no model can be reached, and 0 without it", async () => {
    const cwd = folderWith(FILES);
    const gated = await runCli(["scan", "--fail-on", "high", "--format", "json"], { cwd });
    assert.deepEqual([gated.status, JSON.parse(gated.stdout).data.coverage.status], [2, "failed"]);
    const { status, stdout } = await runCli(["scan"], { cwd });
    assert.equal(status, 0);
    assert.match(stdout, /there may be more findings/);
  });

  it("stops at --timeout, and leaves no earlier export in place", async () => {
    const ollama = await scriptedOllama({ reply: () => ({ ending: "hang" }) });
    const cwd = folderWith({ ...FILES, "a.md": "No findings." });
    const args = ["scan", "orders.js", "--timeout", "1", "--output", "markdown=a.md"];
    const { status, stdout, stderr } = await runCli(args, { cwd, ollama });
    assert.deepEqual([status, stdout], [2, ""]);
    assert.match(stderr, /^TIMEOUT: .* 1 second/m);
    assert.match(readFileSync(join(cwd, "a.md"), "utf8"), /did not finish/);
  });

  it("exits 130 on Ctrl+C, after it has closed the request and logged the call", async function () {
    if (process.platform === "win32") this.skip();
    const ollama = await scriptedOllama({ reply: () => ({ ending: "hang" }) });
    const cwd = folderWith(FILES);
    const asked = ollama.nextCompletion();
    const { child, result } = await startCli(["scan", "--log", "a.log", "--output", "html=a.html"], { cwd, ollama });
    const request = await asked;
    child.kill("SIGINT");
    await request.closedAt;
    assert.equal((await result).status, 130);
    assert.match(readFileSync(join(cwd, "a.log"), "utf8"), /"code":"TIMEOUT"/);
    assert.ok(!existsSync(join(cwd, "a.html")));
  });

  it("says what a model check kept when Ctrl+C stops it", async function () {
    if (process.platform === "win32") this.skip();
    const ollama = await scriptedOllama({
      reply: () => {
        if (ollama.completions.length < 6) return findings();
        child.kill("SIGINT");
        return { ending: "hang" };
      },
    });
    const { child, result } = await startCli(["models", "--check", "coder:7b"], { ollama });
    const { status, stderr } = await result;
    assert.equal(status, 130);
    assert.match(stderr, /^Cancelled\. The next check resumes after the \d pairs? /m);
  });

  it("exits 2, with the cause, on a path outside --root or a bad flag, before it asks the model", async () => {
    const ollama = await scriptedOllama();
    const cwd = folderWith({ ...FILES, "app/a.js": "" });
    const causes = [
      [["review", "orders.js", "--root", "app"], /^PATH_DENIED/],
      [["scan", "--output", "a.sarif"], /FORMAT=FILE/],
      [["scan", "--output", "html=app"], /app cannot be written \(it is a folder\)/],
    ];
    for (const [args, cause] of causes) {
      const { status, stdout, stderr } = await runCli(args, { cwd, ollama });
      assert.deepEqual([status, stdout], [2, ""]);
      assert.match(stderr, cause);
    }
    assert.equal(ollama.requests.length, 0);
  });
});
