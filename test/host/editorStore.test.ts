import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import * as vscode from "vscode";
import { findingsOf } from "../../src/findings/order";
import { until } from "../support/until";
import { previewTabs, problemsAt, problemsIn, quickFixesAt, readText, replace, run, withEditor } from "./editorHarness";
import { workspaceUri } from "./harness";

const { executeCommand } = vscode.commands;
const hashing = (...names) =>
  `import hashlib, secret\n${names.map((name) => `hashlib.md5(b"${name}" + secret)\n`).join("")}`;

describe("the editor: findings that stay current", () => {
  const { uriOf, write, open } = withEditor({ model: "none", analyzeOnSave: true });
  const baseline = () => workspaceUri("assay.baseline.json");
  const keyAt = async (uri, line) =>
    (await quickFixesAt(uri, line)).find(({ command }) => command).command.arguments[0];
  /** As `file:line`, what the report card shows as open. */
  const exported = async () => {
    await run("exportReport", uriOf("report.json"), "json");
    const { data } = JSON.parse(await readText(uriOf("report.json")));
    await vscode.workspace.fs.delete(uriOf("report.json"));
    return findingsOf(data)
      .map(({ location }) => `${location.path.split("/").at(-1)}:${location.line}`)
      .sort();
  };
  const undoIn = async (document) => {
    await vscode.window.showTextDocument(document);
    await executeCommand("undo");
  };
  afterEach(() => rmSync(baseline().fsPath, { force: true }));

  it("fixes all of a file in one preview, and opens them again with one undo", async () => {
    const text = readFileSync(workspaceUri("tools/report.py").fsPath, "utf8");
    const document = await open("report.py", text);
    await run("scanFolder", uriOf());
    await problemsAt(document.uri, 17, 23, 31, 40, 45);
    await run("fixFile", document.uri);
    assert.deepEqual([previewTabs().length, document.getText()], [1, text]);
    assert.equal(await run("applyFix"), true);
    await problemsAt(document.uri, 17, 23, 45);
    assert.deepEqual(await exported(), ["report.py:23", "report.py:45"]);
    await undoIn(document);
    await problemsAt(document.uri, 17, 23, 31, 40, 45);
    assert.deepEqual([(await exported()).length, document.getText()], [4, text]);
  });

  it("brings a mended finding back after an undo past a save, and after a close without saving", async () => {
    const document = await open("a.py", hashing("undone"));
    await problemsAt(document.uri, 2);
    await replace(document, "md5", "sha256");
    await document.save();
    await run("scanFile", document.uri);
    await problemsAt(document.uri);
    await undoIn(document);
    await problemsAt(document.uri, 2);
    await document.save();
    await replace(document, "md5", "sha256");
    await problemsAt(document.uri);
    await executeCommand("workbench.action.revertAndCloseActiveEditor");
    await problemsAt(document.uri, 2);
  });

  it("keeps findings, and the dismissal of one of two equal lines, through a rename and a third above", async () => {
    const uri = await write("a.py", hashing("twin", "twin"));
    await run("scanFolder", uriOf());
    await vscode.window.showTextDocument(uri);
    await run("dismissFinding", await keyAt(uri, 2));
    const edit = new vscode.WorkspaceEdit();
    edit.renameFile(uri, uriOf("b.py"));
    await vscode.workspace.applyEdit(edit);
    await problemsAt(uriOf("b.py"), 3);
    await problemsAt(uri);
    const editor = await vscode.window.showTextDocument(uriOf("b.py"));
    await editor.edit((builder) => builder.insert(new vscode.Position(1, 0), `${editor.document.lineAt(1).text}\n`));
    await editor.document.save();
    await problemsAt(uriOf("b.py"), 2, 4);
    assert.deepEqual(await exported(), ["b.py:4"]);
  });

  it("follows closed files that another program changes, makes, and moves away and back", async () => {
    const uri = await write("a.py", hashing("closed"));
    await run("scanFolder", uriOf());
    await problemsAt(uri, 2);
    writeFileSync(uri.fsPath, `\n${hashing("closed", "added")}`);
    writeFileSync(uriOf("new.py").fsPath, hashing("made"));
    await problemsAt(uri, 3, 4);
    await problemsAt(uriOf("new.py"), 2);
    const away = workspaceUri("../away.py").fsPath;
    renameSync(uri.fsPath, away);
    await problemsAt(uri);
    renameSync(away, uri.fsPath);
    await problemsAt(uri, 3, 4);
  });

  it("analyses an open notebook that another program changes", async () => {
    const cell = (source) => ({ cell_type: "code", source, metadata: {}, outputs: [], execution_count: null });
    const metadata = { language_info: { name: "python" } };
    const json = (...sources) => JSON.stringify({ cells: sources.map(cell), metadata, nbformat: 4, nbformat_minor: 2 });
    const uri = await write("a.ipynb", json(hashing("first")));
    const notebook = await vscode.workspace.openNotebookDocument(uri);
    await vscode.window.showNotebookDocument(notebook);
    await problemsAt(notebook.cellAt(0).document.uri, 2);
    writeFileSync(uri.fsPath, json("a = 1", hashing("second", "third")));
    await until(() => notebook.cellCount === 2 && problemsIn(notebook.cellAt(1).document.uri).length === 2);
  });

  it("dismisses and accepts several at once", async () => {
    const { uri } = await open("a.py", hashing("one", "two", "three", "four", "five"));
    await problemsAt(uri, 2, 3, 4, 5, 6);
    const rows = await Promise.all(
      [2, 3, 4, 5].map(async (line) => ({ type: "finding", key: await keyAt(uri, line) })),
    );
    await run("dismissFinding", rows[0], rows.slice(0, 2));
    await problemsAt(uri, 4, 5, 6);
    assert.match(await run("acceptFinding", rows.slice(2), "Cache keys."), /^Accepted 2 findings/);
    await problemsAt(uri, 6);
  });

  it("accepts all of a review, and follows a baseline that another program writes, in closed files", async () => {
    const uri = await write("a.py", `${hashing("reviewed")}def tag(item, tags=[]):\n    tags.append(item)\n`);
    await run("reviewFolder", uriOf());
    await problemsAt(uri, 2, 3);
    assert.match((await run("updateBaseline", uriOf())).data.summary, /^Accepted 2 findings/);
    await problemsAt(uri);
    const text = await readText(baseline());
    await executeCommand("workbench.action.closeAllEditors");
    rmSync(baseline().fsPath);
    await problemsAt(uri, 2, 3);
    writeFileSync(baseline().fsPath, text);
    await problemsAt(uri);
  });

  it("keeps a finding that is only staged, in the staged text", async () => {
    const git = (...args) =>
      execFileSync("git", ["-c", "user.name=a", "-c", "user.email=a@example.com", ...args], { cwd: uriOf().fsPath });
    const uri = await write("a.py", hashing());
    for (const args of [
      ["init", "-q"],
      ["add", "."],
      ["commit", "-qm", "Start"],
    ])
      git(...args);
    await write("a.py", hashing("staged"));
    git("add", ".");
    await write("a.py", hashing("staged").replace("md5", "sha256"));
    await run("reviewChanges", uriOf(), "staged");
    await problemsAt(uri.with({ scheme: "git", query: JSON.stringify({ path: uri.fsPath, ref: "" }) }), 2);
    assert.deepEqual([await exported(), problemsIn(uri)], [["a.py:2"], []]);
  });
});
