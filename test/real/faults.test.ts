import assert from "node:assert/strict";
import { cpSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { privateModelsFolder, startPrivateOllama } from "../../scripts/setup/ollama.mjs";
import { parseAddress } from "../../src/model/address";
import { afterThisTest } from "../support/cleanup";
import { folderWith } from "../support/files";
import { assayWith } from "../support/runner";
import { library, notesOf, places } from "../unit/scan/fixtures";

const model = process.env.ASSAY_TEST_MODEL;
const files = { "a.js": library("ping"), "b.js": library("host") };

/** An Ollama of this test's own, with links to the test model, so that it can be killed and emptied. */
async function assayOnOwnOllama() {
  const [original, modelsFolder] = [privateModelsFolder("test"), join(folderWith(), "faults")];
  cpSync(join(original, "manifests"), join(modelsFolder, "manifests"), { recursive: true });
  mkdirSync(join(modelsFolder, "blobs"));
  for (const name of readdirSync(join(original, "blobs"))) {
    symlinkSync(join(original, "blobs", name), join(modelsFolder, "blobs", name));
  }
  let server = await startPrivateOllama(modelsFolder);
  afterThisTest(() => server.stop());
  const { url } = server;
  const assay = await assayWith({ files, useCache: true, connection: { address: parseAddress(url) } });
  const scan = (options = {}) => assay.report("pentest_folder", { model, folder: "." }, options);
  return {
    url,
    scan,
    kill: () => server.stop("SIGKILL"),
    restart: async () => (server = await startPrivateOllama(modelsFolder, url)),
    call: assay.call,
  };
}

const verdictsOf = ({ findings }) => findings.flatMap(({ verdict }) => verdict ?? []);
const ofAnalysis = ({ findings }) => places({ findings: findings.filter(({ origin }) => origin === "analysis") });

describe("a real Ollama that fails", () => {
  it("killed in mid-scan, leaves a failed report with the finished work, and serves again once restarted", async () => {
    const { url, scan, kill, restart, call } = await assayOnOwnOllama();
    let killed;
    const onProgress = ({ message }) => {
      if (/judging finding 2/.test(message)) killed ??= new Promise((done) => setTimeout(() => done(kill()), 20));
    };
    const broken = await scan({ onProgress });
    await killed;
    assert.deepEqual([broken.coverage.status, broken.envelope.truncated], ["failed", true]);
    assert.deepEqual([ofAnalysis(broken), verdictsOf(broken).length], [["a.js:3", "b.js:3"], 1]);
    assert.ok(notesOf(broken).includes(url), notesOf(broken));

    await restart();
    const mended = await scan();
    assert.deepEqual([verdictsOf(mended).length, verdictsOf(mended)[0]], [2, verdictsOf(broken)[0]]);
    assert.ok(!notesOf(mended).includes(url), notesOf(mended));

    await fetch(`${url}/api/delete`, { method: "DELETE", body: JSON.stringify({ model }) });
    const removed = await call("pentest_folder", { model, folder: "." });
    assert.equal(removed.code, "MODEL_FAILED");
    assert.match(removed.hint, /ollama pull/);
  });
});
