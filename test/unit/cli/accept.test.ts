import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { runCli } from "../../support/cli";
import { folderWith } from "../../support/files";
import { scriptedOllama } from "../../support/model";
import { claim, flawedRoute, replying, server } from "../scan/fixtures";
import { repositoryAt } from "../workspace/gitRepository";

const [A, B] = ["a", "b"].map(flawedRoute);

function project(files, options = {}) {
  const [repository, home] = [repositoryAt(folderWith(files)), folderWith()];
  const assay = (...args) => runCli(args, { cwd: repository.root, home, ...options });
  /** The ids in the text output, by place. */
  const ids = async (...args) => {
    const { stdout } = await assay(...args, ...(args.includes("--model") ? [] : ["--model", "none"]));
    const rows = stdout.matchAll(/^ {2}(\S+?:\d+)\S* {2}.*, id (\w+)$/gm);
    return Object.fromEntries(Array.from(rows, ([, place, id]) => [place, id]));
  };
  const accept = async (id, ...more) => {
    const { status, stdout, stderr } = await assay("accept", id, "--reason", "Ours.", ...more);
    assert.equal(status, 0, stderr);
    return stdout;
  };
  return { ...repository, assay, ids, accept, read: (path) => readFileSync(join(repository.root, path), "utf8") };
}

describe("assay accept", function () {
  this.timeout(120_000);

  it("takes the start of an id that the text shows, with --root and a new --baseline", async () => {
    const { root, ids, accept, read } = project({ "api/a.js": server(A, B) });
    const id = (await ids("scan", "api/a.js", "--root", "api"))["a.js:8"];
    const where = ["--root", "api", "--baseline", "ci/known.json"];
    const said = await accept(id.slice(0, 6).toUpperCase(), ...where, "--expires", "2999-01-31");
    assert.equal(said, "Accepted command-injection at a.js:8 in known.json, until 2999-01-31.\n");
    const [{ path, reason, expires }, ...others] = JSON.parse(read("ci/known.json")).findings;
    assert.deepEqual([path, reason, expires, others], ["a.js", "Ours.", "2999-01-31", []]);
    assert.deepEqual(Object.keys(await ids("scan", ...where)), ["a.js:5"]);
    assert.ok(!existsSync(join(root, "api/assay.baseline.json")));
  });

  it("finds the id of a review that ran elsewhere", async () => {
    const { ids, accept } = project({ "a.js": "export const same = (a) => a.size === a.size;\n" });
    await accept((await ids("review", "--no-cache"))["a.js:1"]);
    assert.deepEqual(await ids("review"), {});
  });

  it("takes the id of a changed line, and says that a branch's own entry does not open its gate", async () => {
    const route = (value) => server(`app.get("/", (req) => {\n  const host = ${value};\n  exec("ping " + host);\n});`);
    const { commit, write, ids, accept } = project({});
    commit({ "a.js": route('"localhost"') });
    write({ "a.js": route("req.query.host") });
    const id = (await ids("scan", "--changes", "main"))["a.js:5"];
    assert.match(await accept(id), /^Accepted .* a\.js:5 .*until the base has this entry/);
    assert.deepEqual([await ids("scan"), await ids("scan", "--changes", "uncommitted")], [{}, {}]);
    assert.match(await accept(id, "--no-cache", "--changes", "main"), /^Renewed/);
  });

  it("takes a model's finding and an imported one, and asks no model", async () => {
    const ollama = await scriptedOllama({ reply: replying({ claims: [claim("users.remove(id)")] }) });
    const physicalLocation = { artifactLocation: { uri: "a.js" }, region: { startLine: 2 } };
    const results = [{ ruleId: "no-log", message: { text: "Logs." }, locations: [{ physicalLocation }] }];
    const sarif = JSON.stringify({ version: "2.1.0", runs: [{ tool: { driver: { name: "lint" } }, results }] });
    const { ids, accept } = project({ "a.js": "users.remove(id);\nlog(id);\n", "lint.sarif": sarif }, { ollama });
    const scan = ["scan", "--model", "auto", "--import", "lint.sarif"];
    const shown = await ids(...scan);
    const asked = ollama.requests.length;
    for (const place of ["a.js:1", "a.js:2"]) await accept(shown[place]);
    assert.equal(ollama.requests.length, asked);
    assert.deepEqual(await ids(...scan), {});
  });

  it("gives the next step for an id that it does not know", async () => {
    const { root, assay } = project({ "a.js": server(A) });
    const { status, stderr } = await assay("accept", "0123456789abcdef", "--reason", "Ours.");
    assert.equal(status, 2);
    assert.match(stderr, /No finding has the id 0123456789abcdef\.\n.*--changes.*model's/);
    assert.ok(!existsSync(join(root, "assay.baseline.json")));
  });
});
