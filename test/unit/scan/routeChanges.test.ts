import assert from "node:assert/strict";
import { branchOf } from "./branch";
import { places } from "./fixtures";

const GUARDS = `exports.signedIn = (req, res, next) => (req.session.user ? next() : res.sendStatus(401));
exports.hasRole = (role) => (req, res, next) => {
  if (req.session.user.role !== role) return res.sendStatus(403);
  next();
};
`;

const app = (...lines) => `const express = require("express");
const { signedIn, hasRole } = require("./guards");
const app = express();
${lines.join("\n")}
`;

const NOTES = `const router = require("express").Router();
router.get("/", (req, res) => res.json([]));
router.delete("/:id", (req, res) => res.end());
module.exports = router;
`;

const mount = (guards) => app(`app.use("/notes", ${guards}require("./notes"));`);
const reported = ({ findings }) =>
  findings.map(({ rule, cwe, location }) => `${rule} ${cwe} ${location.path}:${location.line}`);
const listed = ({ routes }) =>
  routes.map(({ method, path, change, accessBefore, access }) => [`${method} ${path}`, change, accessBefore, access]);

describe("routes in a change", () => {
  const branch = (guards) => branchOf({ "guards.js": GUARDS, "notes.js": NOTES, "app.js": mount(guards) });

  it("reports a guard that is taken off a mount once, with every route that it opens", async () => {
    const report = await (await branch("signedIn, ")).change({ "app.js": mount("") });
    assert.deepEqual(reported(report), ["changes/removed-authentication 306 app.js:4"]);
    const [{ explanation, trace, id }] = report.findings;
    assert.match(explanation, /"signedIn" guarded GET \/notes, DELETE \/notes\/\{id\}/);
    assert.deepEqual(
      trace.map(({ path, line }) => `${path}:${line}`),
      ["app.js:4", "notes.js:2", "notes.js:3"],
    );
    assert.deepEqual(listed(report), [
      ["GET /notes", "changed", "authenticated", "public"],
      ["DELETE /notes/{id}", "changed", "authenticated", "public"],
    ]);
    assert.deepEqual(
      report.routes.map(({ findings }) => findings),
      [[id], [id]],
    );
  });

  it("reports a guard that no longer refuses anyone, where it is defined", async () => {
    const { change } = await branch("signedIn, ");
    const report = await change({ "guards.js": GUARDS.replace(/\(req\.session\.user \?.*\);/, "next();") });
    assert.deepEqual(reported(report), ["changes/removed-authentication 306 guards.js:1"]);
  });

  it("reports a guard that now stands after the routes", async () => {
    const [guard, routes] = ["app.use(signedIn);", 'app.use("/notes", require("./notes"));'];
    const { change } = await branchOf({ "guards.js": GUARDS, "notes.js": NOTES, "app.js": app(guard, routes) });
    assert.deepEqual(
      (await change({ "app.js": app(routes, guard) })).findings.map(({ cwe }) => cwe),
      [306],
    );
  });

  it("reports a role that is dropped, lowered or swapped, and none that is raised", async () => {
    const { change } = await branch('signedIn, hasRole("editor"), ');
    const cwesAfter = async (guards) =>
      (await change({ "app.js": mount(guards) })).findings.map(({ cwe, severity }) => `${cwe} ${severity}`);
    assert.deepEqual(await cwesAfter("signedIn, "), ["862 high"]);
    assert.deepEqual(await cwesAfter('signedIn, hasRole("viewer"), '), ["863 high"]);
    assert.deepEqual(await cwesAfter('signedIn, hasRole("billing"), '), ["863 medium"]);
    assert.deepEqual(await cwesAfter('signedIn, hasRole("admin"), '), []);
  });

  it("reports an owner's check that is taken out of a handler", async () => {
    const check = "  if (note.ownerId !== req.session.user.id) return res.sendStatus(403);\n";
    const route = (guard) =>
      app(
        'const Note = require("mongoose").model("Note");',
        `app.get("/n/:id", signedIn, async (req, res) => {\n  const note = await Note.findById(req.params.id);\n${guard}  res.json(note);\n});`,
      );
    const { change } = await branchOf({ "guards.js": GUARDS, "app.js": route(check) });
    assert.deepEqual(reported(await change({ "app.js": route("") })), ["changes/weakened-authorization 639 app.js:7"]);
  });

  it("is quiet when a guard is renamed, moved, or replaced by one that it cannot judge", async () => {
    const { change } = await branch("signedIn, ");
    const rename = (text) => text.replaceAll("signedIn", "isMember");
    assert.deepEqual(places(await change({ "guards.js": rename(GUARDS), "app.js": rename(mount("signedIn, ")) })), []);
    const inRouter = NOTES.replace("router.get", 'router.use(require("./guards").signedIn);\nrouter.get');
    assert.deepEqual(places(await change({ "guards.js": GUARDS, "app.js": mount(""), "notes.js": inRouter })), []);
    const unjudged = await change({ "app.js": mount('require("@acme/gate").check, '), "notes.js": NOTES });
    assert.deepEqual([places(unjudged), unjudged.routes.map(({ access }) => access)], [[], ["unknown", "unknown"]]);
  });

  it("lists a new route and an edited one, and no other", async () => {
    const { change } = await branch("signedIn, ");
    const notes = NOTES.replace("res.end()", "res.sendStatus(204)").replace(
      "module.",
      'router.post("/", (req, res) => res.end());\nmodule.',
    );
    assert.deepEqual(listed(await change({ "notes.js": notes })), [
      ["POST /notes", "added", undefined, "authenticated"],
      ["DELETE /notes/{id}", "changed", "authenticated", "authenticated"],
    ]);
  });

  it("follows a route whose path changes as it loses its guard", async () => {
    const report = await (await branch("signedIn, ")).change({ "app.js": mount("").replace('"/notes"', '"/memos"') });
    assert.deepEqual(reported(report), ["changes/removed-authentication 306 app.js:4"]);
  });
});
