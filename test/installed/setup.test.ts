import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { ensureOllamaProgram, isListening, privateModelsFolder } from "../../scripts/setup/ollama.mjs";
import { findFreePort } from "../../scripts/setup/processes.mjs";
import { openEditor, runCommand } from "../support/editor.mjs";
import { until } from "../support/until";
import { PATIENCE_MS, workbenchOf } from "../support/workbench";

// One editor serves every step, and each step begins where the one before it ended.
describe("set-up in an empty window, with a real Ollama that is stopped", () => {
  const model = process.env.ASSAY_TEST_MODEL;
  let editor, page, ui, url, home;
  const step = (id) => page.locator(`.getting-started-step[data-step-id$="#${id}"]`);
  const ticked = () =>
    page
      .locator('[data-done-step-id][aria-checked="true"]')
      .evaluateAll((boxes) => boxes.map(({ dataset }) => dataset.doneStepId.split("#").at(-1)).join());
  const untilTicked = (ids) => until(async () => (await ticked()) === ids.join(), { patienceMs: PATIENCE_MS });

  before(async () => {
    url = `http://127.0.0.1:${await findFreePort()}`;
    home = mkdtempSync(join(tmpdir(), "assay-home-"));
    const env = {
      HOME: home,
      PATH: [dirname(await ensureOllamaProgram()), process.env.PATH].join(delimiter),
      // Otherwise the editor takes its PATH from a login shell.
      VSCODE_CLI: "1",
      OLLAMA_HOST: url,
      OLLAMA_MODELS: privateModelsFolder("test"),
      OLLAMA_NO_CLOUD: "1",
    };
    const settings = { "workbench.hover.delay": 1_000_000, "workbench.secondarySideBar.defaultVisibility": "hidden" };
    editor = await openEditor({ folder: null, env, settings });
    page = editor.page;
    ui = workbenchOf(page);
    await ui.status.getByText("Ollama stopped").waitFor();
    await runCommand(page, "Assay: Get Started");
  });
  after(async () => {
    await editor?.close();
    rmSync(home, { recursive: true, force: true });
  });

  it("ticks no step for a check that could not start, and says why in the editor's words", async () => {
    await step("check").click();
    await step("check").getByText("Check Model").click();
    const error = ui.toast("Cannot reach Ollama");
    await error.getByRole("button", { name: "Start Ollama" }).waitFor();
    assert.doesNotMatch(await error.innerText(), /`|ECONN|--|ollama serve/);
    await step("run").waitFor();
    assert.equal(await ticked(), "");
  });

  it("starts Ollama by the error's button, and ticks what is then true", async () => {
    await ui.toast("Cannot reach Ollama").getByRole("button", { name: "Start Ollama" }).click();
    await ui.status.getByText(model).waitFor();
    await untilTicked(["running", "model"]);
  });

  it("opens the sample in a new window, so that the server goes on", async () => {
    const [opened] = await Promise.all([
      page.context().waitForEvent("page"),
      runCommand(page, "Assay: Try the Sample"),
    ]);
    await opened.waitForURL(/assay-sample$/, { waitUntil: "commit" });
    await opened.close();
    assert.ok(await isListening(url));
    await untilTicked(["running", "model", "sample"]);
  });

  it("asks to start Ollama again once it has stopped", async () => {
    await runCommand(page, "Terminal: Kill All Terminals");
    await ui.status.getByText("Ollama stopped").waitFor();
    await step("run").waitFor();
    await untilTicked(["model", "sample"]);
    assert.equal(await isListening(url), false);
  });
});
