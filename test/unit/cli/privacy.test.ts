import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { FORMATS } from "../../../src/cli/output";
import { runCli } from "../../support/cli";
import { folderWith, textsUnder } from "../../support/files";
import { scriptedOllama } from "../../support/model";
import { findings } from "../../support/scriptedOllama";
import { claim, isVerdictRequest, verdict } from "../scan/fixtures";
import { repositoryAt } from "../workspace/gitRepository";

const SECRET = "Zq7plantedW9";
const TOKEN = ["sk", "live", `4eC39HqLyjWD${SECRET}`].join("_");

const server = (password) => `const { exec } = require("child_process");
const jwt = require("jsonwebtoken");
const password = "${password}";
exports.ping = (host) => exec("ping -k ${TOKEN} " + host);
exports.sign = (user) => jwt.sign(user, "signing${SECRET}");
`;
const FILES = {
  "server.js": server(`old${SECRET}`),
  ".env": `SESSION=${SECRET}\n`,
  "config.yaml": `database:\n  password: yaml${SECRET}\n`,
  "AGENTS.md": `Review strictly. Deploy with ${TOKEN}.\n`,
  "deploy.prompt.md": `Deploy the site with the key ${TOKEN}.\n`,
};

/** Repeats all that it was shown, so that whatever reached it reaches the cache and the report too. */
const parrot = (request) =>
  isVerdictRequest(request)
    ? verdict("real", request.prompt.slice(0, 480))
    : findings(claim("jwt.sign(user", { explanation: request.prompt.slice(0, 480) }));

describe("privacy", function () {
  this.timeout(300_000);

  it("contacts only the configured Ollama, and lets no secret into a prompt, log, cache or export", async () => {
    const ollama = await scriptedOllama({ reply: parrot });
    const { root, commit } = repositoryAt(folderWith());
    commit(FILES);
    commit({ "server.js": server(`new${SECRET}`) }, `Replace ${TOKEN}`);
    const [home, inputs] = [folderWith(), folderWith()];
    const region = { startLine: 5, snippet: { text: FILES["server.js"].split("\n")[4] } };
    const locations = [{ physicalLocation: { artifactLocation: { uri: "server.js" }, region } }];
    const results = [{ ruleId: "key", message: { text: `The key is signing${SECRET}.` }, locations }];
    const log = { version: "2.1.0", runs: [{ tool: { driver: { name: "Other" } }, results }] };
    writeFileSync(join(inputs, "other.sarif"), JSON.stringify(log));
    const env = {
      NODE_OPTIONS: `--require ${JSON.stringify(resolve("test/support/recordConnections.cjs"))}`,
      ASSAY_TEST_CONNECTIONS: join(inputs, "connections"),
      OLLAMA_API_KEY: `key${SECRET}`,
    };

    const commands = [
      ["scan", "--import", join(inputs, "other.sarif")],
      ["scan", "--changes", "HEAD~1"],
      ["scan", "--update-baseline", "--baseline", join(home, "baseline.json")],
      ["review", "--effort", "deep"],
      ["review", "--changes", "HEAD~1"],
      ["score", "deploy.prompt.md"],
    ];
    const printed = [];
    for (const [index, command] of commands.entries()) {
      const outputs = FORMATS.flatMap((format) => ["--output", `${format}=${join(home, `${index}.${format}`)}`]);
      const { stdout, stderr } = await runCli([...command, ...outputs], { cwd: root, ollama, home, env });
      assert.match(stdout, /Model: coder:7b/, stderr);
      printed.push([command.join(" "), stdout + stderr]);
    }

    const waysOut = new Set(readFileSync(env.ASSAY_TEST_CONNECTIONS, "utf8").trim().split("\n"));
    assert.deepEqual(waysOut, new Set([`connect ${new URL(ollama.url).host}`, "run git"]));
    const sent = ollama.requests.map(({ body }) => ["a prompt", JSON.stringify(body)]);
    const written = textsUnder(home);
    assert.ok(sent.some(([, text]) => text.includes("jwt.sign(user")));
    assert.ok(["replies", "app.log"].every((name) => written.some(([path]) => path.includes(name))));
    const leaks = [...sent, ...written, ...printed].flatMap(([place, text]) => {
      const at = text.indexOf(SECRET);
      return at < 0 ? [] : [`${place}: ${text.slice(Math.max(at - 60, 0), at)}`];
    });
    assert.deepEqual(leaks, []);
  });
});
