import assert from "node:assert/strict";
import { statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { mock } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { readDocument } from "../../../src/workspace/recentFiles";
import { afterThisTest } from "../../support/cleanup";
import { folderWith } from "../../support/files";

describe("a file that is read again", () => {
  function aMinuteLater() {
    const later = Date.now() + 60_000;
    const now = mock.method(Date, "now", () => later);
    afterThisTest(() => now.mock.restore());
  }

  it("is the same document, unless it is too young for its times to tell", () => {
    const path = join(folderWith({ "a.js": "one" }), "a.js");
    assert.notEqual(readDocument("a.js", path), readDocument("a.js", path));
    aMinuteLater();
    assert.equal(readDocument("a.js", path), readDocument("a.js", path));
    assert.equal(readDocument("web/a.js", path).path, "web/a.js");
  });

  it("has its new text, even with its old size and time of change", async () => {
    const path = join(folderWith({ "a.js": "one" }), "a.js");
    utimesSync(path, 1000, 1000);
    const { ctimeMs } = statSync(path);
    aMinuteLater();
    assert.equal(readDocument("a.js", path).text, "one");
    while (statSync(path).ctimeMs === ctimeMs) {
      await sleep(1);
      writeFileSync(path, "two");
      utimesSync(path, 1000, 1000);
    }
    assert.equal(readDocument("a.js", path).text, "two");
  });
});
