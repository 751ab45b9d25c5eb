import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openEditor, runCommand } from "../support/editor.mjs";
import { workbenchOf } from "../support/workbench";

const GUARD = "const signedIn = (req, res, next) => (req.session.user ? next() : res.sendStatus(401));";

// One editor serves every step, and each step begins where the one before it ended.
describe("the Routes view", () => {
  let editor, page, ui, view;
  const row = (name) => view.getByRole("treeitem", { name });
  const atLine = (line) => page.locator(".statusbar").getByText(`Ln ${line},`).waitFor();

  before(async () => {
    const settings = { "assay.model": "none", "workbench.hover.delay": 1_000_000 };
    editor = await openEditor({ settings });
    page = editor.page;
    ui = workbenchOf(page);
    view = page.getByRole("tree", { name: "Routes" });
  });
  after(() => editor?.close());

  it("lists the routes, and leads to a handler in another file", async () => {
    await runCommand(page, "Assay: Show Routes");
    // A row that does not fit is not drawn.
    await page.getByRole("button", { name: "Findings Section" }).click();
    await row("GET /search, public, 2 findings").waitFor();
    await row("POST /attachments").click();
    await page.locator(".tab.active", { hasText: "upload.js" }).waitFor();
  });

  it("follows a change on disk, and leads to the guard", async () => {
    const file = join(editor.folder, "src/server.js");
    const guarded = readFileSync(file, "utf8").replace('app.get("/logout"', `${GUARD}\napp.use(signedIn);\n$&`);
    writeFileSync(file, guarded);
    await row("GET /logout, authenticated").locator(".monaco-tl-twistie").click();
    await row("Guard signedIn").click();
    await page.locator(".tab.active", { hasText: "server.js" }).click();
    await atLine(23);
  });

  it("filters by access, searches, and shows all again", async () => {
    await runCommand(page, "Assay: Filter Routes by Access");
    await ui.choice("public").click();
    await page.keyboard.press("Enter");
    await row("GET /search").waitFor({ state: "detached" });
    await runCommand(page, "Assay: Search Routes");
    await page.getByPlaceholder("Words of a method").fill("post attach");
    await page.keyboard.press("Enter");
    await row("GET /logout").waitFor({ state: "detached" });
    assert.equal(await row(/^(GET|POST) /).count(), 1);
    await runCommand(page, "Assay: Show All Routes");
    await row("GET /search").waitFor();
  });

  it("goes to a route by its path", async () => {
    await runCommand(page, "Assay: Go to Route");
    await ui.choice("GET /tickets/{id}").click();
    await atLine(11);
  });
});
