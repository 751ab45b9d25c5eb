import assert from "node:assert/strict";
import { execFile, execFileSync } from "node:child_process";
import { promisify } from "node:util";
import * as vscode from "vscode";
import { findingsOf } from "../../src/findings/order";
import { problemsAt, readText, run, runQuickFix, withEditor } from "./editorHarness";
import { workspaceUri } from "./harness";

const FLAWED = 'import hashlib, secret\nold = hashlib.md5(b"old" + secret)\n';
const linesOf = (envelope) => findingsOf(envelope.data).map(({ location }) => location.line);

describe("the editor: commands", () => {
  const { harness, uriOf, write, open } = withEditor({ model: "none", analyzeOnSave: false });

  it("reviews the changes of a repository, or of its staged group, as Source Control passes them", async () => {
    const git = (...args) =>
      execFileSync("git", ["-c", "user.name=a", "-c", "user.email=a@example.com", ...args], { cwd: uriOf().fsPath });
    const uri = await write("a.py", FLAWED);
    git("init", "-q");
    git("add", ".");
    git("commit", "-qm", "Start");
    await write("a.py", `${FLAWED}staged = hashlib.md5(b"staged" + secret)\n`);
    git("add", ".");
    await write("a.py", `${FLAWED}staged = hashlib.md5(b"staged" + secret)\nlater = hashlib.md5(b"later" + secret)\n`);

    assert.deepEqual(
      linesOf(await run("reviewChangeGroup", { id: "index", resourceStates: [{ resourceUri: uri }] })),
      [3],
    );
    assert.deepEqual(linesOf(await run("reviewChanges", { rootUri: uriOf() }, "uncommitted")), [3, 4]);
    assert.deepEqual(linesOf(await run("scanChanges", uriOf())), [3, 4]);
    await problemsAt(uri, 3, 4);
  });

  it("writes a suppression comment, and honours the same comments as the terminal", async () => {
    const lines = [
      'hashlib.md5(b"1" + secret)',
      'hashlib.md5(b"2" + secret)  # nosec',
      'hashlib.md5(b"3" + secret)  # nosemgrep',
      'hashlib.md5(b"4" + secret)',
    ];
    const document = await open("a.py", `import hashlib\n${lines.map((line) => `digest = ${line}\n`).join("")}`);
    await run("scanFile", document.uri);
    await problemsAt(document.uri, 2, 5);
    await runQuickFix(document.uri, 2, "suppressFinding", "a cache key");
    assert.equal(document.lineAt(1).text, "# assay-ignore weak-hash: a cache key");
    await problemsAt(document.uri, 6);
    await document.save();

    const cli = vscode.Uri.joinPath(vscode.extensions.getExtension("assay.assay").extensionUri, "dist/cli.js").fsPath;
    const args = [
      cli,
      "scan",
      document.uri.fsPath,
      "--model",
      "none",
      "--format",
      "json",
      "--log",
      uriOf("log").fsPath,
    ];
    const options = { cwd: workspaceUri("").fsPath, env: { ...process.env, ELECTRON_RUN_AS_NODE: "1" } };
    const inTerminal = JSON.parse((await promisify(execFile)(process.execPath, args, options)).stdout);
    assert.deepEqual(JSON.parse(JSON.stringify((await run("scanFile", document.uri)).data)), inTerminal.data);
  });

  it("accepts findings in the baseline, and then shows only new ones", async () => {
    const uri = await write("a.py", FLAWED);
    await run("scanFile", uri);
    await problemsAt(uri, 2);
    try {
      await run("updateBaseline", uriOf());
      assert.equal(JSON.parse(await readText(workspaceUri("assay.baseline.json"))).findings.length, 1);
      await problemsAt(uri);
      await write("a.py", `\n${FLAWED}new = hashlib.md5(b"new" + secret)\n`);
      await run("scanFile", uri);
      await problemsAt(uri, 4);
    } finally {
      await vscode.workspace.fs.delete(workspaceUri("assay.baseline.json"));
    }
  });

  it("exports the last report in every format at once", async () => {
    await run("scanFile", await write("a.py", FLAWED));
    await run("exportReport", uriOf("out"), "all");
    const names = (await vscode.workspace.fs.readDirectory(uriOf("out"))).map(([name]) => name);
    assert.equal(names.length, 5);
    for (const name of names) assert.match(await readText(uriOf(`out/${name}`)), /Weak hash/, name);
  });

  it("shows another tool's SARIF findings in the code", async () => {
    const uri = await write("a.js", "let total = 0;\ntotal = total + 1;\n");
    const physicalLocation = {
      artifactLocation: { uri: vscode.workspace.asRelativePath(uri) },
      region: { startLine: 2 },
    };
    const results = [
      {
        ruleId: "operator-assignment",
        level: "warning",
        message: { text: "Use +=." },
        locations: [{ physicalLocation }],
      },
    ];
    const log = { version: "2.1.0", runs: [{ tool: { driver: { name: "ESLint" } }, results }] };
    await run("importSarif", await write("lint.sarif", JSON.stringify(log)));
    assert.match((await problemsAt(uri, 2))[0].message, /Use \+=/);
  });

  it("opens a validate.md for the user to save", async () => {
    await write("package.json", JSON.stringify({ scripts: { test: "mocha" } }));
    const { data } = await run("generateValidateCommand", uriOf());
    const { document } = vscode.window.activeTextEditor;
    assert.ok(document.isUntitled);
    assert.equal(document.getText(), data.markdown);
    await vscode.commands.executeCommand("workbench.action.revertAndCloseActiveEditor");
  });

  it("checks a model, and resolves to the result", async () => {
    harness.ollama.models = [{}, { name: "silent:7b" }];
    const { data } = await run("checkModel", "silent:7b");
    assert.deepEqual([data.kind, data.hasPassed], ["modelCheck", false]);
  });
});
