import assert from "node:assert/strict";
import { assayWith } from "../../support/runner";
import { repositoryAt } from "../workspace/gitRepository";
import { placesOf } from "./scripts";

const STORE =
  "class Store:\n    def find(self, key):\n        if key < 0:\n            return None\n        return self.rows[key]\n";
const VIEW =
  "from store import Store\n\ndef title(store: Store, key):\n    row = store.find(key)\n    return row.title\n";

async function review(files, sourcePath) {
  const assay = await assayWith({ files });
  return (await assay.report("review_run", { sourcePath, model: "none" })).findings;
}

describe("checks that look into other files", () => {
  it("follow a call to the return that gives null", async () => {
    const findings = await review({ "store.py": STORE, "view.py": VIEW }, "view.py");
    assert.deepEqual(placesOf(findings), ["view.py:5"]);
    assert.deepEqual(placesOf(findings[0].trace.map((location) => ({ location }))), ["store.py:4"]);
  });

  it("follow a field of an imported class to a path's method", async () => {
    const files = {
      "places.py":
        'from pathlib import Path\n\nclass Places:\n    def __init__(self, root: Path):\n        self.logs = root / "logs"\n',
      "logs.py":
        "from places import Places\n\ndef clear(places: Places):\n    if places.logs.exists:\n        places.logs.rmdir()\n",
    };
    assert.deepEqual(placesOf(await review(files, "logs.py")), ["logs.py:4"]);
  });

  it("report a missing import of a name that other modules import", async () => {
    const files = {
      "list.js": 'import { useState } from "react";\nexport const useList = () => useState([]);\n',
      "count.js": "export const useCount = () => useState(0);\n",
    };
    assert.deepEqual(placesOf(await review(files, "count.js")), ["count.js:1"]);
    const provided = { ...files, "flag.js": "export const useFlag = () => useState(false);\n" };
    assert.deepEqual(await review(provided, "count.js"), []);
  });

  it("accept a name that another file makes global", async () => {
    const files = { "job.js": 'const os = require("os");\nexports.run = () => logger.info(os.type());\n' };
    assert.deepEqual(placesOf(await review(files, "job.js")), ["job.js:2"]);
    assert.deepEqual(await review({ ...files, "main.js": "global.logger = console;\n" }, "job.js"), []);
  });

  it("report only a misspelt name in pasted code", async () => {
    const code = "import os\ndef home(folder):\n    return os.path.join(BASE, fodler)\n";
    const { findings } = await (await assayWith({})).report("review_run", { code, filename: "a.py", model: "none" });
    assert.deepEqual(
      findings.map(({ location }) => location.quote),
      ["fodler"],
    );
  });

  it("judge each side of a change by its own version of the other files", async () => {
    const assay = await assayWith({ files: { "store.py": STORE, "view.py": VIEW } });
    const { commit, write } = repositoryAt(assay.root);
    const changes = async () => (await assay.report("review_run", { changes: "uncommitted", model: "none" })).findings;
    commit();
    write({ "view.py": `${VIEW}\nLIMIT = 3\n` });
    assert.deepEqual(await changes(), []);
    write({ "store.py": STORE.replace("return None", "raise KeyError(key)") });
    commit();
    write({ "store.py": STORE, "view.py": VIEW });
    assert.deepEqual(placesOf(await changes()), ["view.py:5"]);
  });
});
