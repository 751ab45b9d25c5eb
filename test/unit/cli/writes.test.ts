import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { checkBaseline, checkLog, checkOutputs } from "../../../src/cli/destinations";
import { FORMATS, writeOutputs } from "../../../src/cli/output";
import { CLI, cliEnvironment, runCli, startCli } from "../../support/cli";
import { folderWith } from "../../support/files";
import { flaw, scanOf } from "../findings/exportFixtures";
import { flawedRoute, server } from "../scan/fixtures";
import { repositoryAt } from "../workspace/gitRepository";

const CODE = server(flawedRoute("a"));
const SCAN = ["scan", "--model", "none"];

function clone() {
  const outside = folderWith({ "notes.txt": "", "tool.py": "run()", "other.json": '{"a":1}' });
  const repository = repositoryAt(folderWith());
  repository.commit({ "b.js": CODE, "README.md": "# Ours", "src/page.html": "<p>", "src/__init__.py": "" });
  repository.write({ "new.json": '{"a":1}', serve: "#!/bin/sh", "scratch.md": "Earlier." });
  const at = (path) => join(repository.root, path);
  const links = {
    "assay.baseline.json": join(outside, "notes.txt"),
    "dangling.sarif": join(outside, "absent"),
    "inside.sarif": "scratch.md",
    out: outside,
  };
  for (const [path, target] of Object.entries(links)) symlinkSync(target, at(path));
  const outputs = (files, more = {}) =>
    checkOutputs({ root: repository.root, output: files.map((file) => ({ format: "json", file })), ...more });
  return { ...repository, outside, at, outputs };
}

describe("what the command writes", function () {
  this.timeout(120_000);
  before(function () {
    if (process.platform === "win32") this.skip();
  });

  it("follows no link of a clone, and replaces no file of the project", async () => {
    const { root, outside, at, outputs } = clone();
    const refusals = [
      [/is a link/, "dangling.sarif", "inside.sarif"],
      [/behind the link out/, "out/other.json", "out/deep/a.json"],
      [/is source/, "b.js", "README.md", "src/page.html", "src/__init__.py", "new.json", "serve"],
      [/part of \.git/, ".git/config", ".git/hooks/pre-commit"],
    ];
    for (const [why, ...paths] of refusals) {
      for (const file of paths.map(at)) {
        await assert.rejects(outputs([file]), why, file);
        await assert.rejects(checkLog({ root, log: file }), why, file);
        if (!file.match(/(README\.md|\.html|new\.json)$/))
          await assert.rejects(checkBaseline({ root, baseline: file }), why);
      }
    }
    await assert.rejects(outputs([at("out/a.json")], { root: at("src") }), /behind the link/);
    await assert.rejects(outputs([join(outside, "tool.py")]), /is source/);
    assert.deepEqual(readdirSync(outside), ["notes.txt", "other.json", "tool.py"]);
  });

  it("gives each input and output its own file, under whatever name", async () => {
    const [root, elsewhere] = [folderWith({ "a.sarif": "" }), folderWith()];
    symlinkSync(root, join(elsewhere, "alias"));
    const clash = (name, more) =>
      checkOutputs({ root, output: [{ format: "json", file: join(elsewhere, "alias", name) }], ...more });
    await assert.rejects(clash("a.sarif", { import: [join(root, "a.sarif")] }), /also an input/);
    await assert.rejects(clash("a.sarif", { target: join(root, "a.sarif") }), /also an input/);
    await assert.rejects(clash("assay.baseline.json", {}), /also the baseline/);
    await assert.rejects(clash("a.log", { log: join(root, "a.log") }), /also the --log/);
    const output = [root, join(elsewhere, "alias")].map((folder) => ({ format: "json", file: join(folder, "new") }));
    await assert.rejects(checkOutputs({ root, output }), /also another --output/);
  });

  it("still replaces an earlier report, even a committed one, and what the user names elsewhere", async () => {
    const { root, outside, at, outputs, commit } = clone();
    await outputs([at("scratch.md"), join(outside, "other.json"), "/dev/stdout", "/dev/null"]);
    const output = FORMATS.map((format) => ({ format, file: at(`report.${format}`) }));
    for (const envelope of [scanOf([flaw()]), scanOf([]), { ok: false, code: "TIMEOUT", message: "Too slow." }]) {
      await writeOutputs(envelope, { root, format: "text", output });
      commit();
      await checkOutputs({ root, output });
    }
    symlinkSync(at("src"), at("linked"));
    await outputs([at("linked/a.sarif")], { root: at("linked") });
  });

  it("is refused with exit 2 by every command", async () => {
    const { root, outside, at } = clone();
    const commands = [
      [...SCAN, "b.js", "--output", "sarif=b.js"],
      [...SCAN, "--update-baseline"],
      [...SCAN, "--log", "b.js"],
      ["accept", "abcd", "--reason", "Ours."],
      ["models", "--log", "out/notes.txt"],
      ["mcp", "--enable", "review", "--log", "out/notes.txt"],
    ];
    for (const { status, stderr } of await Promise.all(commands.map((args) => runCli(args, { cwd: root })))) {
      assert.equal(status, 2);
      assert.match(stderr, /so nothing was written/);
    }
    assert.deepEqual([readFileSync(at("b.js"), "utf8"), readFileSync(join(outside, "notes.txt"), "utf8")], [CODE, ""]);
  });

  it("is an error when the disk is full, and leaves the baseline whole", async function () {
    if (!existsSync("/dev/full")) this.skip();
    const cwd = folderWith({ "a.js": server(..."abcdefgh".split("").map(flawedRoute)) });
    const env = await cliEnvironment();
    const inShell = (script, ...args) =>
      spawnSync("sh", ["-c", script, "sh", process.execPath, CLI, ...SCAN, "--no-cache", ...args], {
        cwd,
        env,
        encoding: "utf8",
      });
    for (const script of ['"$@" > /dev/full', 'ulimit -f 1; "$@" > cut.txt']) {
      const { status, stderr } = inShell(script, "--fail-on", "high");
      assert.equal(status, 2);
      assert.match(stderr, /^Standard output cannot be written \(E\w+\)/m);
      assert.doesNotMatch(stderr, /^\s+at /m);
    }
    const baseline = '{ "version": 1, "findings": [] }';
    writeFileSync(join(cwd, "assay.baseline.json"), baseline);
    assert.match(inShell('ulimit -f 1; "$@"', "--update-baseline").stderr, /baseline\.json cannot be written/);
    assert.equal(readFileSync(join(cwd, "assay.baseline.json"), "utf8"), baseline);
  });

  it("leaves the gate's status as it is when the reader has gone", async () => {
    const cwd = folderWith({ "a.js": CODE });
    const statuses = [
      ["--fail-on", "high"],
      ["--output", "json=/dev/stdout"],
    ].map(async (more) => {
      const { child, result } = await startCli([...SCAN, ...more], { cwd });
      result.catch(() => undefined);
      for (const stream of [child.stdout, child.stderr]) stream.destroy();
      return new Promise((resolve) => child.on("exit", resolve));
    });
    assert.deepEqual(await Promise.all(statuses), [1, 0]);
  });
});
