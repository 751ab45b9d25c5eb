// npm test                                            sets up and runs every stage
// npm test -- fast|host|real|installed|databases ...  runs only these
import fs from "node:fs";
import path from "node:path";
import { findBrowser } from "./setup/browser.mjs";
import { readChoices } from "./setup/choices.mjs";
import { ensureCodeServer } from "./setup/codeServer.mjs";
import { ensureDatabasePrograms, withDatabases } from "./setup/databases.mjs";
import { repositoryFolder, resultsFolder } from "./setup/folders.mjs";
import { prepareHostSuite } from "./setup/hostSuite.mjs";
import { exitWithError, SetupError } from "./setup/messages.mjs";
import { ensureModel, models } from "./setup/models.mjs";
import { ensureNodeDrivers } from "./setup/nodeDrivers.mjs";
import { privateModelsFolder, startPrivateOllama } from "./setup/ollama.mjs";
import { findFreePort, npmCommand, run } from "./setup/processes.mjs";
import { build, ensureDependencies, packageExtension } from "./setup/project.mjs";

// `prepare` does what has no deadline, and a SetupError there skips the stage. It returns the stage's run, which takes
// additions to the environment and resolves to an exit status.
const stages = {
  fast: {
    title: "Lint, types and unit tests",
    async prepare() {
      for (const script of ["lint", "typecheck"]) {
        if ((await run(...npmCommand("run", script))) !== 0) throw new Error(`npm run ${script} failed.`);
      }
      return (env) => run(...npmCommand("run", "test:unit"), { env: mochaEnvironment(env) });
    },
  },
  host: {
    title: "Tests in an extension host",
    async prepare(choices) {
      const runSuite = await prepareHostSuite(choices.editor);
      return (env) => buildOnce().then(() => runSuite(env));
    },
  },
  real: {
    title: "Tests against a real Ollama",
    async prepare(choices) {
      const ollama = await provideTestModel(choices);
      return (env) => buildOnce().then(() => runMocha("test/real/*.test.ts", { ...env, ...ollama }));
    },
  },
  installed: {
    title: "Tests of the installed packages",
    async prepare(choices) {
      findBrowser();
      await ensureCodeServer();
      const ollama = await provideTestModel(choices);
      return async (env) =>
        runMocha("test/installed/*.test.ts", { ...env, ...ollama, ASSAY_TEST_VSIX: await packageExtension() });
    },
  },
  databases: {
    title: "SQL fixes on real databases",
    async prepare() {
      const [programs, drivers] = await Promise.all([ensureDatabasePrograms(), ensureNodeDrivers()]);
      return async (env) => {
        await buildOnce();
        return withDatabases(programs, (sockets) =>
          runMocha("test/databases/*.test.ts", {
            ...env,
            ASSAY_TEST_DATABASES: JSON.stringify({ ...sockets, drivers, python: programs.python }),
          }),
        );
      };
    },
  },
};

let testModel, built;

main(process.argv.slice(2)).then(process.exit, exitWithError);

async function main(args) {
  const unknown = args.find((name) => !Object.hasOwn(stages, name));
  if (unknown) throw new SetupError(`There is no stage "${unknown}". The stages: ${Object.keys(stages).join(", ")}.`);
  const choices = readChoices();
  await ensureDependencies();
  fs.mkdirSync(resultsFolder, { recursive: true });

  const names = args.length > 0 ? args : Object.keys(stages);
  console.log("\n=== Getting ready ===\n");
  const prepared = await prepareStages(names, choices);

  const results = [];
  for (const name of names) {
    console.log(`\n=== ${stages[name].title} ===\n`);
    const startedAt = Date.now();
    const result = { name, passed: 0, failed: 0, skipped: 0, ...(await runStage(name, prepared[name])) };
    if (result.remark) console.log(`\n*** ${result.remark}`);
    results.push({ ...result, seconds: Math.round((Date.now() - startedAt) / 1000) });
  }

  console.log("\n=== Summary ===\n");
  for (const { name, passed, failed, skipped, seconds, remark } of results) {
    console.log(`${name.padEnd(10)} passed: ${passed}  failed: ${failed}  skipped: ${skipped}  (${seconds} s)`);
    if (remark) console.log(`${" ".repeat(10)} ${remark}`);
  }
  const total = (count) => results.reduce((sum, result) => sum + result[count], 0);
  console.log(`\n${total("passed")} passed, ${total("failed")} failed`);
  return total("failed") > 0 ? 1 : 0;
}

/** Lint and types go on beside the downloads. The other stages share what they install, so they take turns. */
async function prepareStages(names, choices) {
  const prepared = {};
  const inTurn = async (lane) => {
    for (const name of lane) {
      prepared[name] = await stages[name].prepare(choices).then(
        (runTests) => ({ runTests }),
        (error) => ({ outcome: outcomeOfUnprepared(error) }),
      );
    }
  };
  await Promise.all([names.filter((name) => name === "fast"), names.filter((name) => name !== "fast")].map(inTurn));
  return prepared;
}

function outcomeOfUnprepared(error) {
  if (!(error instanceof SetupError)) return { failed: 1, remark: `FAILED: ${error.message}` };
  return ["true", "1"].includes(process.env.CI?.toLowerCase())
    ? { failed: 1, remark: `FAILED, because it could not be set up: ${error.message}` }
    : { remark: `SKIPPED, because it could not be set up: ${error.message}` };
}

async function runStage(name, { runTests, outcome }) {
  if (outcome) return outcome;
  const resultFile = path.join(resultsFolder, `${name}.json`);
  fs.rmSync(resultFile, { force: true });
  let status;
  try {
    status = await runTests({ ASSAY_TEST_RESULT_FILE: resultFile, ...(await isolation(name)) });
  } catch (error) {
    return { failed: 1, remark: `FAILED: ${error.message}` };
  }
  if (!fs.existsSync(resultFile)) return { failed: 1, remark: "FAILED before its tests had run to their end." };
  const counts = JSON.parse(fs.readFileSync(resultFile, "utf8"));
  if (counts.failed > 0) return counts;
  if (counts.passed === 0) return { ...counts, failed: 1, remark: "FAILED: no test ran." };
  return status === 0 ? counts : { ...counts, failed: 1, remark: `FAILED with exit status ${status}.` };
}

/** Keeps a stage away from the developer's own Ollama, reply cache and model checks. */
async function isolation(stage) {
  const home = path.join(resultsFolder, `${stage}-home`);
  fs.rmSync(home, { recursive: true, force: true });
  return {
    OLLAMA_HOST: `127.0.0.1:${await findFreePort()}`,
    XDG_CACHE_HOME: path.join(home, "cache"),
    XDG_STATE_HOME: path.join(home, "state"),
  };
}

function buildOnce() {
  return (built ??= build());
}

function provideTestModel({ modelSource }) {
  return (testModel ??= startPrivateOllama(privateModelsFolder("test")).then(async ({ url }) => ({
    OLLAMA_HOST: url,
    ASSAY_TEST_MODEL: await ensureModel(url, models.test, modelSource),
  })));
}

function runMocha(files, env) {
  const mocha = path.join(repositoryFolder, "node_modules", "mocha", "bin", "mocha.js");
  const grep = process.env.ASSAY_TEST_GREP ? ["--grep", process.env.ASSAY_TEST_GREP] : [];
  return run(process.execPath, [mocha, "--timeout", "300000", "--exit", ...grep, files], {
    env: mochaEnvironment(env),
  });
}

function mochaEnvironment(additions) {
  return { ...process.env, MOCHA_OPTIONS: "--reporter ./scripts/setup/countingReporter.mjs", ...additions };
}
