import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import * as vscode from "vscode";
import { problemsAt, readText, replace, run, runQuickFix, withEditor } from "./editorHarness";
import { workspaceUri } from "./harness";

const CODE =
  "import secret, password; import hashlib\na = hashlib.md5(secret)\nb = hashlib.sha1(secret)\nc = hashlib.md5(password)\n";

describe("Accept in the Baseline", () => {
  const { open, write, uriOf } = withEditor({ model: "none" });
  const baseline = () => workspaceUri("assay.baseline.json");
  const reasons = async () => (await readText(baseline())).match(/(?<="reason":")[^"]+/g).sort();
  const scanned = async () => {
    const { uri } = await open("a.py", CODE);
    await run("scanFile", uri);
    await problemsAt(uri, 2, 3, 4);
    return uri;
  };
  afterEach(() => vscode.workspace.fs.delete(baseline()));

  it("takes findings out of the views for good, also two at once", async () => {
    const uri = await scanned();
    await Promise.all([runQuickFix(uri, 2, "acceptFinding", "one"), runQuickFix(uri, 4, "acceptFinding", "two")]);
    await problemsAt(uri, 3);
    assert.deepEqual(await reasons(), ["one", "two"]);
    assert.match((await run("scanFolder", uriOf())).data.coverage.notes.join(), /baseline silences 2 findings/);
    await problemsAt(uri, 3);
  });

  it("follows unsaved code, and keeps what is unsaved in the baseline", async () => {
    const uri = await scanned();
    await runQuickFix(uri, 2, "acceptFinding", "one");
    const { document } = await vscode.window.showTextDocument(baseline());
    await replace(document, '"one"', '"edited"');
    await replace(await vscode.workspace.openTextDocument(uri), "import hashlib", "import hashlib\n");
    await problemsAt(uri, 4, 5);
    await runQuickFix(uri, 4, "acceptFinding", "two");
    await problemsAt(uri, 5);
    assert.deepEqual([await reasons(), document.isDirty], [["edited", "two"], false]);
  });

  it("writes through no link, and neither does an export", async () => {
    const uri = await scanned();
    const other = await write("notes.txt", "");
    for (const link of [baseline(), uriOf("assay-report.md")]) symlinkSync(other.fsPath, link.fsPath);
    assert.match((await runQuickFix(uri, 2, "acceptFinding", "one")).message, /is a link/);
    assert.match((await run("updateBaseline", uriOf())).message, /is a link/);
    assert.match((await run("exportReport", uriOf("assay-report.md"), "markdown")).message, /is a link/);
    assert.match((await run("exportReport", uri, "sarif")).message, /is source/);
    assert.deepEqual([await readText(other), await readText(uri)], ["", CODE]);
    await problemsAt(uri, 2, 3, 4);
  });
});
