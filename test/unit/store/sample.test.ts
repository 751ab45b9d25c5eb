// What users do to a scanned project, with the real services behind the store.
import assert from "node:assert/strict";
import { readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { withChanges } from "../../../src/fix/candidate";
import { acceptAllCall, acceptCall } from "../../../src/store/acceptCalls";
import { scoreOf } from "../../../src/store/scores";
import { reviewerThatFinds } from "../../support/reviewer";
import { repositoryAt } from "../workspace/gitRepository";
import { windowOn } from "./realWindow";
import { pathOf, ROOT, uriOf } from "./window";

const REPORT = readFileSync("sample/tools/report.py", "utf8");
const FLAWS = ["23 weak-password-storage", "31 sql-injection", "40 unsafe-deserialization", "45 debug-mode"];
const flawsIn = (path, flaws = FLAWS) => flaws.map((flaw) => `${path}:${flaw}`);
const HASH = "    hashlib.md5(secret)\n";
const TWINS = `import hashlib\ndef sign(secret):\n${HASH}${HASH}`;
const isDismissed = ({ state }) => state === "dismissed";
const hasThread = ({ hasThread, state }) => hasThread && state === "open";

async function scanned(files: object = { "report.py": REPORT }) {
  const window = await windowOn(files);
  await window.run("scan");
  return window;
}

async function writeBaseline(window, call) {
  const { data, message } = await window.call(call);
  assert.ok(data, message);
  window.backing.write(data.path, data.text);
  await window.store.rulesChanged();
  await window.settle();
  return data.summary;
}

function sarif(tool, ...lines) {
  const physicalLocation = (startLine) => ({ artifactLocation: { uri: "report.py" }, region: { startLine } });
  const results = lines.map((line) => ({
    ruleId: "r",
    message: { text: "Look." },
    locations: [{ physicalLocation: physicalLocation(line) }],
  }));
  return JSON.stringify({ version: "2.1.0", runs: [{ tool: { driver: { name: tool } }, results }] });
}

function importInto(window, text) {
  window.backing.write("log.sarif", text);
  return window.run("scan", ".", { userOptions: { importFiles: [join(window.root, "log.sarif")] } });
}

describe("the store, after edits", () => {
  it("calls findings fixed after one edit for all, and open again at once when it is undone", async () => {
    const window = await scanned();
    const findings = window.store.entries.map(({ job, finding }) => ({ job, finding }));
    const { data } = await window.call({ name: "fix_file", args: { sourcePath: "report.py", findings } });
    assert.match(data.description, /^Fixes 2 findings: .* No rule can fix the other 2\.$/);
    const document = window.documentAt("report.py");
    const changes = data.edits.map(({ location, replacement }) => {
      const [start, end] = document.offsetsOf(location);
      return { start, end, text: replacement };
    });
    window.type("report.py", withChanges(REPORT, changes));
    await window.show("report.py", ["scan"]);
    assert.deepEqual(Object.values(await window.card()).sort(), ["fixed", "fixed", "open", "open"]);
    window.save("report.py");
    window.type("report.py", REPORT);
    assert.deepEqual(await window.listed(), flawsIn("report.py"));
    assert.deepEqual(new Set(Object.values(await window.card())), new Set(["open"]));
  });

  it("does not call a flaw fixed whose code was only reworded, or moved to another function", async () => {
    const window = await scanned();
    window.replace("report.py", "SELECT *", "SELECT id");
    window.replace("report.py", "hashlib.md5(password.encode()).hexdigest()", "digest(password)");
    window.type("report.py", `${window.textOf("report.py")}def digest(password):\n    return hashlib.sha1(password)\n`);
    await window.settle();
    const card = await window.card();
    assert.deepEqual([card["sql-injection 31"], card["weak-password-storage 23"]], ["open", "changed"]);
  });

  it("calls nothing fixed in a file that does not parse", async () => {
    const window = await scanned();
    window.replace("report.py", "def hash_password", '"""def hash_password');
    window.replace("report.py", "app.run(debug=True)", "app.run(");
    await window.settle();
    assert.equal((await window.card())["debug-mode 45"], "changed");
  });

  it("keeps findings under a file's new name, over a reload", async () => {
    const window = await scanned();
    await window.rename("report.py", "weekly.py");
    await window.show("weekly.py", ["scan"]);
    await window.reload();
    assert.deepEqual(await window.listed(), flawsIn("weekly.py"));
    assert.deepEqual(new Set((await window.exported()).map(({ location }) => location.path)), new Set(["weekly.py"]));
  });

  it("shows after a reload what it showed before, whichever report was the last", async () => {
    const window = await scanned({ "report.py": REPORT, "sign.py": TWINS });
    window.replace("report.py", "debug=True", "");
    window.replace("report.py", "return tags", "return eval(request.args['tags'])");
    window.save("report.py");
    await window.settle();
    await window.run("scan", "sign.py");
    const before = await window.listed();
    assert.deepEqual(before.slice(0, 4), flawsIn("report.py", ["19 code-injection", ...FLAWS.slice(0, 3)]));
    await window.reload();
    assert.deepEqual(await window.listed(), before);
  });

  it("follows a closed file that another program changes, makes, moves away and brings back", async () => {
    const window = await scanned();
    await window.changeOnDisk({ "report.py": `\n${REPORT.replace("debug=True", "")}`, "sign.py": TWINS });
    await window.settle();
    const now = ["24 weak-password-storage", "32 sql-injection", "41 unsafe-deserialization"];
    assert.deepEqual(await window.listed(), [
      ...flawsIn("report.py", now),
      "sign.py:3 weak-hash",
      "sign.py:4 weak-hash",
    ]);
    await window.changeOnDisk({ "report.py": undefined, "sign.py": undefined });
    await window.settle();
    assert.deepEqual([await window.listed(), (await window.card())["weak-password-storage 23"]], [[], "deleted"]);
    await window.changeOnDisk({ "report.py": REPORT });
    assert.deepEqual(await window.listed(), flawsIn("report.py"));
  });

  it("follows a folder that another program moves, before any analysis", async () => {
    const window = await scanned({ "old/report.py": REPORT });
    renameSync(join(window.root, "old"), join(window.root, "new"));
    await window.store.changedOnDisk([uriOf("old"), uriOf("new")]);
    assert.deepEqual(await window.listed(), flawsIn("new/report.py"));
  });

  it("follows a notebook's cells", async () => {
    const notebook = (...sources) =>
      JSON.stringify({ cells: sources.map((source) => ({ cell_type: "code", source })) });
    const cells = ["import hashlib", "a = 1\nhashlib.md5(secret)"];
    const window = await scanned({ "a.ipynb": notebook(...cells) });
    await window.store.dismiss(window.store.entries);
    await window.changeOnDisk({ "a.ipynb": notebook("b = 2\n\n", ...cells) });
    for (const stage of ["moved", "analysed"]) {
      const [{ state, place }] = window.store.entries;
      assert.deepEqual([state, place.location.cell, place.location.line], ["dismissed", 3, 2], stage);
      await window.settle();
    }
  });
});

describe("a dismissal in the store", () => {
  for (const line of [3, 4]) {
    it(`stays on line ${line} of two equal ones through a rename, a third above and a reload`, async () => {
      const window = await scanned({ "a.py": TWINS });
      await window.store.dismiss([window.entryAt("a.py", line)]);
      await window.rename("a.py", "b.py");
      window.replace("b.py", HASH, HASH + HASH);
      window.save("b.py");
      await window.settle();
      await window.reload();
      await window.settle();
      assert.deepEqual(await window.listed(isDismissed), [`b.py:${line + 1} weak-hash`]);
      assert.equal((await window.listed()).length, 2);
    });
  }

  it("goes with all its file's others to the name that another program gives it while editing it", async () => {
    const window = await scanned();
    await window.show("report.py");
    await window.store.dismiss([window.entryAt("report.py", 45), window.entryAt("report.py", 23)]);
    await window.changeOnDisk({ "report.py": undefined, "weekly.py": REPORT.replace("yaml.load(", "dict(") });
    await window.settle();
    assert.deepEqual(await window.listed(), ["weekly.py:31 sql-injection"]);
  });

  it("can be restored after another scan and a reload, and after the findings were cleared", async () => {
    const window = await scanned({ "report.py": REPORT, "a.py": TWINS });
    await window.store.dismiss([window.entryAt("report.py", 23)]);
    await window.run("scan", "a.py");
    await window.reload();
    assert.deepEqual(await window.listed(isDismissed), ["report.py:23 weak-password-storage"]);
    await window.store.clear();
    await window.upkeep.lookForDismissed();
    await window.store.restore(window.store.entries.filter(isDismissed));
    assert.deepEqual(window.memory.value.dismissed, []);
  });

  it("is left out of an export, as what a comment ignores is, and the rest has its present lines", async () => {
    const window = await scanned();
    await window.store.dismiss([window.entryAt("report.py", 40)]);
    window.replace(
      "report.py",
      "    return hashlib",
      "    # assay-ignore weak-password-storage: a cache key\n    return hashlib",
    );
    for (const stage of ["moved", "analysed"]) {
      assert.deepEqual((await window.exported()).map(({ location }) => location.line).sort(), [32, 46]);
      assert.equal((await window.card())["weak-password-storage 23"], "ignored", stage);
      await window.settle();
    }
  });
});

describe("a review of changes in the store", () => {
  async function repository() {
    const window = await windowOn({});
    const { git, commit, write } = repositoryAt(window.root);
    commit({ "a.py": "import hashlib\n", "b.py": "import hashlib\n" });
    git("branch", "base");
    commit({ "a.py": "import hashlib\nhashlib.md5(secret)\n" });
    write({ "b.py": "import hashlib\nhashlib.sha1(secret)\n" });
    git("add", ".");
    return Object.assign(window, { git });
  }

  it("keeps a security comment when its file is opened, and only the last review's comments", async () => {
    const window = await repository();
    await window.run("review", ".", { changes: "base" });
    await window.show("a.py");
    assert.deepEqual(await window.listed(hasThread), ["a.py:2 weak-hash", "b.py:2 weak-hash"]);
    await window.run("review", ".", { changes: "staged" });
    assert.deepEqual(await window.listed(hasThread), ["b.py:2 weak-hash"]);
  });

  it("comments on the staged text where the disk is mended, until that is staged too", async () => {
    const window = await repository();
    await window.changeOnDisk({ "b.py": "import hashlib\nhashlib.sha256(secret)\n" });
    await window.run("review", ".", { changes: "staged" });
    await window.show("b.py");
    const [{ place }] = window.store.entries.filter(hasThread);
    assert.deepEqual([place.revision, await window.card()], ["", { "weak-hash 2": "open" }]);
    window.git("add", ".");
    window.store.touched();
    await window.settle();
    assert.deepEqual(await window.listed(), []);
  });
});

describe("the baseline and the store", () => {
  it("accepts all: flaws, bugs, a model's findings and imported ones", async () => {
    const reply = reviewerThatFinds({ quote: "sum(hours) / len(hours)" });
    const window = await windowOn({ "report.py": REPORT }, { reply, check: "passed" });
    await window.run("review", ".", { model: "auto" });
    await importInto(window, sarif("Lint", 9));
    const { entries } = window.store;
    assert.equal(new Set(entries.map(({ finding }) => finding.origin)).size, 3);
    const summary = await writeBaseline(window, acceptAllCall(window.store, ROOT, pathOf));
    assert.equal(summary, `Accepted ${entries.length} findings in assay.baseline.json.`);
    assert.deepEqual(await window.listed(), []);
    assert.deepEqual(new Set(Object.values(await window.card())), new Set(["accepted"]));
    await window.run("review", ".", { model: "auto" });
    await importInto(window, sarif("Lint", 9));
    assert.deepEqual(await window.listed(), []);
  });

  it("accepts several for one reason, equal ones among them, and shows them again when the entries go", async () => {
    const window = await scanned({ "report.py": REPORT, "a.py": TWINS });
    const chosen = [window.entryAt("a.py", 4), window.entryAt("a.py", 3), window.entryAt("report.py", 45)];
    const summary = await writeBaseline(window, acceptCall(chosen, "Ours.", { root: ROOT, fsPathOf: pathOf }));
    assert.match(summary, /^Accepted 3 findings/);
    assert.deepEqual(await window.listed(), flawsIn("report.py", FLAWS.slice(0, 3)));
    window.backing.write("assay.baseline.json");
    await window.store.rulesChanged();
    await window.settle();
    assert.equal((await window.listed()).length, 6);
  });
});

describe("other sources in the store", () => {
  it("replaces with each import that tool's own findings", async () => {
    const window = await windowOn({ "report.py": REPORT });
    const imported = () => window.listed(({ finding }) => finding.origin === "imported");
    await importInto(window, sarif("One", 3));
    await importInto(window, sarif("Two", 4));
    assert.deepEqual(await imported(), ["report.py:3 one/r", "report.py:4 two/r"]);
    await importInto(window, sarif("One"));
    assert.deepEqual(await imported(), ["report.py:4 two/r"]);
  });

  it("keeps a fault that shows only beside another skill, until either is renamed", async () => {
    const skill = (name) =>
      `---\nname: ${name}\ndescription: Ships a release. Use when one is due.\n---\n\nRun the tests.\n`;
    const window = await windowOn({ "a/ship/SKILL.md": skill("ship"), "b/ship/SKILL.md": skill("ship") });
    const duplicates = () => window.listed(({ finding }) => finding.rule.endsWith("duplicate-name"));
    await window.run("score");
    const before = await duplicates();
    const path = before[0].split(":")[0];
    await window.show(path, ["score"]);
    await window.run("score", path);
    window.type(path, `${skill("ship")}Then tag the commit.\n`);
    await window.settle();
    assert.deepEqual(await duplicates(), before);
    assert.match(JSON.stringify(scoreOf(window.store.state.files.at(uriOf(path))).report), /duplicate-name/);
    window.type(path, skill("other"));
    await window.settle();
    assert.deepEqual(await duplicates(), []);
  });
});
