import assert from "node:assert/strict";
import { analyzeProgram } from "../../../src/flow/analyze";
import { parse } from "../../../src/host/workers/parser";
import { FRONT_ENDS } from "../../../src/languages";
import { survey } from "../../../src/program/laterWrites";

const route = (name) => `const app = require("express")(); const { ${name} } = require("./${name}");
  app.get("/${name}", (req) => ${name}(req.query.a));`;
const helper = (name, body) => `const { exec } = require("child_process"); const settings = require("./settings");
  exports.${name} = function ${name}(text) { ${body} };`;
const PROJECT = {
  "listRoute.js": route("list"),
  "printRoute.js": route("print"),
  "list.js": helper("list", 'exec("ls " + text);'),
  "print.js": helper("print", 'if (settings.printer === "paper") exec("lp " + text);'),
  "settings.js": 'exports.printer = "screen"; exports.describe = () => { log("settings"); };',
};

async function analyse(texts: Record<string, string>, records = []) {
  const files = [];
  for (const [path, text] of Object.entries(texts)) {
    const module = survey(FRONT_ENDS.javascript.lower((await parse("javascript", text)).root, path));
    const links = module.imports.flatMap((name) => (name.startsWith("./") ? [[name, `${name.slice(2)}.js`]] : []));
    files.push({ path, digest: text, language: "javascript", module, links, isTarget: true, isTest: false });
  }
  return analyzeProgram({ files, declarations: {}, settings: new Map(), records });
}

/** The files whose functions are started again after the edit. The result must be that of a cold analysis. */
async function redoneAfter(edit: Record<string, string>) {
  const { record: first } = await analyse(PROJECT);
  const { record, recordWorths: _, ...warm } = await analyse({ ...PROJECT, ...edit }, [first]);
  const { record: _cold, recordWorths: _none, ...cold } = await analyse({ ...PROJECT, ...edit });
  assert.deepEqual(warm, cold);
  const paths = [...(record?.starts.keys() ?? [])].map((key) => /\w+\.js/.exec(key)[0]);
  return {
    redone: [...new Set(paths)].sort(),
    found: warm.detections.filter(({ origin }) => origin === "input").length,
  };
}

describe("an analysis with the record of an earlier one", () => {
  it("starts nothing where nothing has changed", async () => {
    assert.deepEqual(await redoneAfter({}), { redone: [], found: 1 });
  });

  it("starts again only what ran the edited code", async () => {
    const edit = { "list.js": helper("list", 'exec("ls");') };
    assert.deepEqual(await redoneAfter(edit), { redone: ["list.js", "listRoute.js"], found: 0 });
  });

  it("leaves those alone that read a module's variables, when one of its functions is edited", async () => {
    const edit = { "settings.js": PROJECT["settings.js"].replace('log("settings");', "log(1); log(2);") };
    assert.deepEqual(await redoneAfter(edit), { redone: ["settings.js"], found: 1 });
  });

  it("keeps the writes and reads of stored data that it takes over", async () => {
    const project = {
      "write.js": 'require("express")().post("/", (req) => Host.create({ name: req.body.name }));',
      "read.js": 'exports.ping = async () => require("child_process").exec("ping " + (await Host.findOne()).name);',
    };
    const { record, writes, reads } = await analyse(project);
    const warm = await analyse(project, [record]);
    assert.deepEqual([warm.record, warm.writes, warm.reads], [undefined, writes, reads]);
    assert.deepEqual([writes.length, reads.length], [1, 1]);
  });

  it("starts those again when a variable changes", async () => {
    const edit = { "settings.js": PROJECT["settings.js"].replace("screen", "paper") };
    assert.deepEqual(await redoneAfter(edit), { redone: ["print.js", "printRoute.js", "settings.js"], found: 2 });
  });

  it("does so too when a new file, which nothing imports, changes the variable", async () => {
    const edit = { "patch.js": 'require("./settings").printer = "paper";' };
    assert.deepEqual(await redoneAfter(edit), { redone: ["print.js", "printRoute.js", "settings.js"], found: 2 });
  });
});
