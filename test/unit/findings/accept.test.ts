import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { formatBaseline, formatEntry, parseBaseline, today } from "../../../src/findings/baselineFile";
import { editBaseline } from "../../../src/findings/editBaseline";
import { Workspace } from "../../../src/workspace/workspace";
import { assayWith } from "../../support/runner";
import { flawedRoute, library, notesOf, places, server } from "../scan/fixtures";
import { repositoryAt } from "../workspace/gitRepository";

const FILE = "assay.baseline.json";
const [A, B] = ["a", "b"].map(flawedRoute);
const entry = (path, more = {}) => ({ path, rule: "r", fingerprint: "f", code: "a[{ //", foundBy: "scan", ...more });

async function project(files) {
  const assay = await assayWith({ files });
  const { write, commit } = repositoryAt(assay.root);
  const scan = (args = {}, userOptions = {}) =>
    assay.report("pentest_folder", { model: "none", folder: ".", ...args }, { caller: "user", userOptions });
  const accept = async (id, more = {}, caller = "user") => {
    const args = { id, reason: "Ours.", runs: [{ job: "scan", path: "." }], ...more };
    const { data, message } = await assay.call("baseline_accept", args, { caller });
    if (data) write({ [data.path]: data.text });
    return data?.summary ?? message;
  };
  const update = () => scan({}, { saveBaseline: async (text) => write({ [FILE]: text }) });
  const text = (path = FILE) => readFileSync(join(assay.root, path), "utf8");
  return { ...assay, write, commit, scan, accept, update, text };
}

const idsOf = ({ findings }) => findings.map(({ id }) => id);

describe("accepting one finding", () => {
  it("holds through its day, is kept by an update, and is renewed only by itself", async () => {
    const { scan, accept, update, write, text } = await project({ "a.js": server(A, B) });
    const [id] = idsOf(await scan());
    await accept(id, { reason: ' Say\n"why" ', expires: today() });
    assert.deepEqual(places(await scan()), ["a.js:8"]);
    write({ [FILE]: text().replace(today(), "2020-02-29") });
    assert.deepEqual(places(await scan()), ["a.js:5", "a.js:8"]);
    for (const report of [await update(), await scan()]) {
      assert.deepEqual(places(report), ["a.js:5"]);
      assert.match(notesOf(report), /1 expired entry: command-injection in a\.js \(until 2020-02-29\)/);
    }
    assert.match(text(), /"reason":"Say \\"why\\"","expires":"2020-02-29"/);
    assert.match(await accept(id), /^Renewed/);
    assert.deepEqual([places(await scan()), JSON.parse(text()).findings.length], [[], 2]);
  });

  it("accepts every flow that shows as that finding", async () => {
    const route = (value) =>
      server(`app.get("/", (req) => {\n  const host = ${value};\n  exec("a " + host);\n  exec("b " + host);\n});`);
    const { scan, accept, commit, write, text } = await project({});
    commit({ "a.js": route('"localhost"') });
    write({ "a.js": route("req.query.host") });
    const report = await scan({ changes: "uncommitted" });
    assert.deepEqual(places(report), ["a.js:5"]);
    await accept(idsOf(report)[0], { runs: [{ job: "scan", path: ".", changes: "uncommitted" }] });
    assert.equal(JSON.parse(text()).findings.length, 2);
    assert.deepEqual([places(await scan({ changes: "uncommitted" })), places(await scan())], [[], []]);
  });

  it("never accepts equal code in its place, and takes both ids of one report", async () => {
    const line = '  exec("a " + req.query.a);\n';
    const { scan, accept } = await project({ "a.js": server(`app.get("/", (req) => {\n${line}${line}});`) });
    const [first, second] = idsOf(await scan());
    assert.match(await accept(second), /cannot tell this finding from the equal one at a\.js:5/);
    assert.match(await accept(first), /^Accepted .* a\.js:5/);
    assert.match(await accept(second), /^Accepted .* a\.js:6/);
    assert.deepEqual(places(await scan()), []);
  });

  it("names what is wrong with a request, and is closed to agents", async () => {
    const { scan, accept, write, text } = await project({ "a.js": server(A) });
    const [finding] = (await scan()).findings;
    const { id } = finding;
    const gone = { ...finding, origin: "model", location: { ...finding.location, quote: "gone()" } };
    assert.match(await accept(id.slice(0, 3)), /not a finding's id/);
    assert.match(await accept(id, { reason: " \n" }), /reason is empty/);
    assert.match(await accept(id, { expires: "2999-02-30" }), /not a day/);
    assert.match(await accept(id, { expires: "2020-01-01" }), /has passed/);
    assert.match(await accept(id, { seen: gone }), /code has changed/);
    assert.match(await accept(id, {}, "agent"), /no tool named/);
    assert.throws(text, /ENOENT/);
    write({ [FILE]: formatBaseline([entry("a.js", { expires: "soon" })]) });
    assert.match(await accept(id), /damaged: findings\.0\.expires/);
  });

  it("lists the findings that a short id could mean", async () => {
    const routes = Array.from(
      { length: 700 },
      (_, at) => `const hash${at} = crypto.createHash("md5").update(password${at});`,
    );
    const code = routes.map((line, at) => `function f${at}() {\n  ${line}\n}`).join("\n");
    const { scan, accept } = await project({ "a.js": `const crypto = require("crypto");\n${code}` });
    const starts = idsOf(await scan()).map((id) => id.slice(0, 4));
    const shared = starts.find((start, at) => starts.indexOf(start) < at);
    assert.match(
      await accept(shared),
      new RegExp(`Several ids begin with ${shared}: ${shared}\\w{12} \\(.*, ${shared}`),
    );
  });

  it("goes to the baseline of the finding's own folder, with paths from there", async () => {
    const { root, runner, scan, accept, text } = await project({ "one/a.js": library("a"), "two/a.js": library("a") });
    const folders = ["one", "two"].map((name) => ({ absolutePath: join(root, name) }));
    runner.host.workspace = () => Workspace.open({ folders });
    const [id] = idsOf(await scan({ folder: "two" }));
    await accept(id, { runs: [{ job: "scan", path: "two" }] });
    assert.equal(JSON.parse(text(`two/${FILE}`)).findings[0].path, "a.js");
    assert.deepEqual(
      [places(await scan({ folder: "one" })), places(await scan({ folder: "two" }))],
      [["one/a.js:3"], []],
    );
  });
});

describe("an edit of the baseline", () => {
  const [a, b, c] = ["a", "b", "c"].map((path) => entry(path));

  it("gives the text that an update would", () => {
    for (const added of [a, b, c]) {
      const others = [a, b, c].filter((other) => other !== added);
      assert.equal(editBaseline(FILE, formatBaseline(others), [{ entry: added }]), formatBaseline([a, b, c]));
    }
    assert.equal(editBaseline(FILE, "", [{ entry: b }, { entry: a }]), formatBaseline([a, b]));
  });

  it("leaves comments, unknown fields, line ends and entries of version 1 as they were", () => {
    const lines = [
      "{ version: 1, 'findings': [ // ours ]",
      `${JSON.stringify({ ...a, ticket: [{}] })} /* x, */, // a's`,
      "// c's",
      `${formatEntry(c)},`,
      "], other: [{}] }",
    ];
    const edited = editBaseline(FILE, lines.join("\r\n"), [{ entry: b }]);
    assert.equal(
      edited,
      lines
        .toSpliced(2, 0, `    ${formatEntry(b)},`)
        .join("\r\n")
        .replace("version: 1", "version: 2"),
    );
    const pretty = JSON.stringify({ findings: [a], version: 2 }, null, 2).replace(/\}\n {2}\]/, "} // a's, too\n]");
    assert.deepEqual(parseBaseline(FILE, editBaseline(FILE, pretty, [{ entry: c }])), [a, c]);
  });
});

describe("a large baseline", () => {
  it("is read from the base, and leaves a run complete", async () => {
    const { scan, update, commit, write, text } = await project({ "a.js": server(A) });
    await update();
    const many = Array.from({ length: 15_000 }, (_, at) => entry("b.js", { code: `${at}`.padEnd(100, "x") }));
    commit({ [FILE]: formatBaseline([...parseBaseline(FILE, text()), ...many]) });
    write({ "a.js": server(A, B), [FILE]: `${text()}\n` });
    for (const report of [await scan({ changes: "main" }), await scan()]) {
      assert.deepEqual([places(report), report.coverage.status], [["a.js:8"], "complete"]);
    }
  });

  it("is not written past 64 MiB", () => {
    assert.throws(() => formatBaseline([entry("a", { code: "x".repeat(64 * 1024 * 1024) })]), /larger than 64 MiB/);
  });
});
