import assert from "node:assert/strict";
import { deliver, draft, reportOf, scriptedWindow, windowWith } from "./fixtures";
import { uriOf } from "./window";

const dismissedIn = async (window) =>
  (await window.listed(({ state }) => state === "dismissed")).map((each) => each.split(" ")[0]);

/** Dismisses a finding, and gives the later ones that are dismissed in a window that has nothing else of the first. */
async function dismissedAmong(...later) {
  const first = await windowWith(draft());
  await first.store.dismiss(first.store.entries);
  return dismissedIn(await deliver(await scriptedWindow(first.memory.value), reportOf(later)));
}

describe("a dismissal", () => {
  it("survives moved lines and reformatting", async () => {
    assert.deepEqual(await dismissedAmong(draft({ line: 40, quote: "eval( input, )" })), ["a.js:40"]);
  });

  it("follows a file that another program has renamed and edited", async () => {
    assert.deepEqual(await dismissedAmong(draft({ path: "b.js", line: 2 })), ["b.js:2"]);
  });

  it("covers neither a copy of the code, nor changed code, nor another rule", async () => {
    assert.deepEqual(await dismissedAmong(draft(), draft({ line: 2 })), ["a.js:1"]);
    const others = [draft({ path: "b.js" }), draft({ line: 2, quote: "eval(other)" }), draft({ rule: "xss" })];
    assert.deepEqual(await dismissedAmong(...others), []);
  });

  it("does not pass to an equal line when its own is mended, even if that line is edited too", async () => {
    const window = await windowWith(draft(), draft({ line: 2 }));
    await window.store.dismiss([window.entryAt("a.js", 2)]);
    window.type("a.js", "eval(input) // Later.\n");
    assert.deepEqual(await window.listed(), ["a.js:1 code-injection"]);
  });

  it("holds from version 1, which masked all of an address and not just its password", async () => {
    const dismissed = [{ path: uriOf("a.js"), fingerprint: "41a201380ff441d5", id: "" }];
    const secret = (name, line) =>
      draft({ rule: "hardcoded-secret", line, quote: `const ${name} = "postgres://depot:**********` });
    const window = await scriptedWindow({ version: 1, dismissed });
    assert.deepEqual(await dismissedIn(await deliver(window, reportOf([secret("other", 1), secret("url", 2)]))), [
      "a.js:2",
    ]);
  });

  it("is stored with a version, and without its code", async () => {
    const { store, memory } = await windowWith(draft());
    await store.dismiss(store.entries);
    assert.equal(memory.value.version, 3);
    assert.doesNotMatch(JSON.stringify(memory.value), /eval/);
  });

  it("does not overwrite what a newer version stored", async () => {
    const { store, memory } = await deliver(await scriptedWindow({ version: 4, other: [] }), reportOf([draft()]));
    await assert.rejects(store.dismiss(store.entries), /newer version/);
    assert.deepEqual(memory.value, { version: 4, other: [] });
  });
});
