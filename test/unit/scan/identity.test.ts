import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { branchOf } from "./branch";
import { places, server } from "./fixtures";
import { lineOf, SHARED_HELPERS } from "./sharedHelpers";

const RUNS = Number(process.env.ASSAY_PROPERTY_RUNS ?? 8);
const WHOLE = { changes: undefined };

/** A branch whose base has accepted all of its findings. */
async function baselinedBranchOf(files) {
  const branch = await branchOf(files);
  const saveBaseline = async (text) => writeFileSync(join(branch.root, "assay.baseline.json"), text);
  await branch.scan(WHOLE, { saveBaseline });
  branch.commit();
  branch.git("branch", "--force", "main");
  return branch;
}

/** Where the gate, and a whole scan under the baseline, report the change. */
async function reportedAfter(branch, changed) {
  return { gate: places(await branch.change(changed)), whole: places(await branch.scan(WHOLE)) };
}

const both = (...found) => ({ gate: found, whole: found });
const twin = (name) => `app.get("/${name}", (req, res) => {\n  exec("ls " + req.query.d);\n});`;

describe("a flaw that shares its helpers with an old one", function () {
  this.timeout(120_000);

  for (const [path, { file, route }] of Object.entries(SHARED_HELPERS)) {
    it(`is new, and stands where its text is built, in ${path}`, async () => {
      const branch = await baselinedBranchOf({ [path]: file(route("old")) });
      const text = file(route("fresh") + route("old"));
      assert.deepEqual(await reportedAfter(branch, { [path]: text }), both(`${path}:${lineOf(text, "FROM fresh")}`));
    });
  }

  const { file, route } = SHARED_HELPERS["app.js"];
  const mended = route("old").replace(`" + read(req).name + "`, "fixed");

  it("is new when the same change mends the old one", async () => {
    const branch = await baselinedBranchOf({ "app.js": file(route("old")) });
    assert.deepEqual(await reportedAfter(branch, { "app.js": file(mended + route("fresh")) }), both("app.js:11"));
  });

  it("is new when input is handed over whole", async () => {
    const handOver = (name) => `app.get("/${name}", (req, res) => {\n  raw(read(req).sql);\n});\n`;
    const branch = await baselinedBranchOf({ "app.js": file(handOver("old")) });
    const reported = await reportedAfter(branch, { "app.js": file(handOver("old") + handOver("fresh")) });
    assert.deepEqual(reported, { gate: ["app.js:11"], whole: ["app.js:5"] });
  });

  it("is new when the same input is pasted into the same query once more", async () => {
    const search = (more) =>
      `app.get("/", (req) => {\n  const { name } = read(req);\n  let sql = "SELECT 1 WHERE a = " + name;\n${more}  raw(sql);\n});\n`;
    const branch = await baselinedBranchOf({ "app.js": file(search("")) });
    const changed = { "app.js": file(search('  sql += " OR b = " + name;\n')) };
    assert.deepEqual(await reportedAfter(branch, changed), both("app.js:10"));
  });

  it("is one finding with all others that an edit of the helper would mend", async () => {
    const caller = (name) => `app.get("/${name}", (req) => find("%" + req.query.${name} + "%"));\n`;
    const helper = 'function find(pattern) {\n  db.query("SELECT 1 WHERE a LIKE " + pattern);\n}\n';
    const { scan } = await branchOf({ "app.js": file(helper + caller("a") + caller("b")) });
    assert.deepEqual(places(await scan(WHOLE)), ["app.js:8"]);
  });

  it("is not silenced in a change by an old comment at the sink, which still accepts the old one", async () => {
    const commented = (routes) =>
      file(routes).replace("db.query(sql);", "db.query(sql); // assay-ignore sql-injection: trusted");
    const { scan, change } = await branchOf({ "app.js": commented(route("old")) });
    assert.deepEqual(places(await scan(WHOLE)), []);
    assert.deepEqual(places(await change({ "app.js": commented(route("old") + route("fresh")) })), ["app.js:11"]);
  });

  it("stands on the code that a deletion left unguarded", async () => {
    const guarded = (guard) => `app.get("/", (req) => {\n  const { sql } = read(req);\n${guard}  raw(sql);\n});\n`;
    const { change } = await branchOf({ "app.js": file(guarded('  if (sql !== "SELECT 1") return;\n')) });
    assert.deepEqual(places(await change({ "app.js": file(guarded("")) })), ["app.js:9"]);
  });
});

describe("a new way into an old flaw", function () {
  this.timeout(120_000);

  const route = (name, body) => `app.get("/${name}", (req, res) => {\n  ${body}\n});`;

  it("is new when it is another field of the same input", async () => {
    const fields = (second) => server(route("a", `const { a, b } = req.query;\n  exec("ls " + a + " " + ${second});`));
    const { change } = await branchOf({ "a.js": fields("parseInt(b)") });
    assert.deepEqual(places(await change({ "a.js": fields("b") })), ["a.js:6"]);
    assert.deepEqual(places(await change({ "a.js": fields("parseInt(b)").replace("+ a +", "+ a.trim() +") })), []);
  });

  it("is new when a route calls a helper that reads the request itself", async () => {
    const old = ['function run(call) { exec("ls " + call.query.d); }', route("admin", "run(req);")];
    const { change } = await branchOf({ "a.js": server(...old) });
    assert.deepEqual(places(await change({ "a.js": server(...old, route("public", "run(req);")) })), ["a.js:9"]);
  });
});

describe("an old flaw that is refactored", function () {
  this.timeout(120_000);

  const FLASK = "import os\nfrom flask import Flask, request\napp = Flask(__name__)\n";
  const refactorings = {
    "into an exported helper": [
      { "a.py": `${FLASK}@app.route("/")\ndef view():\n    os.system("ls " + request.args["d"])\n` },
      {
        "a.py": `${FLASK}def ls(d):\n    os.system("ls " + d)\n@app.route("/")\ndef view():\n    ls(request.args["d"])\n`,
      },
    ],
    "with other names, a local and a template at once": [
      { "a.js": server(twin("old")) },
      {
        "a.js": server(
          'app.get("/old", (request, res) => {\n  const line = `ls ${request.query.d}`;\n  require("child_process").execSync(line);\n});',
        ),
      },
    ],
    "by giving a secret another name": [
      { "a.py": 'PASSWORD = "Xk29fjq0Lmz81Pa7"\n' },
      { "a.py": 'DB_PASSWORD = "Xk29fjq0Lmz81Pa7"\n' },
    ],
  };
  for (const [how, [before, after]] of Object.entries(refactorings)) {
    it(`stays old, ${how}`, async () => {
      const { change, scan } = await branchOf(before);
      assert.deepEqual([places(await change(after)), (await scan(WHOLE)).findings.length], [[], 1]);
    });
  }
});

describe("a baseline's entry", function () {
  this.timeout(120_000);

  it("does not pass from a mended route to a new one, and follows its code into a helper", async () => {
    const branch = await baselinedBranchOf({ "a.js": server(twin("old")) });
    const mended = twin("old").replace('" + req.query.d', '"');
    assert.deepEqual(await reportedAfter(branch, { "a.js": server(mended, twin("fresh")) }), both("a.js:8"));
    const extracted =
      'function list(req) {\n  exec("ls " + req.query.d);\n}\napp.get("/old", (req, res) => {\n  list(req);\n});';
    assert.deepEqual(await reportedAfter(branch, { "a.js": server(extracted) }), both());
    assert.deepEqual(await reportedAfter(branch, { "a.js": server(twin("renamed")) }), both());
  });

  it("does not pass to a twin that was never accepted, when it has a reason", async () => {
    const branch = await baselinedBranchOf({ "a.js": server(twin("accepted")) });
    const baseline = JSON.parse(readFileSync(join(branch.root, "assay.baseline.json"), "utf8"));
    baseline.findings[0].reason = "Only operators reach it";
    branch.write({ "assay.baseline.json": JSON.stringify(baseline), "a.js": server(twin("other")) });
    assert.deepEqual(places(await branch.scan(WHOLE)), ["a.js:5"]);
  });

  it("does not follow a finding from a test into the product", async () => {
    const branch = await baselinedBranchOf({ "test/a.js": server(twin("old")) });
    assert.deepEqual(await reportedAfter(branch, { "test/a.js": null, "a.js": server(twin("old")) }), both("a.js:5"));
  });
});

describe("a flaw with an equal line in its file", function () {
  this.timeout(600_000);

  it("is told from it by its route, and keeps its id", async () => {
    const branch = await baselinedBranchOf({ "a.js": server(twin("old")) });
    assert.deepEqual(await reportedAfter(branch, { "a.js": server(twin("fresh"), twin("old")) }), both("a.js:5"));

    const plain = await branchOf({ "a.js": server(twin("old")) });
    const [before] = (await plain.scan(WHOLE)).findings;
    const { findings } = await plain.change({ "a.js": server(twin("fresh"), twin("old")) }, WHOLE);
    assert.equal(findings.find(({ id }) => id === before.id).location.line, 8);
  });

  it("is told from it by its branch, within one function", async () => {
    const branchOn = (name) => `  if (req.query.${name}) {\n    exec("ls " + req.query.d);\n  }\n`;
    const handler = (...names) => server(`app.get("/", (req) => {\n${names.map(branchOn).join("")}});`);
    const branch = await baselinedBranchOf({ "a.js": handler("old") });
    assert.deepEqual(await reportedAfter(branch, { "a.js": handler("fresh", "old") }), both("a.js:6"));
  });

  it("is new where the old one is mended, but not where its route is renamed or its code extracted", async () => {
    const { change } = await branchOf({ "a.js": server(twin("old")) });
    const mended = twin("old").replace('" + req.query.d', '"');
    assert.deepEqual(places(await change({ "a.js": server(mended, twin("fresh")) })), ["a.js:8"]);
    assert.deepEqual(places(await change({ "a.js": server(twin("renamed")) })), []);
    const extracted =
      'function list(req) {\n  exec("ls " + req.query.d);\n}\napp.get("/old", (req, res) => list(req));';
    assert.deepEqual(places(await change({ "a.js": server(extracted) })), []);
  });

  it("is reported once and on its own line, wherever it is added", async () => {
    const { file } = SHARED_HELPERS["app.js"];
    const bodies = [
      'raw("SELECT 1 WHERE a = " + read(req).name);',
      "raw(`SELECT 1 WHERE a = ${req.query.name}`);",
      'db.query("SELECT 1 WHERE a = " + read(req).name);',
      "eval(req.query.name);",
    ];
    const routeOf = (body, name) => `app.get("/${name}", (req, res) => {\n  ${body}\n});\n`;
    const body = fc.constantFrom(...bodies);
    const holds = fc.asyncProperty(
      fc.array(body, { minLength: 1, maxLength: 5 }),
      body,
      fc.nat(),
      async (old, added, spot) => {
        const routes = old.map((each, at) => routeOf(each, `old${at}`));
        const branch = await baselinedBranchOf({ "app.js": file(routes.join("")) });
        const text = file(routes.toSpliced(spot % (routes.length + 1), 0, routeOf(added, "fresh")).join(""));
        assert.deepEqual(await reportedAfter(branch, { "app.js": text }), both(`app.js:${lineOf(text, "/fresh") + 1}`));
      },
    );
    await fc.assert(holds, { seed: 15, numRuns: RUNS });
  });
});

describe("a baseline of version 1", function () {
  this.timeout(120_000);

  const stored = (path) => readFileSync(join("test/fixtures/version1", path), "utf8");
  const project = Object.fromEntries(
    ["app.js", "helpers.js", "assay.config.json"].map((name) => [name, stored(`project/${name}`)]),
  );
  const files = { ...project, "assay.baseline.json": stored("assay.baseline.json") };

  it("accepts every flaw that it was written for, and so does the one that it becomes", async () => {
    const { scan, root, write } = await branchOf(files);
    assert.deepEqual(places(await scan(WHOLE)), []);
    await scan(WHOLE, { saveBaseline: async (text) => write({ "assay.baseline.json": text }) });
    const { version, findings } = JSON.parse(readFileSync(join(root, "assay.baseline.json"), "utf8"));
    assert.deepEqual([version, findings.length, places(await scan(WHOLE))], [2, 4, []]);
  });

  it("accepts no flaw that was written after it was committed", async () => {
    const fresh = `app.get("/new", (req, res) => {\n  raw("SELECT 1 WHERE a = " + read(req).name);\n  exec("ping " + req.query.host);\n});\n`;
    const changed = { "app.js": project["app.js"].replace('app.get("/users"', `${fresh}app.get("/users"`) };
    assert.deepEqual(await reportedAfter(await branchOf(files), changed), both("app.js:6", "app.js:7"));
  });

  it("loses nothing in an update of one file", async () => {
    const other = `const { read, raw } = require("./helpers");\napp.get("/", (req) => raw("SELECT 2 WHERE a = " + read(req).a));\n`;
    const { scan, report, write } = await branchOf({ ...files, "other.js": other });
    const userOptions = { saveBaseline: async (text) => write({ "assay.baseline.json": text }) };
    await report("pentest_scan", { model: "none", sourcePath: "other.js" }, { caller: "user", userOptions });
    assert.deepEqual(places(await scan(WHOLE)), []);
  });
});
