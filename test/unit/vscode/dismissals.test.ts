import assert from "node:assert/strict";
import { Dismissals } from "../../../src/vscode/findings/dismissals";
import { draft, entriesOf } from "./fixtures";

function memoryWith(stored?) {
  const memory = { stored, get: () => memory.stored, update: async (_key, value) => void (memory.stored = value) };
  return memory;
}

/** Dismisses a finding, and then, as after a reload, gives the `file:line` of the later ones that are dismissed. */
async function dismissedAmong(later, { missing = [], between }: any = {}) {
  const memory = memoryWith();
  const dismissals = new Dismissals(memory, () => true);
  await dismissals.add(entriesOf(draft())[0]);
  await between?.(dismissals);
  const reloaded = new Dismissals(memoryWith(JSON.parse(JSON.stringify(memory.stored))), (f) => !missing.includes(f));
  return [...reloaded.among(entriesOf(...later))].map(({ place }) => `${place.location.path}:${place.location.line}`);
}

describe("a dismissal", () => {
  it("survives a reload, moved lines and reformatting", async () => {
    assert.deepEqual(await dismissedAmong([draft({ line: 40, quote: "eval(\n  input,\n)" })]), ["a.js:40"]);
  });

  it("follows a file that is renamed in the editor", async () => {
    const between = (dismissals) => dismissals.move(() => "file:///b.js");
    assert.deepEqual(await dismissedAmong([draft(), draft({ path: "b.js" })], { between }), ["b.js:1"]);
  });

  it("follows a file that is renamed by another program", async () => {
    assert.deepEqual(await dismissedAmong([draft({ path: "b.js" })], { missing: ["file:///a.js"] }), ["b.js:1"]);
  });

  it("covers neither a copy of the code, nor changed code, nor another rule", async () => {
    assert.deepEqual(await dismissedAmong([draft(), draft({ line: 2 })]), ["a.js:1"]);
    const others = [draft({ path: "b.js" }), draft({ quote: "eval(other)" }), draft({ rule: "xss" })];
    assert.deepEqual(await dismissedAmong(others), []);
  });

  it("tells equal code in one file apart, and can be taken back", async () => {
    const entries = entriesOf(draft(), draft({ line: 2 }));
    const dismissals = new Dismissals(memoryWith(), () => true);
    await dismissals.add(entries[1]);
    assert.deepEqual([...dismissals.among(entries)], [entries[1]]);
    await dismissals.remove(entries[1], entries);
    assert.equal(dismissals.among(entries).size, 0);
  });

  it("holds from version 1, which masked all of an address and not just its password", () => {
    const dismissed = [{ path: "file:///a.js", fingerprint: "41a201380ff441d5", id: "" }];
    const dismissals = new Dismissals(memoryWith({ version: 1, dismissed }), () => true);
    const secret = (name) => draft({ rule: "hardcoded-secret", quote: `const ${name} = "postgres://depot:**********` });
    const entries = entriesOf(secret("other"), secret("url"));
    assert.deepEqual([...dismissals.among(entries)], [entries[1]]);
  });

  it("is stored with a version, and without its code", async () => {
    const memory = memoryWith();
    await new Dismissals(memory, () => true).add(entriesOf(draft())[0]);
    assert.equal(memory.stored.version, 2);
    assert.doesNotMatch(JSON.stringify(memory.stored), /eval/);
  });

  it("does not overwrite what a newer version stored", async () => {
    const memory = memoryWith({ version: 3, other: [] });
    await assert.rejects(new Dismissals(memory, () => true).add(entriesOf(draft())[0]), /newer version/);
    assert.deepEqual(memory.stored, { version: 3, other: [] });
  });
});
