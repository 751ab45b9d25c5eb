import assert from "node:assert/strict";
import { parseSettings } from "../../../src/core/settings";
import { parseAddress } from "../../../src/model/address";
import { SkillRunner } from "../../../src/skills/runner";
import { ThreadRunner } from "../../../src/vscode/services/threadRunner";
import { LastFailure } from "../../../src/vscode/setup/lastFailure";
import { probe } from "../../../src/vscode/setup/readiness";
import { buttonsFor, editorWording } from "../../../src/vscode/setup/remedies";
import { afterThisTest } from "../../support/cleanup";
import { never } from "../../support/model";
import { assayWith } from "../../support/runner";
import { findings, sendJson } from "../../support/scriptedOllama";

const TERMINAL_WORDS = /`|ECONN|[ "]--\w|OLLAMA_\w+|ollama (pull|serve|signin)|assay (scan|models)/;
const files = {
  "clean.rs": "fn one() -> u32 {\n    1\n}\n",
  "flawed.js": 'const app = require("express")();\napp.get("/", (req, res) => res.send(eval(req.query.code)));\n',
};
const answering = (status) => (_request, response) => void sendJson(response, status, { error: "no" });

/** The call path as the editor sets it up, with the status that its item would show. */
async function editorWith({ Runner = SkillRunner, host: overrides = {}, ...script }: any = {}) {
  const { runner: terminalRunner, ollama } = await assayWith({ files, ...script });
  const lastFailure = new LastFailure();
  const onModelUse = (use) => lastFailure.learn(use);
  const host = { ...terminalRunner.host, wording: editorWording, onModelUse, ...overrides };
  const runner = new Runner(host);
  afterThisTest(() => runner.dispose?.());
  const scan = async (args = {}) => {
    let buttons = [];
    const onRemedies = (remedies) => (buttons = buttonsFor(remedies).map(({ title }) => title));
    const call = { name: "pentest_scan", args: { model: "coder:7b", sourcePath: "clean.rs", ...args } };
    const outcome = await runner.call({ ...call, caller: "agent", signal: never, onRemedies });
    const envelope = Runner === ThreadRunner ? outcome.envelope : outcome;
    const words = envelope.ok
      ? [envelope.data.summary, ...envelope.data.coverage.notes]
      : [envelope.message, envelope.hint];
    return { envelope, buttons, words: words.join(" ") };
  };
  return { ollama, scan, status: async () => lastFailure.correct(await probe(host)) };
}

describe("a failure in the editor", () => {
  const cases = {
    "a refused key": [{ reply: answering(401) }, {}, ["Set API Key"]],
    "a model that was removed meanwhile": [{ reply: answering(404) }, {}, ["Download a Model", "Select Model"]],
    "a server out of memory": [{ reply: answering(500) }, {}, ["Select Model"]],
    "a full queue": [{ reply: answering(503) }, {}, ["Open Setting"]],
    "a redirect": [{ reply: answering(307) }, {}, ["Change Address"]],
    "a missing model": [{}, { model: "absent:1b" }, ["Download absent:1b", "Select Model"]],
    "no model at all": [{ models: [] }, { model: "auto" }, ["Download qwen3.5:4b"]],
    "a cloud model": [{ models: [{ remoteHost: "https://cloud.example" }] }, {}, ["Open Setting", "Select Model"]],
    "a bad address": [{ host: { connection: async () => parseAddress("ftp://a") } }, {}, ["Change Address"]],
    "a bad setting": [{ host: { settings: () => parseSettings({ concurrency: 0 }) } }, {}, ["Open Setting"]],
    "a tool that is off": [{ settings: { agentAppSkillsEnabled: false } }, {}, ["Open Setting"]],
    "a path outside the workspace": [{}, { sourcePath: "../a.js" }, []],
    "a model that was never checked": [{}, {}, []],
  };
  for (const [name, [setup, args, expected]] of Object.entries(cases)) {
    it(`is told in its words, with its buttons: ${name}`, async () => {
      const { buttons, words } = await (await editorWith(setup)).scan(args);
      assert.deepEqual(buttons, expected);
      assert.doesNotMatch(words, TERMINAL_WORDS);
    });
  }

  it("has them in a report of what analysis found too, from the service thread", async () => {
    const { ollama, scan, status } = await editorWith({ Runner: ThreadRunner, reply: answering(401) });
    const refused = await scan({ sourcePath: "flawed.js" });
    assert.deepEqual([refused.envelope.data.coverage.status, refused.buttons], ["failed", ["Set API Key"]]);
    assert.equal((await status()).state, "unauthorized");

    await ollama.close();
    const stopped = await scan({ model: "auto", sourcePath: "flawed.js" });
    assert.match(stopped.words, /nothing answers there\. (Start|Install) Ollama/);
    assert.match(stopped.buttons.join(), /^(Start|Install) Ollama,Change Address$/);
    assert.doesNotMatch(refused.words + stopped.words, TERMINAL_WORDS);
  });
});

describe("the status after a request to a server that lists its models", () => {
  const models = [{}, { name: "small:1b", parameters: 1e9 }];

  for (const [status, state] of [
    [401, "unauthorized"],
    [403, "unauthorized"],
    [429, "failing"],
    [500, "failing"],
  ]) {
    it(`is ${state} after a ${status}, until a request succeeds`, async () => {
      const editor = await editorWith({ reply: answering(status) });
      await editor.scan();
      const after = await editor.status();
      assert.equal(after.state, state);
      assert.match(after.detail, new RegExp(`answered ${status}`));
      editor.ollama.reply = () => findings();
      await editor.scan();
      assert.equal((await editor.status()).state, "ready");
    });
  }

  it("holds a refused key against every model, and another failure only against its own", async () => {
    const { ollama, scan, status } = await editorWith({ models, reply: answering(500) });
    await scan({ model: "small:1b" });
    assert.equal((await status()).state, "ready");
    ollama.reply = answering(401);
    await scan({ model: "small:1b" });
    assert.equal((await status()).state, "unauthorized");
  });

  it("does not blame the model for a text that is too long", async () => {
    const { scan, status } = await editorWith({ reply: answering(413) });
    assert.deepEqual((await scan()).buttons, ["Open Setting"]);
    assert.equal((await status()).state, "ready");
  });
});
