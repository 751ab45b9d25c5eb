import assert from "node:assert/strict";
import { verdictOf } from "../../../src/cli/exitStatus";
import { assayWith } from "../../support/runner";
import { repositoryAt } from "../workspace/gitRepository";
import { places, replying, server } from "./fixtures";

const LOGIN = "Connect:\n\n    psql postgres://depot:kw7Qz2Bd9xVm4H@db.depot.internal/depot\n";
const HUGE = "Words.\n".repeat(400_000);

describe("prose", () => {
  it("is searched for secrets by a scan, and takes nothing from a model's grade", async () => {
    const prose = Object.fromEntries(["adoc", "md", "mdx", "rst", "txt"].map((ending) => [`a.${ending}`, LOGIN]));
    const files = {
      "app.js": server(),
      "huge.txt": HUGE,
      "setup.md": 'Set `password = "p@ssw0rd"`.',
      "sample.md": 'password = "kw7Qz2Bd9xVm4H"',
      ...prose,
    };
    const settings = { folderMaxFiles: 1 };
    const { report, ollama } = await assayWith({ files, settings, check: "passed", reply: replying() });
    const scan = await report("pentest_folder", { folder: "." });
    assert.deepEqual(places(scan), [...Object.keys(prose).map((path) => `${path}:3`), "sample.md:1"]);
    assert.deepEqual(
      [scan.coverage.status, scan.coverage.gaps, scan.coverage.readByModel],
      ["complete", [], ["app.js"]],
    );
    assert.equal(scan.categories.accessControl.grade, "A");
    assert.equal(ollama.completions.length, 1);
    assert.deepEqual((await report("review_run", { sourcePath: ".", model: "none" })).coverage.analyzed, ["app.js"]);
  });

  it("counts in a change for its new secrets, and fails no gate by its size", async () => {
    const { root, report } = await assayWith();
    const { commit, write } = repositoryAt(root);
    commit({ "app.js": server(), "old.md": LOGIN });
    write({ "old.md": `# Title\n${LOGIN}`, "huge.md": HUGE });
    const scan = () => report("pentest_folder", { folder: ".", changes: "uncommitted", model: "none" });
    const gate = { failOn: "low", changes: "uncommitted", requireComplete: true };
    assert.deepEqual(verdictOf((await scan()).envelope, gate), { status: 0 });
    write({ "new.md": LOGIN.replace("Connect", "Then").replace("depot:", "admin:") });
    assert.deepEqual(places(await scan()), ["new.md:3"]);
  });
});
