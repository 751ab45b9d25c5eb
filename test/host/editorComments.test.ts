import assert from "node:assert/strict";
import * as vscode from "vscode";
import { problemsAt, run, runQuickFix, withEditor } from "./editorHarness";

describe("Ignore with a Comment", () => {
  const { open, write } = withEditor({ model: "none" });

  it("writes above the start of a continued line and above a directive, with the file's line ends", async () => {
    const lines = [
      "import hashlib, secret",
      "# pylint: disable-next=all",
      "digest = \\",
      "    hashlib.md5(secret)",
      "other = hashlib.sha1(secret)",
    ];
    const document = await open("a.py", lines.join("\r\n"));
    await run("scanFile", document.uri);
    await problemsAt(document.uri, 4, 5);
    await runQuickFix(document.uri, 4, "suppressFinding", "a cache key");
    assert.equal(document.getText(), lines.toSpliced(1, 0, "# assay-ignore weak-hash: a cache key").join("\r\n"));
    await problemsAt(document.uri, 6);
    await run("scanFile", document.uri);
    await problemsAt(document.uri, 6);
  });

  it("writes above a Vue tag, and not among its attributes", async () => {
    const document = await open("a.vue", '<template>\n  <p\n    v-html="comment.text"\n  />\n</template>\n');
    await run("scanFile", document.uri);
    await problemsAt(document.uri, 3);
    await runQuickFix(document.uri, 3, "suppressFinding", "our own text");
    assert.equal(document.lineAt(1).text, "  <!-- assay-ignore template-escaping-off: our own text -->");
    await problemsAt(document.uri);
  });

  it("writes in a notebook's cell", async () => {
    const cell = (source) => ({ cell_type: "code", source, metadata: {}, outputs: [], execution_count: null });
    const cells = [cell("import hashlib"), cell("%pip install a\ndigest = \\\n    hashlib.md5(secret)")];
    const metadata = { language_info: { name: "python" } };
    const uri = await write("a.ipynb", JSON.stringify({ cells, metadata, nbformat: 4, nbformat_minor: 2 }));
    const { document } = (await vscode.workspace.openNotebookDocument(uri)).cellAt(1);
    await vscode.window.showTextDocument(document);
    await run("scanFile", uri);
    await problemsAt(document.uri, 3);
    await runQuickFix(document.uri, 3, "suppressFinding", "a cache key");
    assert.equal(document.lineAt(1).text, "# assay-ignore weak-hash: a cache key");
    await problemsAt(document.uri);
  });

  it("says why, and changes nothing, where no comment can stand", async () => {
    const text = "{% blocktrans %}\n{{ comment.text|safe }}\n{% endblocktrans %}\n";
    const document = await open("a.html", text);
    await run("scanFile", document.uri);
    await problemsAt(document.uri, 2);
    assert.match((await runQuickFix(document.uri, 2, "suppressFinding", "our own text")).refusal, /could change/);
    assert.equal(document.getText(), text);
    await problemsAt(document.uri, 2);
  });
});
