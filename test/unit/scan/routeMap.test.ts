import assert from "node:assert/strict";
import { exportResult } from "../../../src/findings/export/formats";
import { fitEnvelope } from "../../../src/skills/fitEnvelope";
import { runCli } from "../../support/cli";
import { folderWith } from "../../support/files";
import { assayWith } from "../../support/runner";
import { replying } from "./fixtures";

const FILES = {
  "app.js": `const app = require("express")();
const { signedIn, adminOnly } = require("./guards");
app.get("/health", (req, res) => res.end());
app.use("/tools", signedIn, require("./tools/routes"));
app.use("/admin", signedIn, adminOnly, require("./admin"));
`,
  "guards.js": `exports.signedIn = (req, res, next) => (req.session.user ? next() : res.sendStatus(401));
exports.adminOnly = (req, res, next) => (req.session.user.isAdmin ? next() : res.sendStatus(403));
`,
  "tools/routes.js": `const { exec } = require("child_process");
const router = require("express").Router();
router.post("/ping/:host", (req, res) => {
  exec("ping " + req.params.host, () => res.end());
});
module.exports = router;
`,
  "admin.js": `const router = require("express").Router();
router.get("/users", (req, res) => res.json([]));
module.exports = router;
`,
};

const rows = ({ routes }) => routes.map(({ method, path, access }) => `${method} ${path} ${access}`);

describe("the route map", () => {
  it("lists each route with its handler, guards and findings, and asks no model", async () => {
    const { call, report, ollama } = await assayWith({ files: FILES });
    const { data, model } = await call("pentest_routes", {});
    assert.deepEqual(rows(data), [
      "GET /admin/users privileged",
      "GET /health public",
      "POST /tools/ping/{host} authenticated",
    ]);
    const { handler, guards, findings } = data.routes[2];
    assert.deepEqual([handler.path, handler.line], ["tools/routes.js", 3]);
    assert.deepEqual(
      guards.map(({ path, line, quote }) => [path, line, quote]),
      [["app.js", 4, "signedIn"]],
    );
    assert.deepEqual([model, ollama.completions, data.coverage.status], ["none", [], "complete"]);

    const [flaw] = (await report("pentest_folder", { model: "none", folder: "." })).findings;
    assert.deepEqual(findings, [flaw.id]);
    assert.deepEqual(flaw.routes, [{ method: "POST", path: "/tools/ping/{host}", access: "authenticated" }]);
  });

  it("gives a folder's routes the prefix and guards that stand outside it, and keeps to the workspace", async () => {
    const { call } = await assayWith({ files: FILES });
    assert.deepEqual(rows((await call("pentest_routes", { folder: "tools" })).data), [
      "POST /tools/ping/{host} authenticated",
    ]);
    assert.equal((await call("pentest_routes", { folder: ".." })).code, "PATH_DENIED");
  });

  it("calls no route public in a scan that has not read all of the code", async () => {
    const files = { ...FILES, "tools/server.js": 'require("express")().get("/open", (req, res) => res.end());' };
    const { routes } = await (await assayWith({ files })).report("pentest_folder", { model: "none", folder: "tools" });
    assert.deepEqual(
      routes.map(({ access }) => access),
      ["unknown", "unknown"],
    );
  });

  it("puts the flaw of an open route before an equal one behind a login", async () => {
    const open = 'app.get("/z", (req, res) => require("child_process").exec("ls " + req.query.dir));';
    const files = { ...FILES, "z.js": `const app = require("express")();\n${open}\n` };
    const { findings } = await (await assayWith({ files })).report("pentest_folder", { model: "none", folder: "." });
    assert.deepEqual(
      findings.map(({ routes }) => routes[0].access),
      ["public", "authenticated"],
    );
  });

  it("masks a secret that a path is made of, and keeps a path as text", async () => {
    const token = ["Zq8vT2mK", "x7Lp4Rw9", "Yb3Nc6Hd"].join("");
    const code = `const app = require("express")();
const botToken = "${token}";
app.post("/hook/" + botToken, (req, res) => require("child_process").exec(req.body.text));
app.get("/a\u001b[31m&b", (req, res) => res.end());
`;
    const { call } = await assayWith({ files: { "app.js": code } });
    const scan = await call("pentest_folder", { model: "none", folder: "." });
    assert.equal(scan.data.routes.length, 2);
    assert.ok(!JSON.stringify([scan, await call("pentest_routes", {})]).includes(token));
    assert.match(exportResult("html", scan, {}), /<code>\/a\uFFFD\[31m&#38;b<\/code>/);
  });

  it("keeps the routes with findings and the open ones when it is cut for its reader", async () => {
    const whole = await (await assayWith({ files: FILES })).call("pentest_routes", {});
    const size = (text) => JSON.parse(text).data.routes.length;
    const { data, truncated } = (await fitEnvelope(whole, 2, size)) as any;
    assert.deepEqual([truncated, data.routes.map(({ path }) => path)], [true, ["/health", "/tools/ping/{host}"]]);
    assert.match(data.coverage.notes.at(-1), /leaves out 1 route/);
  });

  it("shows a model the code of a route's guards, and its siblings", async () => {
    const files = {
      ...FILES,
      "app.js": `${FILES["app.js"]}app.get("/me", signedIn, require("./me"));\n`,
      "me.js": "module.exports = (req, res) => res.json(req.session.user);\n",
    };
    const { report, ollama } = await assayWith({ files, reply: replying() });
    await report("pentest_folder", { folder: "." });
    const { text } = ollama.completions.find(({ text }) => text.includes('line 1, "GET /me": needs a login'));
    assert.match(text, /A guard, from "guards.js":\n```\n.*res\.sendStatus\(401\)/);
    assert.match(text, /to compare with:\n- "GET \/health": no check of the caller was found/);
  });

  it("is a table in the terminal", async () => {
    const { status, stdout } = await runCli(["routes"], { cwd: folderWith(FILES) });
    assert.equal(status, 0);
    assert.match(stdout, /^authenticated +POST +\/tools\/ping\/\{host\} +tools\/routes.js:3 +1 finding +signedIn$/m);
    assert.match(stdout, /3 routes: 1 public, 1 authenticated, 1 privileged\./);
  });
});
