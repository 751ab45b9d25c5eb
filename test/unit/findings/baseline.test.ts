import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { folderWith } from "../../support/files";
import { assayWith } from "../../support/runner";
import { claim, flawedRoute, library, notesOf, places, replying, server } from "../scan/fixtures";

const [A, B, C] = ["a", "b", "c"].map(flawedRoute);

async function project(files, script = {}) {
  const assay = await assayWith({ files, ...script });
  const baselineFile = join(assay.root, "assay.baseline.json");
  const scan = (args = {}, userOptions = {}) =>
    assay.report("pentest_folder", { model: "none", folder: ".", ...args }, { caller: "user", userOptions });
  return {
    ...assay,
    scan,
    scanFile: (sourcePath) => assay.report("pentest_scan", { model: "none", sourcePath }),
    update: (args = {}) => scan(args, { saveBaseline: async (text) => writeFileSync(baselineFile, text) }),
    write: (path, text) => writeFileSync(join(assay.root, path), text),
    text: () => readFileSync(baselineFile, "utf8"),
  };
}

const pathsIn = (text) => JSON.parse(text).findings.map(({ path }) => path);

describe("the baseline", () => {
  it("silences what it holds for a user and an agent alike, and no more", async () => {
    const { update, scan, scanFile, write } = await project({ "app.js": server(A) });
    const updated = await update();
    assert.deepEqual(places(updated), []);
    assert.match(notesOf(updated), /now accepts 1 finding/);
    write("app.js", server(B, A));
    for (const report of [await scan(), await scanFile("app.js")]) {
      assert.deepEqual(places(report), ["app.js:5"]);
      assert.match(notesOf(report), /The baseline silences 1 finding\./);
    }
  });

  it("has a version and one sorted line for each finding, which moving and reformatting leave alone", async () => {
    const { update, write, text } = await project({ "b.js": server(B, A), "a.js": server(C) });
    await update();
    const first = text();
    assert.equal(JSON.parse(first).version, 2);
    assert.deepEqual(first.match(/(?<=^ {4}\{"path":")[^"]+/gm), ["a.js", "b.js", "b.js"]);
    write("b.js", server("", A.replaceAll('"', "'").replace("exec(", "exec(\n"), B).replaceAll("\n", "\r\n"));
    await update();
    assert.equal(text(), first);
  });

  it("follows a renamed file and moved code, also when one file is scanned, but not a copy", async () => {
    const { root, update, scan, scanFile, write } = await project({ "app.js": server(A, B) });
    await update();
    write("copy.js", server(A));
    for (const report of [await scan(), await scanFile("copy.js")]) assert.deepEqual(places(report), ["copy.js:5"]);
    write("app.js", server(B));
    for (const report of [await scan(), await scanFile("copy.js")]) assert.deepEqual(places(report), []);
    mkdirSync(join(root, "src"));
    renameSync(join(root, "app.js"), join(root, "src/main.js"));
    for (const report of [await scan(), await scanFile("src/main.js")]) {
      assert.deepEqual(places(report), []);
      assert.doesNotMatch(notesOf(report), /stale/);
    }
  });

  it("reports stale entries, and drops them on an update", async () => {
    const { update, scan, write, text } = await project({ "a.js": server(A), "b.js": server(B) });
    await update();
    write("a.js", server());
    assert.match(notesOf(await scan()), /has 1 stale entry: \S+ in a.js\. --update-baseline drops/);
    await update();
    assert.deepEqual(pathsIn(text()), ["b.js"]);
  });

  it("keeps what an update did not look at: other folders, and a model's findings", async () => {
    const files = { "one/a.js": server(A), "two/b.js": server(B), "two/c.js": "users.remove(id);" };
    const { update, scan, text } = await project(files, { reply: replying({ claims: [claim("users.remove(id)")] }) });
    await update({ model: "auto" });
    await update({ folder: "one" });
    await update();
    assert.deepEqual(pathsIn(text()), ["one/a.js", "two/b.js", "two/c.js"]);
    assert.deepEqual(places(await scan({ model: "auto" })), []);
  });

  it("spends none of the model's time on a silenced finding, and never shows it on the way", async () => {
    const { update, report, ollama } = await project({ "lib.js": library("ping") }, { reply: replying() });
    await update();
    const shown = [];
    await report("pentest_folder", { folder: "." }, { onPartialReport: (each) => shown.push(each.topPriority) });
    assert.deepEqual([shown, ollama.completions.length], [[undefined], 1]);
  });

  it("holds no secret, and is not scanned itself", async () => {
    const secret = ["sk", "live", "4eC39HqLyjWDarjtT1zdp7dc"].join("_");
    const { update, scan, text } = await project({ "a.js": `const key = "${secret}";` });
    await update();
    assert.deepEqual([pathsIn(text()), text().includes(secret)], [["a.js"], false]);
    const report = await scan();
    assert.deepEqual([places(report), report.coverage.analyzed], [[], ["a.js"]]);
  });

  it("may lie anywhere when the user names it, and never when an agent does", async () => {
    const { root, scan, report } = await project({ "a.js": server(A) });
    const baselineFile = join(folderWith(), "accepted.json");
    const userOptions = { baselineFile, saveBaseline: async (text) => writeFileSync(baselineFile, text) };
    const byAgent = await report("pentest_folder", { model: "none", folder: "." }, { userOptions });
    assert.deepEqual([places(byAgent), existsSync(baselineFile)], [["a.js:5"], false]);
    await scan({}, userOptions);
    assert.deepEqual(places(await scan({}, { baselineFile })), []);
    assert.ok(!existsSync(join(root, "assay.baseline.json")));
  });

  it("names the cause when it cannot be used, and is not overwritten", async () => {
    const { root, call, write } = await project({ "a.js": server(A) });
    const refusal = async (userOptions) => {
      const envelope = await call("pentest_folder", { model: "none", folder: "." }, { caller: "user", userOptions });
      assert.equal(envelope.code, "INVALID_ARGS");
      return `${envelope.message} ${envelope.hint}`;
    };
    const cases = [
      ["{\n[", /assay.baseline.json is damaged: it is not valid JSON at line 2\. Restore/],
      ["<<<<<<< HEAD\n", /merge conflict/],
      ['{"findings": []}', /it has no version/],
      ['{"version": 3, "entries": {}}', /has version 3.*Update Assay/],
      ['{"version": 1, "findings": [{"rule": "r"}]}', /findings.0.path is missing/],
    ];
    for (const [text, expected] of cases) {
      write("assay.baseline.json", text);
      assert.match(await refusal({ saveBaseline: () => assert.fail("saved") }), expected);
    }
    assert.match(await refusal({ baselineFile: join(root, "typo.json") }), /typo.json does not exist/);
  });
});

describe("a suppression comment in a scan", () => {
  it("acts alike on a folder, a file and inline text, and is counted", async () => {
    const { scan, scanFile, report, write } = await project({ "a.js": server(A, B) });
    const [{ rule }] = (await scan()).findings;
    const code = server(A.replace("  exec", `  // assay-ignore ${rule}: only operators get here\n  exec`), B);
    write("a.js", code);
    const inline = await report("pentest_scan", { model: "none", code, filename: "a.js" });
    for (const each of [await scan(), await scanFile("a.js"), inline]) {
      assert.deepEqual(places(each), ["a.js:9"]);
      assert.match(notesOf(each), /Comments silence 1 finding\./);
    }
  });

  it("is honoured at a sink in a file that was not asked for", async () => {
    const { scanFile } = await project({
      "a.js": server('app.get("/", (req) => require("./run").run(req.query.a));'),
      "run.js": library("run").replace("host);", "host); // nosemgrep"),
    });
    const report = await scanFile("a.js");
    assert.deepEqual(places(report), []);
    assert.match(notesOf(report), /Comments silence 1 finding\./);
  });
});
