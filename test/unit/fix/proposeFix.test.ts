import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { assayWith } from "../../support/runner";

const FLAWED = `const app = require("express")();
const { exec, execFile } = require("node:child_process");
app.get("/", (req, res) => {
  exec("ls " + req.query.folder);
});
`;
const CALL = 'exec("ls " + req.query.folder)';

const edits = (...items) => JSON.stringify({ edits: items.map((item) => ({ line: 4, reason: "Safer.", ...item })) });

/** Scans the file with no model, and asks for a fix of its one finding. */
async function fixOf({ path = "a.js", text = FLAWED, model = "auto", change = (finding) => finding, ...options }: any) {
  const assay = await assayWith({ files: { [path]: text }, ...options });
  const [finding] = (await assay.report("pentest_scan", { model: "none", sourcePath: path })).findings;
  const args = { model, sourcePath: path, job: "scan", finding: change(finding) };
  return { ...assay, args, envelope: await assay.call("fix_propose", args, { caller: "user" }) };
}

describe("proposing a fix", () => {
  it("checks a mechanical fix by scanning again, asks no model and edits no file", async () => {
    const text = "import hashlib\nsignature = hashlib.md5(secret).hexdigest()\n";
    const { envelope, ollama, root } = await fixOf({ path: "a.py", text });
    assert.equal(envelope.data.author, "rule");
    assert.match(envelope.data.checked, /parses, and analysis no longer finds/);
    assert.deepEqual(ollama.requests, []);
    assert.equal(readFileSync(join(root, "a.py"), "utf8"), text);
  });

  it("places a notebook's fix within its cell", async () => {
    const cells = [
      { cell_type: "markdown", source: ["# Notes"] },
      { cell_type: "code", source: ["import hashlib\n"] },
      { cell_type: "code", source: ["data = b''\n", "signature = hashlib.md5(data)"] },
    ];
    const text = JSON.stringify({ metadata: { language_info: { name: "python", file_extension: ".py" } }, cells });
    const [{ location, replacement }] = (await fixOf({ path: "a.ipynb", text })).envelope.data.edits;
    assert.deepEqual([location.cell, location.line, location.quote, replacement], [3, 2, "md5", "sha256"]);
  });

  it("offers the model's fix, placed by its quote", async () => {
    const replacement = 'execFile("ls", ["--", req.query.folder])';
    const { envelope } = await fixOf({ reply: () => edits({ quote: CALL, replacement, line: 1 }) });
    assert.equal(envelope.data.author, "model");
    assert.deepEqual(
      envelope.data.edits.map((edit) => [edit.location.line, edit.replacement]),
      [[4, replacement]],
    );
  });

  for (const [fault, edit, message] of [
    ["equals the code", { replacement: "exec('ls ' + req.query.folder)" }, /changes nothing/],
    ["does not parse", { replacement: 'execFile("ls", [req.query.folder' }, /does not parse/],
    ["swaps code for a placeholder", { replacement: "/* ... existing code ... */" }, /placeholder/],
    ["leaves the flaw", { replacement: 'exec("ls -l " + req.query.folder)' }, /leaves the finding/],
    ["brings another flaw", { replacement: "eval(req.query.folder)" }, /brings a new finding/],
    ["only silences the finding", { replacement: `${CALL} /* nosemgrep */` }, /only silences/],
    ["quotes code that is not there", { quote: "spawn(command)", replacement: "run()" }, /not in the file/],
  ]) {
    it(`offers no fix that ${fault}`, async () => {
      const { envelope } = await fixOf({ reply: () => edits({ quote: CALL, ...edit }) });
      assert.equal(envelope.code, "MODEL_FAILED");
      assert.match(envelope.message, message);
    });
  }

  it("offers no half of a fix when the reply breaks off", async () => {
    const text = edits({ quote: CALL, replacement: 'execFile("ls")' }, { quote: "app", replacement: "x" }).slice(
      0,
      -25,
    );
    assert.equal((await fixOf({ reply: () => ({ text, ending: "drop" }) })).envelope.ok, false);
  });

  it("says that a model is needed, and repeats the advice", async () => {
    const { envelope } = await fixOf({ model: "none" });
    assert.match(envelope.message, /needs a model/);
    assert.match(envelope.hint, /advice stands/);
  });

  it("says why no rule rewrites a query", async () => {
    const text = `const db = new (require("pg").Pool)();
require("express")().get("/", (req, res) => db.query("SELECT * FROM t ORDER BY " + req.query.column));`;
    assert.match(
      (await fixOf({ text, model: "none" })).envelope.hint,
      /^No rule can rewrite this: a value without quotes/,
    );
  });

  it("keeps the fixes of the sample project", async () => {
    const paths = ["src/server.js", "src/tickets.js", "tools/report.py"];
    const files = Object.fromEntries(paths.map((path) => [path, readFileSync(join("sample", path), "utf8")]));
    const { report, call } = await assayWith({ files });
    const { findings } = await report("pentest_folder", { model: "none", folder: "." });
    const replacements = [];
    for (const finding of findings.filter(({ cwe }) => cwe === 89 || cwe === 502)) {
      const args = { model: "none", sourcePath: finding.location.path, job: "scan", finding };
      replacements.push((await call("fix_propose", args, { caller: "user" })).data.edits[0].replacement);
    }
    assert.deepEqual(replacements.sort(), [
      '"SELECT * FROM tickets WHERE team = ?"',
      '"SELECT * FROM tickets WHERE title ILIKE $1"',
      "safe_load",
    ]);
  });

  it("binds no value that a caller in another file escapes", async () => {
    const files = {
      "a.js": `require("express")().get("/", (req) => require("./b").find(req.query.a.replace("'", "''")));`,
      "b.js": "const db = new (require('pg').Pool)();\nexports.find = (a) => db.query(`SELECT 1 WHERE a = '${a}'`);",
    };
    const { report, call } = await assayWith({ files });
    const [finding] = (await report("pentest_folder", { model: "none", folder: "." })).findings;
    const args = { model: "none", sourcePath: "b.js", job: "scan", finding };
    assert.match((await call("fix_propose", args, { caller: "user" })).hint, /already be escaped/);
  });

  it("refuses when the code has changed", async () => {
    const change = (finding) => ({ ...finding, location: { ...finding.location, quote: "exec(other)" } });
    const { envelope, ollama } = await fixOf({ change });
    assert.match(envelope.message, /code has changed/);
    assert.deepEqual(ollama.completions, []);
  });

  it("shows the model no secret", async () => {
    const secret = `ghp_${"a1B2c3".repeat(6)}`;
    const { ollama } = await fixOf({ text: `${FLAWED}const token = "${secret}";\n`, reply: () => edits() });
    assert.match(ollama.completions[0].text, /const token/);
    assert.ok(!ollama.completions[0].text.includes(secret));
  });

  const signing = 'require("jsonwebtoken").sign({}, "hunter1hunter1");';

  it("shows the model no secret that only analysis knows, even a silenced one", async () => {
    const { ollama } = await fixOf({ text: `${FLAWED}${signing} // nosec\n`, reply: () => edits() });
    assert.match(ollama.completions[0].text, /sign\(\{\}, "\*+"\)/);
  });

  it("recognises a finding whose quote hides such a secret", async () => {
    const { envelope } = await fixOf({ text: signing, model: "none" });
    assert.match(envelope.message, /needs a model/);
  });

  it("is no tool that an agent can call", async () => {
    const { call, args } = await fixOf({ model: "none" });
    assert.match((await call("fix_propose", args)).message, /no tool named/);
  });
});
