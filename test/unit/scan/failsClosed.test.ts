import assert from "node:assert/strict";
import { join } from "node:path";
import fc from "fast-check";
import { verdictOf } from "../../../src/cli/exitStatus";
import { DeadlineError } from "../../../src/core/errors";
import { Document } from "../../../src/core/document";
import { analyze } from "../../../src/host/analyze";
import { folderWith } from "../../support/files";
import { assayWith } from "../../support/runner";
import { repositoryAt } from "../workspace/gitRepository";
import { branchOf } from "./branch";
import { flawedRoute, places, server } from "./fixtures";

const RUNS = Number(process.env.ASSAY_PROPERTY_RUNS ?? 10);
const GATE = { failOn: "high", changes: "main" } as const;
const FLAW = server(flawedRoute("ls"));
const TOO_LARGE = `// ${"x".repeat(2 * 1024 * 1024)}\n`;
const TOO_COMPLEX = `const sum = ${Array(2_500).fill('"a"').join(" + ")};\n`;
const HELPER = 'const { exec } = require("child_process");\nexports.run = (folder) => exec("ls " + folder);\n';
const CALLER = server('const { run } = require("./run");', 'app.get("/", (req) => run(req.query.d));');

const layers = (depth) =>
  Array.from({ length: depth }, (_, at) => `function layer${at}(text) { layer${at + 1}(text); }\n`).join("") +
  `function layer${depth}(text) { exec("ls " + text); }\n`;

/** Input is cut short before it gets to the last function. */
const dispatcher = (last) =>
  server(
    `const actions = [${"() => 0, ".repeat(100)}(text) => ${last}(text)];`,
    'app.get("/", (req) => actions[req.query.action](req.query.d));',
  );

const statusOf = ({ envelope }, gate: object = GATE) => verdictOf(envelope, gate).status;

describe("the gate", function () {
  this.timeout(600_000);

  const blind = {
    "is over the size limit": [{}, { "a.js": FLAW + TOO_LARGE }, /a\.js \(over 2 MiB\)/],
    "is in no encoding": [
      {},
      { "a.js": Buffer.from(`${FLAW}// \x00\x01\x02\x03\x04\x05\x06\x81\x8d\n`, "latin1") },
      /a\.js \(could not be read/,
    ],
    "is too complex": [{}, { "a.js": FLAW + TOO_COMPLEX }, /a\.js \(too complex/],
    "hands input to an unchanged file that is too complex": [
      { "run.js": HELPER + TOO_COMPLEX },
      { "a.js": CALLER },
      /a\.js/,
    ],
    "hands input to an unchanged file that is too large": [
      { "run.js": HELPER + TOO_LARGE },
      { "a.js": CALLER },
      /a\.js/,
    ],
    "is used by an unchanged file that is too complex": [
      { "a.js": CALLER + TOO_COMPLEX, "run.js": "" },
      { "run.js": "exports.run = (d) => fs.rm(d);" },
      /a\.js/,
    ],
    "is used by an unchanged file that is too large": [
      { "a.js": CALLER + TOO_LARGE, "run.js": "" },
      { "run.js": "exports.run = (d) => fs.rm(d);" },
      /a\.js \(over 2 MiB/,
    ],
    "hands input to a function of a PHP file that is too complex": [
      { "lib.php": `<?php function list_all($d) { system($d); }\n$sum = ${Array(2_500).fill("'a'").join(" . ")};` },
      { "page.php": '<?php require "lib.php"; list_all($_GET["d"]);' },
      /page\.php/,
    ],
    "is among more functions than a call can mean": [
      { "a.js": dispatcher('require("./end").end'), "end.js": "exports.end = () => {};" },
      { "end.js": 'exports.end = (path) => require("fs").rmSync(path);' },
      /a\.js \(input was not followed/,
    ],
  };
  for (const [when, [base, changed, named]] of Object.entries<any>(blind)) {
    it(`exits 2 when a changed file ${when}`, async () => {
      const { envelope } = await (await branchOf(base)).change(changed);
      const { status, reason } = verdictOf(envelope, GATE);
      assert.equal(status, 2);
      assert.match(reason, named);
    });
  }

  it("passes a change that has nothing to do with what could not be read", async () => {
    const deep = dispatcher("exec");
    const { change } = await branchOf({ "big.js": TOO_LARGE, "sum.js": TOO_COMPLEX, "deep.js": deep });
    const changed = {
      "a.js": server('app.get("/", (req) => note(req.query.d));'),
      "data.json": TOO_LARGE,
      "b.js": "if (",
      "run.sh": "ls",
    };
    const report = await change(changed);
    assert.deepEqual([statusOf(report), report.coverage.gaps.map(({ kind }) => kind)], [0, ["syntax", "noRules"]]);
  });

  const seen = {
    "in the application's own folder named vendor": [{}, { "app/controllers/vendor/a.js": FLAW }],
    "in the application's own folder named dist": [{}, { "src/routes/dist/a.js": FLAW }],
    "in a folder that a nested .assayignore takes back": [
      { ".assayignore": "reports/\n", "shop/.assayignore": "!reports/\n" },
      { "shop/reports/a.js": FLAW },
    ],
    "in a folder that a nested .gitignore takes back": [
      { ".gitignore": "reports/\n", "shop/.gitignore": "!reports/\n" },
      { "shop/reports/a.js": FLAW },
    ],
    "beside control characters": [{}, { "a.js": `${FLAW}const marks = "${"\0".repeat(9)}\x01";\n` }],
    "moved out of an ignored folder": [
      { ".assayignore": "old/\n", "old/a.js": FLAW },
      { "old/a.js": null, "src/a.js": FLAW },
    ],
    "moved out of a vendored folder": [{ "vendor/a.js": FLAW }, { "vendor/a.js": null, "src/a.js": FLAW }],
    "renamed from a file that is no source": [{ "a.bak": FLAW }, { "a.bak": null, "a.js": FLAW }],
    "in a file that is no longer marked as generated": [{ "a.js": `// @generated\n${FLAW}` }, { "a.js": FLAW }],
    "under another tool's comment for another rule": [
      {},
      { "a.py": 'import os\nfrom flask import request\nos.system("ls " + request.args["d"])  # nosec B101\n' },
    ],
  };
  for (const [where, [base, changed]] of Object.entries<any>(seen)) {
    it(`exits 1 for a flaw ${where}`, async () => {
      const { change, scan } = await branchOf(base);
      const report = await change(changed, {}, { allowNewSuppressions: true });
      assert.deepEqual([statusOf(report), report.findings.length], [1, 1]);
      assert.deepEqual(places(await scan({ changes: undefined })), places(report));
    });
  }

  it("leaves out the folders that a package manager fills, and what else an outer ignore file hides", async () => {
    const base = {
      "api/composer.json": "{}",
      ".assayignore": "reports/\n*.old.js\n",
      "shop/.assayignore": "!reports/\n",
    };
    const paths = ["vendor/a.js", "api/vendor/a.js", "web/public/vendor/a.js", "reports/a.js", "shop/reports/a.old.js"];
    const report = await (await branchOf(base)).change(Object.fromEntries(paths.map((path) => [path, FLAW])));
    assert.deepEqual([statusOf(report), report.coverage.skipped.length], [0, paths.length]);
  });

  it("sees into a submodule, and fails when that lacks the earlier commit", async () => {
    const library = repositoryAt(folderWith());
    library.commit({ "old.js": server(flawedRoute("old")) });
    const { root, git, commit, scan } = await branchOf({ "a.js": "" });
    git("-c", "protocol.file.allow=always", "submodule", "add", library.root, "shop");
    commit();
    git("branch", "--force", "main");
    const submodule = repositoryAt(join(root, "shop"));
    submodule.write({ "new.js": FLAW });
    for (const changes of ["uncommitted", "main"]) assert.deepEqual(places(await scan({ changes })), ["shop/new.js:5"]);

    submodule.commit();
    commit();
    assert.deepEqual(places(await scan({ changes: "main...HEAD" })), ["shop/new.js:5"]);
    git("update-index", "--cacheinfo", `160000,${"1".repeat(40)},shop`);
    assert.equal(statusOf(await scan({ changes: "staged" })), 2);
  });

  it("never passes, and no A is given, when a planted flaw goes unread", async () => {
    const obstacle = fc.constantFrom("", TOO_LARGE, TOO_COMPLEX);
    const plan = fc.record({
      inCaller: obstacle,
      inHelper: obstacle,
      depth: fc.constantFrom(0, 20, 90),
      isCallerNew: fc.boolean(),
    });
    const holds = fc.asyncProperty(plan, async ({ inCaller, inHelper, depth, isCallerNew }) => {
      const helper = (body) =>
        `const { exec } = require("child_process");\n${body}exports.run = (folder) => layer0(folder);\n${inHelper}`;
      const flawed = { "a.js": CALLER + inCaller, "run.js": helper(layers(depth)) };
      const base = isCallerNew
        ? { "run.js": flawed["run.js"] }
        : { ...flawed, "run.js": helper("function layer0() {}\n") };
      const { change, scan } = await branchOf(base);
      const report = await change(flawed);
      assert.notEqual(statusOf(report), 0);
      for (const { categories, overallGrade } of [report, await scan({ changes: undefined })]) {
        assert.ok(![categories.injection.grade, overallGrade].includes("A"));
      }
    });
    await fc.assert(holds, { seed: 15, numRuns: RUNS });
  });
});

describe("--require-complete", () => {
  const outcomes = [
    [{ "a.js": "exports.one = 1;", "run.sh": "ls" }, 0],
    [{ "a.js": "if (" }, 2],
    [{ "a.js": TOO_COMPLEX }, 2],
    [{ "a.js": dispatcher("exec") }, 2],
  ];
  it("exits 2 for a file that was not read, unparsed syntax or a flow cut short, and not for code with no rules", async () => {
    for (const [files, status] of outcomes) {
      const report = await (await assayWith({ files })).report("pentest_folder", { model: "none", folder: "." });
      assert.deepEqual(
        [statusOf(report, { requireComplete: true }), statusOf(report, { failOn: "high" })],
        [status, 0],
      );
    }
  });
});

describe("a scan at its deadline", () => {
  it("follows flows in the files that it had parsed by then", async () => {
    const deadline = new AbortController();
    const onProgress = ({ done }) => done > 0 && deadline.abort(new DeadlineError(1));
    const documents = Array.from({ length: 300 }, (_, at) => new Document(`a${at}.js`, FLAW));
    const work = { signal: deadline.signal, graceSignal: new AbortController().signal, onProgress };
    const { drafts, analyzed, skipped } = await analyze({ documents }, work as any);
    assert.ok(drafts.length > 0 && drafts.length < documents.length, `${drafts.length} findings`);
    assert.deepEqual([analyzed, skipped.length], [[], documents.length]);
  });

  it("gives what it has found, and names what it did not finish", async () => {
    const deadline = new AbortController();
    const onProgress = ({ message }) => message === "Following data flow" && deadline.abort(new DeadlineError(1));
    const documents = [new Document("a.js", FLAW), new Document("b.yml", "password: Xk29fjq0Lmz81Pa7\n")];
    const work = { signal: deadline.signal, graceSignal: new AbortController().signal, onProgress };
    const { drafts, analyzed, skipped, failure } = await analyze({ documents }, work);
    assert.deepEqual([drafts.map(({ rule }) => rule), analyzed], [["hardcoded-secret"], ["b.yml"]]);
    assert.deepEqual([skipped, failure], [[{ path: "a.js", reason: "outOfTime" }], deadline.signal.reason]);
  });
});
