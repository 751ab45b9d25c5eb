import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openEditor, runCommand } from "../support/editor.mjs";
import { until } from "../support/until";
import { PATIENCE_MS, workbenchOf } from "../support/workbench";
import { repositoryAt } from "../unit/workspace/gitRepository";

const route = (name) => `\n@app.get("/${name}")\ndef ${name}():\n    return eval(request.args["${name}"])\n`;
const cell = (source) => ({ cell_type: "code", source, metadata: {}, outputs: [], execution_count: null });
const notebook = (source) =>
  JSON.stringify({
    cells: [cell(source)],
    metadata: { language_info: { name: "python" } },
    nbformat: 4,
    nbformat_minor: 2,
  });

// What only a whole window shows: a reload, several selected rows, and comment threads.
describe("the installed extension, off the straight path", () => {
  let editor, page, ui, repository;
  const read = (path) => readFileSync(join(editor.folder, path), "utf8");
  const rows = () =>
    ui.findingsView.getByRole("treeitem").evaluateAll((items) => items.map((item) => item.getAttribute("aria-label")));
  const reviewChanges = async (choice, revision?) => {
    await runCommand(page, "Notifications: Clear All");
    await runCommand(page, "Assay: Review Changes");
    await ui.choice(choice).click();
    if (revision) {
      await page.getByText("A branch, a tag or a commit").first().waitFor();
      await page.locator(".quick-input-box input").fill(revision);
      await page.keyboard.press("Enter");
    }
    await ui.toast("Review of").waitFor();
    await runCommand(page, "Comments: Focus on Comments View");
  };
  const comments = () => page.locator(".comments-panel .comment-thread-container");
  const untilComments = (amount) =>
    until(async () => (await comments().count()) === amount, { patienceMs: PATIENCE_MS });

  before(async () => {
    const settings = {
      "assay.model": "none",
      "files.autoSave": "off",
      "workbench.hover.delay": 1_000_000,
      "workbench.secondarySideBar.defaultVisibility": "hidden",
    };
    editor = await openEditor({ settings });
    page = editor.page;
    ui = workbenchOf(page);
    repository = repositoryAt(editor.folder);
    repository.commit({ "notes.ipynb": notebook("a = 1") });
  });
  after(() => editor?.close());

  it("dismisses two selected rows, and shows the same after a change, a rename and a reload", async () => {
    await ui.showFindings();
    await runCommand(page, "Assay: Scan Folder");
    await ui.row("Debug mode on").click();
    await ui.row("default argument").waitFor();
    await ui.row("Weak password storage").click({ modifiers: ["ControlOrMeta"] });
    await ui.row("Weak password storage").click({ button: "right" });
    await page.getByRole("menuitem", { name: /^Dismiss/ }).hover();
    await page.keyboard.press("Enter");
    await ui.row("Debug mode on").waitFor({ state: "detached" });
    await runCommand(page, "View: Close All Editors");

    repository.git("mv", "tools/report.py", "tools/weekly.py");
    writeFileSync(
      join(editor.folder, "tools/weekly.py"),
      read("tools/weekly.py").replace("yaml.load(", "dict(") + route("sum"),
    );
    await ui.row("Code injection").waitFor();
    const before = await rows();
    assert.doesNotMatch(before.join(), /report\.py|Debug mode|Weak password|deserialisation/);
    await Promise.all([page.waitForEvent("load"), runCommand(page, "Developer: Reload Window")]);
    await ui.row("Code injection").waitFor();
    assert.deepEqual(await rows(), before);
    await runCommand(page, "Assay: Restore Dismissed Finding");
    await ui.choice("Debug mode on").click();
    await ui.row("Debug mode on").waitFor();
  });

  it("keeps a security comment that is clicked in a closed file, and only the last review's", async () => {
    repository.commit();
    repository.git("branch", "base");
    repository.commit({ "tools/weekly.py": read("tools/weekly.py") + route("first") });
    repository.write({ "tools/weekly.py": read("tools/weekly.py") + route("second") });
    repository.git("add", "--all");
    await reviewChanges("since a branch", "base");
    await untilComments(2);
    await comments().first().click();
    // Only the analysis of the opened file finds this.
    await ui.row("default argument").waitFor();
    assert.equal(await comments().count(), 2);
    await reviewChanges("Staged changes");
    await untilComments(1);
  });

  it("moves a comment to the staged diff when only the disk is mended", async () => {
    repository.write({
      "tools/weekly.py": read("tools/weekly.py").replace('eval(request.args["second', 'int(request.args["second'),
    });
    await ui.row(", staged").click();
    await page.locator(".monaco-diff-editor .review-widget", { hasText: "Code injection" }).waitFor();
  });

  it("shows the comment on a notebook's change in its cell", async () => {
    repository.commit();
    repository.write({ "notes.ipynb": notebook("a = 1\ndef tag(item, tags=[]):\n    tags.append(item)") });
    await reviewChanges("Uncommitted changes");
    await ui.row("cell 1, line 2").click();
    await page.locator(".cell-statusbar-container").getByText("Review, line 2: A default argument").waitFor();
    await untilComments(1);
  });
});
