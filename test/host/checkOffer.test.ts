import assert from "node:assert/strict";
import * as vscode from "vscode";
import { until } from "../support/until";
import { chat, invokeTool, withScriptedOllama, workspaceUri } from "./harness";

describe("the offer of a model's check", () => {
  const harness = withScriptedOllama();
  const { showInformationMessage } = vscode.window;
  let offers;
  beforeEach(() => {
    offers = [];
    vscode.window.showInformationMessage = (message, ...choices) =>
      new Promise((answer) => choices.includes("Check Model") && offers.push({ model: message.split(" ")[0], answer }));
    harness.ollama.models = [{}, { name: "chat:7b" }, { name: "tool:7b" }];
  });
  afterEach(() => (vscode.window.showInformationMessage = showInformationMessage));

  it("comes once for each model, from the palette, chat or a tool, and no run waits for its answer", async () => {
    const scan = () => vscode.commands.executeCommand("assay.scanFile", workspaceUri("src/upload.js"));
    await harness.openGates();
    await harness.configure({ model: "coder:7b" });
    await scan();
    await scan();
    await harness.configure({ model: "chat:7b" });
    await chat("@assay /review src/upload.js");
    await invokeTool("pentest_scan", { model: "tool:7b", sourcePath: "src/upload.js" });
    await until(() => offers.length >= 3);
    assert.deepEqual(
      offers.map(({ model }) => model),
      ["coder:7b", "chat:7b", "tool:7b"],
    );
  });

  it("starts the check when taken, and does not come for a checked model or a score", async () => {
    const review = (model) => invokeTool("review_run", { model, sourcePath: "src/upload.js" });
    await harness.openGates();
    await vscode.commands.executeCommand("assay.checkModel", "coder:7b");
    await review("coder:7b");
    await invokeTool("builder_score", { model: "chat:7b", sourcePath: "skills/deploy/SKILL.md" });
    await review("tool:7b");
    await until(() => offers.length > 0);
    assert.deepEqual(
      offers.map(({ model }) => model),
      ["tool:7b"],
    );
    const asked = harness.ollama.nextCompletion();
    offers[0].answer("Check Model");
    assert.equal((await asked).body.model, "tool:7b");
  });
});
