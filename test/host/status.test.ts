import assert from "node:assert/strict";
import * as vscode from "vscode";
import { sendJson } from "../support/scriptedOllama";
import { invokeTool, withScriptedOllama } from "./harness";

/** What the status item's menu says, and the step that it puts first. */
async function status() {
  const { showQuickPick } = vscode.window;
  let shown;
  vscode.window.showQuickPick = async ([first], { prompt }) => void (shown = `${prompt} ${first.command}`);
  await vscode.commands.executeCommand("assay.showStatus");
  vscode.window.showQuickPick = showQuickPick;
  return shown;
}

describe("the status item, with a server that lists its models and refuses their use", () => {
  const harness = withScriptedOllama();
  const paths = {
    "a tool": async () => {
      const { message, hint } = await invokeTool("review_run", { model: "auto", code: "fn a() {}", filename: "a.rs" });
      return `${message} ${hint}`;
    },
    "another extension": async () => {
      const [model] = await vscode.lm.selectChatModels({ vendor: "assay", id: "auto" });
      try {
        const { text } = await model.sendRequest([vscode.LanguageModelChatMessage.User("Hello")]);
        for await (const piece of text) assert.fail(piece);
      } catch (error) {
        return error.message;
      }
    },
  };

  for (const [name, ask] of Object.entries(paths)) {
    it(`asks for a key after a request by ${name}`, async () => {
      await harness.openGates();
      harness.ollama.reply = (_request, response) => void sendJson(response, 401, { error: "unauthorized" });
      assert.match(await status(), /is ready/);
      assert.match(await ask(), /answered 401: unauthorized\. Set the server's API key\./);
      assert.match(await status(), /answered 401.* assay\.setApiKey$/);
    });
  }
});
