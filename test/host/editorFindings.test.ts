import assert from "node:assert/strict";
import * as vscode from "vscode";
import { findingsOf } from "../../src/findings/order";
import { reviewerThatFinds } from "../support/reviewer";
import { until } from "../support/until";
import {
  previewTabs,
  problemsAt,
  problemsIn,
  quickFixesAt,
  readText,
  replace,
  run,
  runQuickFix,
  withEditor,
} from "./editorHarness";
import { workspaceUri } from "./harness";

const HASHING = (name) => `import hashlib, secret\n\n${name} = hashlib.md5(b"${name}" + secret).hexdigest()\n`;
const PAGING = (name) => `export function ${name}(page) {\n  return page * ${name.length};\n}\n`;

describe("the editor: findings in the code", () => {
  const { harness, uriOf, write, open } = withEditor({ analyzeOnSave: true, rateLimitPerMinute: 1000 });

  it("shows a flow from another file when a file opens, with its trace and its rule's page, and asks no model", async () => {
    const server = await write(
      "server.js",
      'const { find } = require("./store");\nrequire("express")().get("/", (req) => find(req.query.id));\n',
    );
    const store = await open(
      "store.js",
      'const pool = new (require("pg").Pool)();\nexports.find = (id) => pool.query("SELECT " + id);\n',
    );
    const [problem] = await problemsAt(store.uri, 2);
    assert.equal(problem.relatedInformation[0].location.uri.path, server.path);
    assert.match(problem.relatedInformation[0].message, /^Source: req\.query/);
    assert.deepEqual(harness.ollama.completions, []);

    const { path, query } = (problem.code as any).target;
    await vscode.commands.executeCommand(path, ...JSON.parse(query));
    await until(() =>
      vscode.window.tabGroups.all.some(({ activeTab }) => activeTab?.label.includes("sql-injection.md")),
    );
  });

  it("moves a finding with edits, drops it with its code, and finds new ones on save", async () => {
    const document = await open("a.py", HASHING("moved"));
    await problemsAt(document.uri, 3);
    await replace(document, "\n", "\n\n\n");
    await problemsAt(document.uri, 5);
    await replace(document, "md5", "sha256");
    await problemsAt(document.uri);
    await replace(document, "\n", "\ndef tag(item, tags=[]):\n    tags.append(item)\n");
    await document.save();
    assert.match((await problemsAt(document.uri, 2))[0].message, /default/i);
  });

  it("keeps a dismissed finding silent when its lines move and its file is renamed", async () => {
    const document = await open("a.py", `${HASHING("dismissed")}other = hashlib.sha1(b"other" + secret)\n`);
    await problemsAt(document.uri, 3, 4);
    await runQuickFix(document.uri, 3, "dismissFinding");
    await problemsAt(document.uri, 4);
    await replace(document, "\n", "\n\n");
    await document.save();
    const edit = new vscode.WorkspaceEdit();
    edit.renameFile(document.uri, uriOf("b.py"));
    await vscode.workspace.applyEdit(edit);
    await run("clearFindings");
    assert.equal(findingsOf((await run("scanFile", uriOf("b.py"))).data).length, 2);
    await problemsAt(uriOf("b.py"), 5);
  });

  it("names a notebook's cell and line, follows a moved cell, fixes it there, and keeps outputs from the model", async () => {
    const outputs = [{ output_type: "stream", name: "stdout", text: ["PRIVATE OUTPUT"] }];
    const code = (source) => ({ cell_type: "code", metadata: {}, execution_count: 1, outputs, source });
    const cells = [
      { cell_type: "markdown", metadata: {}, source: "# Notes" },
      code("import hashlib"),
      code("import os\ndigest = hashlib.md5(secret)"),
    ];
    const metadata = { language_info: { name: "python", file_extension: ".py" } };
    const uri = await write("a.ipynb", JSON.stringify({ nbformat: 4, nbformat_minor: 2, metadata, cells }));
    const notebook = await vscode.workspace.openNotebookDocument(uri);
    await vscode.window.showNotebookDocument(notebook);
    const { document } = notebook.cellAt(2);
    await problemsAt(document.uri, 2);

    const [{ location }] = findingsOf((await run("reviewFile", uri)).data);
    assert.deepEqual([location.cell, location.line], [3, 2]);
    assert.match(harness.ollama.completions[0].text, /hashlib\.md5/);
    assert.ok(harness.ollama.completions.every(({ text }) => !text.includes("PRIVATE OUTPUT")));

    const edit = new vscode.WorkspaceEdit();
    edit.set(uri, [vscode.NotebookEdit.deleteCells(new vscode.NotebookRange(0, 1))]);
    await vscode.workspace.applyEdit(edit);
    await runQuickFix(document.uri, 2, "proposeFix");
    assert.equal(await run("applyFix"), true);
    assert.match(notebook.cellAt(1).document.getText(), /hashlib\.sha256\(secret\)/);
    await problemsAt(document.uri);
  });

  it("applies a fix to a file with CRLF line ends, and refuses it once the code has changed", async () => {
    const document = await open("a.py", HASHING("changed").replaceAll("\n", "\r\n"));
    await problemsAt(document.uri, 3);
    await runQuickFix(document.uri, 3, "proposeFix");
    assert.equal(previewTabs().length, 1);
    await replace(document, "import", "# Hashes\r\nimport");
    assert.match((await run("applyFix")).message, /code has changed/);
    assert.match(document.getText(), /md5/);

    await problemsAt(document.uri, 4);
    await runQuickFix(document.uri, 4, "proposeFix");
    await run("applyFix");
    assert.equal(
      document.getText(),
      `# Hashes\n${HASHING("changed")}`.replace("md5", "sha256").replaceAll("\n", "\r\n"),
    );
  });

  it("previews a review's own fix with no further request", async () => {
    harness.ollama.reply = reviewerThatFinds({ quote: "page * 5" }, { replacement: "(page - 1) * 5" });
    const document = await open("a.js", PAGING("first"));
    await run("reviewFile", document.uri);
    await problemsAt(document.uri, 2);
    const requests = harness.ollama.completions.length;
    await runQuickFix(document.uri, 2, "proposeFix");
    await run("applyFix");
    assert.match(document.getText(), /return \(page - 1\) \* 5;/);
    assert.equal(harness.ollama.completions.length, requests);
  });

  for (const [fault, replacement] of [
    ["equals the code", "page*6"],
    ["does not parse", "(page - 1 * 6"],
    ["is a placeholder", "0 /* ... existing code ... */"],
  ]) {
    it(`offers no fix that ${fault}, as an edit or as a preview`, async () => {
      harness.ollama.reply = reviewerThatFinds({ quote: "page * 6" }, { replacement });
      const document = await open("a.js", PAGING("second"));
      const [finding] = findingsOf((await run("reviewFile", document.uri)).data);
      assert.equal(finding.fix.replacement, undefined);
      await problemsAt(document.uri, 2);
      assert.ok((await quickFixesAt(document.uri, 2)).every(({ edit }) => !edit));

      harness.ollama.reply = () => JSON.stringify({ edits: [{ quote: "page * 6", line: 2, replacement, reason: "" }] });
      assert.match((await runQuickFix(document.uri, 2, "proposeFix")).message, /^No fix is offered/);
      assert.deepEqual(previewTabs(), []);
    });
  }

  it("adds “never say this again” to the guidance that the next review reads", async () => {
    harness.ollama.reply = reviewerThatFinds({ quote: "page * 7" });
    const document = await open("a.js", PAGING("seventh"));
    await run("reviewFile", document.uri);
    await problemsAt(document.uri, 2);
    try {
      await runQuickFix(document.uri, 2, "neverSayAgain", "Pages count from zero here.");
      await problemsAt(document.uri);
      assert.match(
        await readText(workspaceUri(".github/instructions/assay-review.instructions.md")),
        /^- Pages count/m,
      );
      await run("reviewFile", document.uri);
      assert.match(harness.ollama.completions.at(-1).text, /Pages count from zero here/);
    } finally {
      await vscode.workspace.fs.delete(workspaceUri(".github"), { recursive: true });
    }
  });

  it("explains a finding in chat, with the code around it", async () => {
    harness.ollama.reply = () => "Because.";
    const document = await open("a.py", HASHING("explained"));
    await problemsAt(document.uri, 3);
    await runQuickFix(document.uri, 3, "explainFinding");
    await until(() => harness.ollama.completions.length > 0);
    assert.match(harness.ollama.completions[0].text, /Weak hash/);
    assert.match(harness.ollama.completions[0].text, /import hashlib/);
    await vscode.commands.executeCommand("workbench.action.chat.newChat");
  });

  it("shows a skill's grade in a CodeLens, and mends an unquoted colon with a quick fix", async () => {
    const text =
      "---\nname: ship\ndescription: Use when: a release is due\n---\n\nRun the tests, then tag the commit.\n";
    const document = await open("ship/SKILL.md", text);
    const titles = async () =>
      (await vscode.commands.executeCommand<vscode.CodeLens[]>("vscode.executeCodeLensProvider", document.uri)).map(
        ({ command }) => command?.title,
      );
    await until(async () => (await titles()).includes("Score Again"));
    assert.ok((await titles()).some((title) => /^Assay: grade [A-F], /.test(title)));
    await until(() => problemsIn(document.uri).length > 0);
    await vscode.workspace.applyEdit((await quickFixesAt(document.uri, 3)).find(({ edit }) => edit).edit);
    assert.match(document.lineAt(2).text, /^description: ["']Use when: a release is due["']$/);
  });
});
