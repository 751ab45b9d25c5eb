import assert from "node:assert/strict";
import { branchOf } from "../../scan/branch";
import { places, server } from "../../scan/fixtures";

const IS_NAME = "  if (!/^[a-z]+$/.test(name)) return;";
const writer = (check: string) =>
  server(`app.post("/", (req) => {\n  const { name } = req.body;\n${check}\n  Host.create({ name });\n});`);
const reader = (check: string) =>
  server(
    `app.get("/", async () => {\n  const { name } = await Host.findOne();\n${check}\n  exec("ping " + name);\n});`,
  );
const filesOf = (report) => places(report).map((place: string) => place.split(":")[0]);

describe("stored data in a scan of changes", () => {
  it("is a new flaw when the check before the write goes, and no flaw of a later change", async () => {
    const { change } = await branchOf({ "write.js": writer(IS_NAME), "read.js": reader("") });
    const report = await change({ "write.js": writer("") });
    assert.deepEqual(filesOf(report), ["write.js"]);
    assert.deepEqual([...new Set(report.findings[0].trace.map(({ path }) => path))], ["write.js", "read.js"]);
    assert.deepEqual(filesOf(await change({ "write.js": writer("  console.log(1);") }, { changes: "work~1" })), []);
  });

  it("is a new flaw when the guard at the read goes", async () => {
    const { change } = await branchOf({ "write.js": writer(""), "read.js": reader(IS_NAME) });
    assert.deepEqual(filesOf(await change({ "read.js": reader("") })), ["read.js"]);
  });

  it("is a new flaw when text is no longer cleaned for a template that the change leaves alone", async () => {
    const app = (text: string) => server(`app.post("/", (req) => Post.create({ html: ${text} }));`);
    const { change } = await branchOf({
      "app.js": app("escapeHtml(req.body.text)"),
      "post.njk": "{{ post.html|safe }}",
    });
    const report = await change({ "app.js": app("req.body.text") });
    assert.deepEqual([filesOf(report), report.findings[0].trace.at(-1).path], [["app.js"], "post.njk"]);
  });
});
