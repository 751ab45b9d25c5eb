import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import fs from "node:fs";
import { join } from "node:path";
import { mock } from "node:test";
import { AnalysisIndex } from "../../../../src/host/index/analysisIndex";
import { MAX_SEGMENTS } from "../../../../src/host/index/entries";
import { MAX_LAYERS } from "../../../../src/host/index/layers";
import { locateIndex } from "../../../../src/host/index/location";
import { afterThisTest } from "../../../support/cleanup";
import { folderWith, workspaceAt } from "../../../support/files";

const KIBIBYTE = 1024;

function newLocation() {
  return {
    root: join(folderWith(), "index"),
    stateFolder: join(folderWith(), "state"),
    workspaceFolders: ["/project"],
  };
}

/** Each is like a run of its own. */
function saved(location, entries: object, bounds?) {
  const index = new AnalysisIndex(location, bounds);
  for (const [key, value] of Object.entries(entries)) index.put("kind", key, value);
  index.save();
  return index;
}

const read = (location, key: string) => new AnalysisIndex(location).get("kind", key);
const pathsUnder = (folder) => fs.readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
const filesUnder = (folder) => pathsUnder(folder).filter((path) => fs.statSync(path).isFile());
const sizeOf = (folder) => filesUnder(folder).reduce((sum, path) => sum + fs.statSync(path).size, 0);
const layerTexts = (index, name) => index.layers.list(name).map(({ bytes }) => Buffer.from(bytes).toString());

describe("the index", () => {
  it("gives a later run what an earlier one kept, by kind and key", () => {
    const location = newLocation();
    const value = { bytes: new Uint8Array([1, 2, 3]), paths: new Set(["a.js"]), missing: undefined };
    saved(location, { a: value });
    assert.deepEqual(read(location, "a"), value);
    assert.equal(read(location, "b"), undefined);
    assert.equal(new AnalysisIndex(location).get("other", "a"), undefined);
  });

  it("gives arrays with none of the other entries behind them", () => {
    const location = newLocation();
    saved(location, { small: new Uint8Array(10), large: new Uint8Array(50 * KIBIBYTE) });
    assert.ok((read(location, "small") as Uint8Array).buffer.byteLength < 100);
  });

  it("works in memory when it has no place on disk", () => {
    const index = saved(undefined, { a: 1 });
    index.layers.add("name", Buffer.from("layer"));
    index.save();
    assert.deepEqual([index.get("kind", "a"), layerTexts(index, "name")], [1, ["layer"]]);
  });

  it("writes nothing when nothing is new", () => {
    const location = newLocation();
    saved(location, { a: 1 });
    const index = new AnalysisIndex(location);
    index.get("kind", "a");
    index.save();
    assert.equal(filesUnder(location.root).length, 1);
  });

  it("is private, and shows no text, key or name", function () {
    const location = newLocation();
    const index = saved(location, { "telling-key": "hunter2-password" });
    index.layers.add("telling-name", Buffer.from("hunter2-password"));
    index.save();
    for (const path of filesUnder(location.root))
      assert.doesNotMatch(path + fs.readFileSync(path, "latin1"), /hunter2|telling|project/);
    if (process.platform === "win32") return;
    for (const path of [location.root, location.stateFolder].flatMap((folder) => [folder, ...pathsUnder(folder)]))
      assert.equal(fs.statSync(path).mode & 0o777, fs.statSync(path).isFile() ? 0o600 : 0o700, path);
  });

  describe("after damage", () => {
    it("never gives a wrong value, whichever byte changed and wherever the file ends", () => {
      const location = newLocation();
      saved(location, { a: "one", b: "two" });
      const [path] = filesUnder(location.root);
      const whole = fs.readFileSync(path);
      for (let position = 0; position < whole.length; position++) {
        const flipped = Buffer.from(whole);
        flipped[position] ^= 0x81;
        for (const damaged of [flipped, whole.subarray(0, position)]) {
          fs.writeFileSync(path, damaged);
          assert.equal(read(location, "a"), undefined);
        }
      }
    });

    it("keeps the blocks that are whole, and takes the lost entry again", () => {
      const location = newLocation();
      saved(location, { first: "whole", large: randomBytes(200 * KIBIBYTE) });
      const [path] = filesUnder(location.root);
      fs.truncateSync(path, fs.statSync(path).size - 1);
      assert.deepEqual([read(location, "first"), read(location, "large")], ["whole", undefined]);
      saved(location, { large: "again" });
      assert.equal(read(location, "large"), "again");
    });

    it("leaves out a damaged layer, and removes it", () => {
      const location = newLocation();
      const index = new AnalysisIndex(location);
      for (const text of ["old", "new"]) index.layers.add("name", Buffer.from(text));
      index.save();
      fs.appendFileSync(filesUnder(location.root).sort()[0], "x");
      const later = new AnalysisIndex(location);
      assert.deepEqual(layerTexts(later, "name"), ["new"]);
      later.save();
      assert.equal(filesUnder(location.root).length, 1);
    });

    it("starts afresh with a new key", () => {
      const location = newLocation();
      saved(location, { a: 1 });
      fs.writeFileSync(join(location.stateFolder, "index.key"), "short");
      saved(location, { b: 2 });
      assert.deepEqual([read(location, "a"), read(location, "b")], [undefined, 2]);
    });

    it("leaves no part of a file on a full disk, and saves once there is room", () => {
      const location = newLocation();
      const index = saved(location, { a: 1 });
      const write = fs.writeFileSync;
      const full = mock.method(fs, "writeFileSync", (path, bytes, options) => {
        write(path, bytes.subarray(0, 10), options);
        throw new Error("ENOSPC");
      });
      afterThisTest(() => full.mock.restore());
      index.put("kind", "b", 2);
      index.save();
      assert.deepEqual(
        [filesUnder(location.root).length, index.get("kind", "b"), read(location, "b")],
        [1, 2, undefined],
      );
      full.mock.restore();
      index.save();
      assert.equal(read(location, "b"), 2);
    });

    for (const folder of ["root", "stateFolder"]) {
      it(`works in memory when its ${folder} cannot be written`, () => {
        const location = { ...newLocation(), [folder]: join(folderWith({ file: "" }), "file", "below") };
        assert.equal(saved(location, { a: 1 }).get("kind", "a"), 1);
        assert.equal(read(location, "a"), undefined);
      });
    }
  });

  describe("takes no entry", () => {
    const strangers = {
      "of another user": () => newLocation(),
      "of another workspace": (own) => ({ ...own, root: join(folderWith(), "index"), workspaceFolders: ["/other"] }),
    };
    for (const [whose, locationBeside] of Object.entries(strangers)) {
      it(whose, () => {
        const own = newLocation();
        saved(own, { a: 1 });
        const other = locationBeside(own);
        const planted = saved(other, { b: 2 });
        planted.layers.add("name", Buffer.from("planted"));
        planted.save();
        const [ownFolder, otherFolder] = [own, other].map(({ root }) => join(root, fs.readdirSync(root)[0]));
        fs.cpSync(otherFolder, ownFolder, { recursive: true });
        assert.deepEqual([read(own, "a"), read(own, "b")], [1, undefined]);
        assert.deepEqual(layerTexts(new AnalysisIndex(own), "name"), []);
      });
    }

    it("under a key that others can read, as in a checkout", function () {
      if (process.platform === "win32") this.skip();
      const location = newLocation();
      saved(location, { a: 1 });
      fs.chmodSync(join(location.stateFolder, "index.key"), 0o644);
      assert.equal(read(location, "a"), undefined);
    });

    it("from a cache or state folder inside the workspace, even through a link", async () => {
      const [root, outside] = [folderWith({ "inner/file": "" }), folderWith()];
      fs.symlinkSync(join(root, "inner"), join(outside, "link"), "junction");
      const workspace = await workspaceAt(root);
      const storage = { cacheFolder: folderWith(), stateFolder: folderWith() };
      assert.ok(await locateIndex(storage, workspace));
      for (const inside of [join(root, ".cache"), join(outside, "link", "deeper")]) {
        assert.equal(await locateIndex({ ...storage, cacheFolder: inside }, workspace), undefined);
        assert.equal(await locateIndex({ ...storage, stateFolder: inside }, workspace), undefined);
      }
    });
  });

  describe("beside another process", () => {
    it("loses nothing that either wrote, and sees the other's entries at its next call", () => {
      const location = newLocation();
      const [one, other] = [new AnalysisIndex(location), new AnalysisIndex(location)];
      one.put("kind", "a", 1);
      other.put("kind", "b", 2);
      one.save();
      other.save();
      assert.deepEqual([one.get("kind", "b"), other.get("kind", "a")], [2, 1]);
    });

    it("only misses what the other moved meanwhile, and finds it again", () => {
      const location = newLocation();
      saved(location, { a: 1 });
      const slow = new AnalysisIndex(location);
      slow.get("kind", "nothing");
      for (let run = 0; run < MAX_SEGMENTS; run++) saved(location, { [run]: run });
      assert.equal(slow.get("kind", "a"), undefined);
      slow.save();
      assert.equal(slow.get("kind", "a"), 1);
    });
  });

  describe("stays bounded", () => {
    it("in files, with every entry kept and a large file left alone", () => {
      const location = newLocation();
      saved(location, { large: randomBytes(100 * KIBIBYTE) });
      const [large] = filesUnder(location.root);
      const runs = Array.from({ length: 3 * MAX_SEGMENTS }, (_, run) => run);
      for (const run of runs) saved(location, { [run]: run });
      assert.ok(filesUnder(location.root).length <= MAX_SEGMENTS);
      assert.ok(fs.existsSync(large));
      assert.deepEqual(
        runs.map((run) => read(location, String(run))),
        runs,
      );
    });

    it("in a workspace, by dropping the oldest entries that are not in use", () => {
      const location = newLocation();
      const bounds = { workspaceBytes: 50 * KIBIBYTE, totalBytes: 500 * KIBIBYTE };
      saved(location, { used: randomBytes(10 * KIBIBYTE), idle: randomBytes(10 * KIBIBYTE) }, bounds);
      for (let run = 0; run < 10; run++) {
        const index = new AnalysisIndex(location, bounds);
        assert.ok(index.get("kind", "used"));
        index.put("kind", `run${run}`, randomBytes(10 * KIBIBYTE));
        index.save();
        assert.ok(sizeOf(location.root) <= bounds.workspaceBytes);
      }
      assert.deepEqual(
        ["idle", "run0", "run9"].map((key) => Boolean(read(location, key))),
        [false, false, true],
      );
    });

    it("across workspaces, by dropping the one that was used longest ago", () => {
      const shared = newLocation();
      const bounds = { workspaceBytes: 50 * KIBIBYTE, totalBytes: 25 * KIBIBYTE };
      const [first, second, third] = ["/a", "/b", "/c"].map((folder) => ({ ...shared, workspaceFolders: [folder] }));
      for (const location of [first, second]) saved(location, { a: randomBytes(10 * KIBIBYTE) }, bounds);
      const earlier = new Date(Date.now() - 60_000);
      for (const path of pathsUnder(shared.root)) fs.utimesSync(path, earlier, earlier);
      read(first, "a");
      saved(third, { a: randomBytes(10 * KIBIBYTE) }, bounds);
      assert.deepEqual(
        [first, second, third].map((location) => Boolean(read(location, "a"))),
        [true, false, true],
      );
    });

    it("in time, by dropping what has long been idle, and nothing but its own", () => {
      const location = newLocation();
      saved(location, { a: 1 });
      fs.writeFileSync(join(location.root, "notes.txt"), "Not Assay's.");
      for (const path of pathsUnder(location.root)) fs.utimesSync(path, new Date(0), new Date(0));
      saved({ ...location, workspaceFolders: ["/other"] }, { a: 1 });
      assert.equal(read(location, "a"), undefined);
      assert.ok(fs.existsSync(join(location.root, "notes.txt")));
    });

    it("in layers, which it lists newest first", () => {
      const location = newLocation();
      const texts = Array.from({ length: MAX_LAYERS + 2 }, (_, run) => `layer ${run}`);
      for (const text of texts) {
        const index = new AnalysisIndex(location);
        index.layers.add("name", Buffer.from(text));
        index.save();
      }
      const index = new AnalysisIndex(location);
      assert.deepEqual(layerTexts(index, "name"), texts.toReversed().slice(0, MAX_LAYERS));
      assert.deepEqual(layerTexts(index, "other"), []);
      index.layers.drop(index.layers.list("name")[0].id);
      index.save();
      assert.deepEqual(layerTexts(new AnalysisIndex(location), "name"), texts.toReversed().slice(1, MAX_LAYERS));
    });
  });
});
