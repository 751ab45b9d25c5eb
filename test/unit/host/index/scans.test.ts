import assert from "node:assert/strict";
import { readdirSync, readFileSync, rmSync, statSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { mock } from "node:test";
import fc from "fast-check";
import { WorkerPool } from "../../../../src/host/workers/pool";
import { findingsOf } from "../../../../src/findings/order";
import { SkillRunner } from "../../../../src/skills/runner";
import { afterThisTest } from "../../../support/cleanup";
import { runCli } from "../../../support/cli";
import { folderWith, textsUnder } from "../../../support/files";
import { never } from "../../../support/model";
import { assayWith } from "../../../support/runner";
import { repositoryAt } from "../../workspace/gitRepository";
import { anyStep, RandomProject } from "./randomProject";

const STEPS = 2 * Number(process.env.ASSAY_PROPERTY_RUNS ?? 10);
const SEED = Number(process.env.ASSAY_TEST_SEED ?? 1);
const WHOLE = { folder: "." };
const CHANGES = { folder: ".", changes: "uncommitted" };

/** Each scan has a runner of its own, as in the terminal, but for `inEditor`. */
async function committedProject() {
  const project = new RandomProject();
  const { root, storage, runner } = await assayWith({ useCache: true });
  const repository = repositoryAt(root);
  repository.commit(Object.fromEntries(project.files));
  const scanWith = async (skills: SkillRunner, args) => {
    const name = "sourcePath" in args ? "pentest_scan" : "pentest_folder";
    const envelope: any = await skills.call({ name, args: { model: "none", ...args }, caller: "user", signal: never });
    assert.equal(envelope.type, "report-card", JSON.stringify(envelope));
    return envelope.data;
  };
  const withoutCache = { ...runner.host, storage: { stateFolder: storage.stateFolder } };
  return {
    ...repository,
    project,
    storage,
    indexed: (args) => scanWith(new SkillRunner(runner.host), args),
    cold: (args) => scanWith(new SkillRunner(withoutCache), args),
    inEditor: (args) => scanWith(runner, args),
    edit(file: string, version = 0) {
      project.take({ action: "edit", file, version, isCommitted: false });
      repository.write({ [file]: project.files.get(file) });
    },
  };
}

/** The inputs that workers were given during `run`, by job. */
async function workOf(run: () => Promise<unknown>) {
  const map = mock.method(WorkerPool.prototype, "map");
  afterThisTest(() => map.mock.restore());
  await run();
  const inputsOf = (job): any[] =>
    map.mock.calls.flatMap(({ arguments: [name, inputs] }) => (name === job ? inputs : []));
  const work = { read: inputsOf("readFile"), parts: inputsOf("analyze") };
  map.mock.restore();
  return work;
}

const pathsOf = (inputs) => inputs.map(({ path }) => path).sort();
const placesOf = (report) => findingsOf(report).map(({ rule, location }) => `${rule} ${location.path}`);
const indexFilesIn = (folder) => textsUnder(join(folder, "index")).map(([path]) => path);

describe("a scan with an index", () => {
  it("reports what a cold one does, after each of many random edits, renames, deletions and additions", async function () {
    this.timeout(STEPS * 20_000);
    const { project, root, write, commit, indexed, cold, inEditor } = await committedProject();
    const seen = new Set<string>();
    for (const [position, step] of fc.sample(anyStep, { seed: SEED, numRuns: STEPS, unbiased: true }).entries()) {
      const earlier = [...project.files.keys()];
      project.take(step);
      for (const path of earlier) if (!project.files.has(path)) rmSync(join(root, path));
      write(Object.fromEntries(project.files));
      const file = { sourcePath: project.files.has(step.file) ? step.file : "web/more/part0.ts" };
      // Each kind of scan also meets what the others have left.
      const scans = position % 2 ? [WHOLE, CHANGES, file] : [file, CHANGES, WHOLE];
      for (const args of scans) {
        const report = await (args === file ? inEditor : indexed)(args);
        assert.deepEqual(report, await cold(args), `step ${position}, ${JSON.stringify([step, args])}`);
        for (const place of placesOf(report)) seen.add(`${args === CHANGES ? "new" : "any"} ${place}`);
      }
      if (step.isCommitted) commit();
    }
    for (const folder of ["web", "api", "java", "go"])
      assert.ok(
        [...seen].some((place) => place.includes(` ${folder}/`)),
        `nothing was found in ${folder}`,
      );
    assert.ok([...seen].some((place) => place.startsWith("new")));
  });

  it("gives workers nothing to do when nothing has changed", async () => {
    const { indexed } = await committedProject();
    assert.ok((await workOf(() => indexed(WHOLE))).parts.length > 0);
    assert.deepEqual(await workOf(() => indexed(WHOLE)), { read: [], parts: [] });
  });

  it("reads only the edited file", async () => {
    const { indexed, edit } = await committedProject();
    await indexed(WHOLE);
    edit("web/shell.ts", 1);
    const { read, parts } = await workOf(() => indexed(CHANGES));
    assert.deepEqual(pathsOf(read), ["web/shell.ts"]);
    assert.ok(parts.length > 0 && parts.every(({ edits }) => edits.has("web/shell.ts")));
  });

  it("follows an alias that a tsconfig changes, though no code has", async () => {
    const { indexed, edit } = await committedProject();
    assert.ok(findingsOf(await indexed(WHOLE)).some(({ trace }) => trace?.[0].path === "web/app.ts"));
    edit("web/tsconfig.json");
    assert.ok(!findingsOf(await indexed(WHOLE)).some(({ trace }) => trace?.[0].path === "web/app.ts"));
  });

  it("reads again what the index has lost", async () => {
    const { indexed, cold, edit, write, storage } = await committedProject();
    // Its intermediate form fills the last block.
    write({
      "web/large.ts": Array.from({ length: 6000 }, (_, at) => `export const value${at} = compute("${at}");`).join("\n"),
    });
    await indexed(WHOLE);
    for (const path of indexFilesIn(storage.cacheFolder)) truncateSync(path, Math.floor(statSync(path).size / 2));
    edit("web/app.ts");
    const { read } = await workOf(async () => assert.deepEqual(await indexed(WHOLE), await cold(WHOLE)));
    assert.equal(pathsOf(read).filter((path) => path === "web/large.ts").length, 2);
  });
});

describe("a scan of changes with no index", () => {
  it("parses each text of the touched language once, and searches only the changed file", async () => {
    const { cold, edit, commit } = await committedProject();
    edit("web/token.ts");
    commit();
    edit("web/app.ts");
    const { read } = await workOf(() => cold(CHANGES));
    assert.ok(read.every(({ path }) => path.endsWith(".ts")));
    assert.deepEqual(
      pathsOf(read).filter((path, at, all) => all.indexOf(path) < at),
      ["web/app.ts"],
    );
    assert.deepEqual(pathsOf(read.filter(({ isSearched }) => isSearched)), ["web/app.ts", "web/app.ts"]);
  });

  it("reads of the base only the file that changed, to compare the routes", async () => {
    const { cold, edit } = await committedProject();
    edit("api/base.py");
    const { read, parts } = await workOf(() => cold(CHANGES));
    assert.deepEqual(
      [pathsOf(read), parts.length],
      [["api/base.py", "api/base.py", "api/store.py", "api/views.py"], 2],
    );
  });

  for (const [file, found] of [
    ["web/tsconfig.json", /command-injection web\//],
    ["java/app.properties", /weak-hash java\//],
  ] as const) {
    it(`finds a flaw that ${file} opens in code that did not change`, async () => {
      const { cold, edit, commit } = await committedProject();
      for (const each of [file, "java/shop/Job.java"]) edit(each);
      commit();
      edit(file);
      assert.match(placesOf(await cold(CHANGES)).join(), found);
    });
  }

  it("does not report a new use of a secret that stands in an unchanged file", async () => {
    const { cold, edit, commit } = await committedProject();
    edit("web/token.ts");
    commit();
    edit("web/token.ts");
    assert.deepEqual(placesOf(await cold(CHANGES)), []);
  });
});

describe("the command's index", () => {
  const files = () => Object.fromEntries(new RandomProject().files);
  async function scan(cwd, home, ...options) {
    const { stdout, stderr } = await runCli(["scan", "--model=none", "--format=json", ...options], { cwd, home });
    return JSON.parse(stdout).data ?? assert.fail(stderr);
  }
  const pathsIn = (folder) => readdirSync(folder, { recursive: true }).map(String);

  it("is shared by processes that run at once, and holds nothing of the project in clear", async () => {
    const [cwd, home] = [folderWith(files()), folderWith()];
    const [one, other] = await Promise.all([scan(cwd, home), scan(cwd, home)]);
    assert.deepEqual([other, await scan(cwd, home)], [one, one]);
    const stored = textsUnder(home).filter(([path]) => /[\\/]index[\\/]/.test(path));
    assert.ok(stored.length > 0);
    for (const [path] of stored) assert.doesNotMatch(readFileSync(path, "latin1"), /sk_live|child_process|web\/app/);
  });

  it("is not written with --no-cache, nor inside the workspace", async () => {
    const [cwd, home] = [folderWith(files()), folderWith()];
    await scan(cwd, home, "--no-cache");
    await scan(cwd, join(cwd, ".home"));
    assert.deepEqual(
      [...pathsIn(home), ...pathsIn(cwd)].filter((path) => /index(\.key)?$/.test(path)),
      [],
    );
  });
});
